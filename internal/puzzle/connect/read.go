package connect

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

// The side of the largest square board, and the most boards in a collection.
const (
	MaxSize   = 128
	MaxBoards = 1000
)

const forms = `a board is rows of letters or digits with "." for an empty cell, ` +
	`numbers between spaces or in a spreadsheet's cells, or a puzz.link address`

const (
	maxLines     = 50_000
	maxBytes     = 1 << 20
	maxLineBytes = 128 << 10
)

// An Entry is one board of a file with notes on how it was read, or else the mistake in it.
type Entry struct {
	Board engine.Board
	Notes []string
	Err   error

	// If an empty edge may not be part of the board, smallest is without it, and unsure asks for the size.
	smallest engine.Board
	unsure   error
}

// Read reads one board or a collection. A size, if given, is that of each board.
// A mistake in one board of several affects only its own entry. Call [Entry.Settle] before solving one.
func Read(r io.Reader, size Size) ([]Entry, error) {
	lines, notes, err := readLines(r, mayBeRow)
	if err != nil {
		return nil, err
	}
	entries := part{lines: lines, asked: size, titled: len(notes) > 0}.readCollection()
	switch {
	case len(entries) > MaxBoards:
		return nil, mistake.New("this has more than the limit of %s", english.Count(MaxBoards, "board"))
	case len(entries) == 1 && entries[0].Err != nil:
		return nil, entries[0].Err
	}
	entries[0].Notes = append(notes, entries[0].Notes...)
	return entries, nil
}

// Pick returns the board with a number, from 1, as a collection of one.
func Pick(entries []Entry, number int) ([]Entry, error) {
	if number < 1 || number > len(entries) {
		return nil, mistake.New("there is no board %d: this has %s", number, english.Count(len(entries), "board"))
	}
	return entries[number-1 : number], mistake.In(fmt.Sprint("board ", number), entries[number-1].Err)
}

// Format writes rows as a file, with the given character for spaces.
func Format(rows []string, empty rune) string {
	return strings.ReplaceAll(strings.Join(rows, "\n")+"\n", " ", string(empty))
}

// readLines returns the lines of data, blank ones too unless they lie
// outside a code fence or above a title.
func readLines(r io.Reader, isData func(string) bool) (lines []text.Line, notes []string, err error) {
	scanner := text.NewScanner(r, text.Layout{KeepBlank: true, MaxLineBytes: maxLineBytes, IsData: isData})
	for length := 0; scanner.Scan(); {
		line := scanner.Line()
		length += len(line.Text)
		if line.Number > maxLines || length > maxBytes {
			return nil, nil, mistake.New("this has more than %s lines or %s, the limit for boards",
				english.Number(maxLines), english.Bytes(maxBytes))
		}
		if len(lines) > 0 && line.Number > lines[len(lines)-1].Number+1 {
			if !slices.ContainsFunc(lines, hasText) {
				lines = nil
			} else if isBlank(line) {
				continue
			}
		}
		lines = append(lines, line)
	}
	return lines, scanner.Notes(), scanner.Err()
}

func isBlank(line text.Line) bool { return !hasText(line) }

func hasText(line text.Line) bool { return strings.Trim(line.Text, " ") != "" }

// Parse is [Read] for typed text. On a single line, "/" or spaces separate the rows.
func Parse(typed string, size Size) ([]Entry, error) {
	if strings.ContainsAny(typed, "\r\n") {
		return Read(strings.NewReader(typed), size)
	}
	rows, err := breakRows(text.Clean(strings.Trim(typed, "`")), size)
	if err != nil {
		return nil, err
	}
	return Read(strings.NewReader(strings.Join(rows, "\n")), size)
}

// breakRows breaks at spaces only where the words show that they are not cells.
// A slash command turns the line ends of a pasted board into spaces.
func breakRows(typed string, size Size) ([]string, error) {
	spaced, words := strings.Fields(typed), text.Fields(typed, " ,;")
	hasMark := func(word string) bool { return strings.ContainsAny(word, emptyMarks+"-") }
	isMark := func(word string) bool { return len(word) == 1 && hasMark(word) }
	isMarkedRow := func(word string) bool { return len(word) > 1 && !text.IsDigits(word) && hasMark(word) }
	hasOtherCommas := func(word string) bool { return strings.Count(word, ",") != strings.Count(spaced[0], ",") }
	hasOtherDigits := func(word string) bool { return !text.IsDigits(word) || len(word) != len(words[0]) }
	switch {
	case strings.Contains(typed, "?"):
		return spaced, nil
	case strings.Contains(typed, "/"):
		return strings.Split(typed, "/"), nil
	case len(spaced) > 1 && strings.Count(spaced[0], ",") > 1 && !slices.ContainsFunc(spaced, hasOtherCommas):
		return spaced, nil // as in "A,,A B,,B"
	case len(words) < 2:
	case slices.ContainsFunc(words, isMarkedRow),
		len(words[0]) > 2 && hasMark(typed) && !slices.ContainsFunc(words, hasOtherDigits): // as in "1001 2002"
		if len(words) > 2 && text.IsDigits(words[0]) && text.IsDigits(words[1]) && len(words[0]) < len(words[2]) {
			return slices.Replace(words, 0, 2, words[0]+" "+words[1]), nil // A pasted size line.
		}
		return words, nil
	case len(spaced) == len(words) && slices.ContainsFunc(spaced, isMark):
		return chunkCells(spaced, size)
	}
	return []string{typed}, nil
}

// chunkCells makes rows of single cells: by a size, as a square, or as the only rectangle that they make.
func chunkCells(cells []string, size Size) (rows []string, err error) {
	stated, _ := sizeIn(cells[0] + " " + cells[1])
	width := int(math.Sqrt(float64(len(cells))))
	switch {
	case len(cells) > 2 && stated.Width*stated.Height == len(cells)-2:
		rows, width, cells = []string{cells[0] + " " + cells[1]}, stated.Width, cells[2:]
	case size != Size{} && size.Width*size.Height == len(cells):
		width = size.Width
	case width < 3 || width*width != len(cells):
		var sizes []Size
		for width = 2; width < len(cells) && len(sizes) < 20; width++ {
			if len(cells)%width == 0 {
				sizes = append(sizes, Size{width, len(cells) / width})
			}
		}
		if sizes != nil {
			return nil, askSize(1, "these cells can be broken into rows in several ways", `put "/" between the rows`,
				append(sizes, Size{len(cells), 1})...)
		}
	}
	for row := range slices.Chunk(cells, width) {
		rows = append(rows, strings.Join(row, " "))
	}
	return rows, nil
}
