package solitaire

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

var (
	// A spreadsheet may save 4 as 4.0 or 4.00, but 4.000 could be four thousand.
	wholePattern = lazy.MustCompile(`^\d+(?:\.00?\b)?`)
	// Two numbers at the start of a line or in brackets, or three anywhere, make it no title.
	heapsInWords = lazy.MustCompile(`(?:^\s*|\[|\b\d+[ ,;]+)\d+[ ,;]+\d+(?:$|[\s,;\]])`)
	// Neither 1,250 nor 1 000 can be told from two heaps.
	thousandsPattern = lazy.MustCompile(`(?:^|[^\d,])([1-9]\d?,\d{3})(?:$|[^\d,]|,\s)|(\d+[ ,]0\d\d)\b`)
)

// ReadHeaps reads a file that holds one position, as a row or as a column of numbers.
func ReadHeaps(r io.Reader) (position engine.Position, notes []string, err error) {
	lines := text.NewScanner(r, text.Layout{IsData: heapsInWords().MatchString})
	position, err = scanHeaps(lines)
	return position, lines.Notes(), err
}

// ParseHeaps reads a position as it is typed, where no word is a title.
func ParseHeaps(typed string) (engine.Position, error) { return scanHeaps(text.ScanTyped(typed)) }

func scanHeaps(lines *text.Scanner) (engine.Position, error) {
	var heaps []int
	stones, rows, widest := 0, 0, 0
	for lines.Scan() {
		line := lines.Line()
		numbers, err := heapsIn(line)
		if err != nil {
			return nil, err
		}
		rows, widest = rows+min(len(numbers), 1), max(widest, len(numbers))
		if rows > 1 && widest > 1 {
			return nil, mistake.At(line.Number, 0,
				"this looks like a second position; give one, as a single row or a single column")
		}
		for _, heap := range numbers {
			stones += heap
			if stones > engine.MaxStones {
				return nil, mistake.At(line.Number, 0, "the heaps hold more than the limit of %s stones",
					english.Number(engine.MaxStones))
			}
			if heap > 0 {
				heaps = append(heaps, heap)
			}
		}
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	if stones == 0 {
		return nil, mistake.New("there are no stones; give the size of each heap, as in 4 3")
	}
	return engine.Arrange(heaps...), nil
}

// heapsIn reads the whole numbers on a line.
func heapsIn(line text.Line) ([]int, error) {
	if at := thousandsPattern().FindStringSubmatchIndex(line.Text); at != nil {
		from, to := max(at[2], at[4]), max(at[3], at[5])
		return nil, mistake.At(line.Number, line.Column(from),
			"%q could be one number or two; write thousands without a gap, and put a comma and a space between heaps",
			english.Shorten(line.Text[from:to], 12))
	}
	var numbers []int
	for start, field := range line.Fields(" \t\f,;/|+\"()[]{}") {
		whole := wholePattern().FindString(field)
		if whole != field {
			return nil, line.Unexpected(start+len(whole), "a whole number of stones")
		}
		whole, _, _ = strings.Cut(whole, ".")
		// Too large a number comes back as the largest, which no limit allows.
		number, _ := strconv.ParseInt(whole, 10, 30)
		numbers = append(numbers, int(number))
	}
	return numbers, nil
}

const (
	beginsLabel = "Repetition begins:"
	cycleLabel  = "Cycle length:"
)

var outcomeLabel = lazy.MustCompile(`(?i)(` + beginsLabel + `|` + cycleLabel + `)`)

// FormatGame writes a line for each step, and then where the repetition begins and how long the cycle is.
func FormatGame(game engine.Game) string {
	var out strings.Builder
	for step, position := range game.Steps() {
		fmt.Fprintln(&out, FormatStep(game, step, position))
	}
	fmt.Fprintln(&out, beginsLabel, game.RepetitionBegins)
	fmt.Fprintln(&out, cycleLabel, game.CycleLength)
	return out.String()
}

// FormatStep writes one line of a game's listing, as in "1: 3 2 2".
func FormatStep(game engine.Game, step int, position engine.Position) string {
	return fmt.Sprintf("%*d: %v", len(strconv.Itoa(game.LastStep())), step, position)
}

// An outcome is where a game enters its cycle.
type outcome struct {
	RepetitionBegins, CycleLength int
	Position                      engine.Position
}

// String writes the outcome as in "1 4 / 3 2 2".
func (o outcome) String() string {
	return fmt.Sprintf("%d %d / %v", o.RepetitionBegins, o.CycleLength, o.Position)
}

// readOutcome reads what [outcome.String] writes, or a whole listing from [FormatGame].
func readOutcome(r io.Reader) (outcome, error) {
	label := outcomeLabel()
	lines := text.NewScanner(r, text.Layout{IsData: label.MatchString})
	var numbers, labelled, lastStep []int
	for lines.Scan() {
		line := lines.Line()
		isLabelled := label.MatchString(line.Text)
		line.Text = text.Blank(line.Text, label)
		isStep := strings.Contains(line.Text, ":")
		line.Text = strings.ReplaceAll(line.Text, ":", " ")
		found, err := heapsIn(line)
		if err != nil {
			return outcome{}, err
		}
		numbers = append(numbers, found...)
		switch {
		case isLabelled:
			labelled = append(labelled, found...)
		case isStep && len(found) > 0:
			lastStep = found[1:]
		}
	}
	if err := lines.Err(); err != nil {
		return outcome{}, err
	}
	if len(labelled) == 2 && lastStep != nil {
		numbers = slices.Concat(labelled, lastStep) // A listing ends on the position that came again.
	}
	if len(numbers) < 3 {
		return outcome{}, mistake.New("give the step, the cycle's length and then the heaps, as in 1 4 / 3 2 2")
	}
	return outcome{numbers[0], numbers[1], engine.Arrange(numbers[2:]...)}, nil
}

// readStep reads the position at a step: alone, or from a whole listing from [FormatGame].
func readStep(r io.Reader, step int) (engine.Position, error) {
	lines := text.NewScanner(r, text.Layout{})
	var all strings.Builder
	for lines.Scan() {
		if label, heaps, listed := strings.Cut(lines.Line().Text, ":"); listed &&
			strings.TrimSpace(label) == strconv.Itoa(step) {
			return ParseHeaps(heaps)
		}
		fmt.Fprintln(&all, lines.Line().Text)
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	return ParseHeaps(all.String())
}
