package voronoi

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

// What a request for a diagram means by what it leaves out.
const (
	DefaultSize   = 600
	DefaultPoints = 30
	// Seeds is how many seeds are picked among, so that they are easy to type again.
	Seeds = 1_000_000
	// Fitted, as a size, asks for the least round one that holds all the sites.
	Fitted = math.MinInt
)

// gaps may stand between and round numbers.
const gaps = " \t,;/|()[]\""

// FormatSites writes sites, "x y" to a line.
func FormatSites(sites []engine.Point) string {
	var file strings.Builder
	for _, site := range sites {
		fmt.Fprintln(&file, site.X, site.Y)
	}
	return file.String()
}

// Read reads sites, "x y" or "x,y" to a line or in a table, and divides a square among them.
func Read(r io.Reader, size int) (diagram engine.Diagram, notes []string, err error) {
	table, err := readTable(r)
	if err != nil {
		return diagram, nil, err
	}
	sites, lineOf, err := table.sites(size)
	if err != nil {
		return diagram, nil, err
	}
	notes = table.notes
	if size == Fitted {
		size = fittingSize(sites)
		notes = append(notes, fittingNote(sites, size))
	}

	diagram, err = engine.New(size, sites)
	if e, ok := errors.AsType[*engine.OutsideError](err); ok && min(e.Site.X, e.Site.Y) < 0 {
		err = mistake.At(lineOf[e.Index], 0,
			"the site %v is outside the square, which starts at 0: shift the points so that none is negative", e.Site)
	} else if ok {
		err = mistake.At(lineOf[e.Index], 0, "the site %v is outside the square from 0 to %d", e.Site, size)
	} else if e, ok := errors.AsType[*engine.RepeatError](err); ok {
		err = mistake.At(lineOf[e.Index], 0, "the site %v repeats the one on line %d", e.Site, lineOf[e.Earlier])
	}
	if err != nil {
		return diagram, nil, mistake.From(err)
	}
	return diagram, notes, nil
}

// readNumbers reads a bare list of numbers, however it is spaced, bracketed or broken into lines.
// Commas between digits are decimal points if only that gives as many numbers as are expected.
func readNumbers(r io.Reader, expected int) ([]float64, error) {
	lines := text.NewScanner(r, text.Layout{IsData: isData})
	var all, decimal []float64
	commasFit := true
	for lines.Scan() {
		if all == nil && headerOf(lines.Line().Text) == "x y" {
			continue
		}
		numbers, err := numbersIn(lines.Line())
		if err != nil {
			return nil, err
		}
		for _, number := range numbers {
			all = append(all, number.value)
		}
		numbers, err = numbersIn(withDecimalPoints(lines.Line()))
		commasFit = commasFit && err == nil
		for _, number := range numbers {
			decimal = append(decimal, number.value)
		}
	}
	if commasFit && len(decimal) == expected {
		return decimal, lines.Err()
	}
	return all, lines.Err()
}

// isData keeps a first site with a word after it from passing for a title.
func isData(line string) bool {
	numbers, _ := numbersIn(text.Line{Text: line})
	return len(numbers) >= 2
}

// headerOf returns a line's fields in lower case, parted by single spaces.
func headerOf(line string) string {
	return strings.ToLower(strings.Join(text.Fields(line, gaps+"#"), " "))
}

// readSites reads a line: one site, or several in brackets or between slashes.
func readSites(line text.Line, size int) ([]engine.Point, error) {
	numbers, err := numbersIn(line)
	if err != nil {
		return nil, err
	}
	// Where a semicolon, a tab or quotes part two numbers, a comma within one is its decimal point.
	if strings.ContainsAny(strings.Trim(line.Text, gaps), ";\t\"") {
		if pair, err := numbersIn(withDecimalPoints(line)); err == nil && len(pair) == 2 {
			numbers = pair
		}
	}

	var sites []engine.Point
	for rest := numbers; len(rest) > 0; rest = rest[2:] {
		if len(rest) == 1 || len(rest) > 2 && !strings.ContainsAny(line.Text[rest[1].end:rest[2].start], "/|([") {
			return nil, mistake.At(line.Number, 0, `found %s, expected one site such as "2.5 7" or "2.5,7"`,
				english.Count(len(numbers), "number"))
		}
		for _, number := range rest[:2] {
			if written := line.Text[number.start:number.end]; isAmbiguous(written, size) {
				return nil, mistake.At(line.Number, line.Column(number.start),
					"%s may mean %s or %s: write one of those",
					written, strings.Replace(written, ",", ".", 1), strings.Replace(written, ",", "", 1))
			}
		}
		sites = append(sites, engine.Point{X: rest[0].value, Y: rest[1].value})
	}
	return sites, nil
}

// withDecimalPoints turns each comma between two digits into a point.
func withDecimalPoints(line text.Line) text.Line {
	chars := []byte(line.Text)
	isDigit := func(i int) bool { return i >= 0 && i < len(chars) && chars[i] >= '0' && chars[i] <= '9' }
	for i, char := range chars {
		if char == ',' && isDigit(i-1) && isDigit(i+1) {
			chars[i] = '.'
		}
	}
	return text.Line{Number: line.Number, Text: string(chars)}
}

// isAmbiguous reports whether a number such as "1,250" is in the square on either reading.
func isAmbiguous(written string, size int) bool {
	if size == Fitted {
		size = engine.MaxSize
	}
	whole, err := strconv.Atoi(strings.Replace(written, ",", "", 1))
	return len(written) == len("1,000") && written[1] == ',' && err == nil && whole >= 1000 && whole <= size
}

// A number knows the bytes of its line that it was read from.
type number struct {
	value      float64
	start, end int
}

// numbersIn reads the numbers between gaps. With a mistake, it returns those before it.
func numbersIn(line text.Line) (numbers []number, err error) {
	for end := 0; ; {
		rest := strings.TrimLeft(line.Text[end:], gaps)
		if rest == "" {
			return numbers, nil
		}
		start := len(line.Text) - len(rest)
		end = len(line.Text)
		if strings.ContainsAny(rest, gaps) {
			end = start + strings.IndexAny(rest, gaps)
		}
		written := line.Text[start:end]
		if stray := strings.TrimLeft(written, "0123456789.eE+-−"); stray != "" {
			return numbers, line.Unexpected(end-len(stray), "a number")
		}
		value, err := strconv.ParseFloat(strings.Replace(written, "−", "-", 1), 64)
		if err != nil {
			return numbers, mistake.At(line.Number, line.Column(start), "found %q, expected a number",
				english.Shorten(written, 20))
		}
		numbers = append(numbers, number{value + 0, start, end}) // Adding 0 turns -0 into 0.
	}
}

// fittingSize returns the least size, with one significant digit, that holds the sites if any does.
func fittingSize(sites []engine.Point) int {
	reach := float64(engine.MinSize)
	for _, site := range sites {
		reach = min(max(reach, site.X, site.Y), engine.MaxSize)
	}
	unit := 10.0
	for unit*10 < reach {
		unit *= 10
	}
	return int(math.Ceil(reach/unit) * unit)
}

func fittingNote(sites []engine.Point, size int) string {
	note := fmt.Sprintf("no size was given, so the square is fitted to the points: %d", size)
	if !slices.ContainsFunc(sites, func(site engine.Point) bool { return max(site.X, site.Y) > 1 }) {
		note += "; for the unit square, give a size of 1"
	}
	return note
}
