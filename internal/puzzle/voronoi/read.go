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
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/internal/text"
)

// The defaults of a request for a diagram.
const (
	DefaultSize   = 600
	DefaultPoints = 30
	// Seeds is how many seeds are picked among, so that they are easy to type again.
	Seeds = 1_000_000
	// Fitted, as a size, asks for the least round one that holds all the sites.
	Fitted = math.MinInt
)

// gaps may stand between and around numbers.
const gaps = " \t,;/|()[]\""

// FormatSites writes sites, "x y" to a line.
func FormatSites(sites []engine.Point) string {
	return slice.Lines(slice.Map(sites, func(site engine.Point) string { return fmt.Sprint(site.X, site.Y) }))
}

// Random divides a square among the n sites that a seed gives.
func Random(size, n int, seed uint64) (engine.Diagram, error) {
	sites, err := engine.Scatter(size, n, seed)
	if err != nil {
		return engine.Diagram{}, mistake.From(err)
	}
	return engine.New(size, sites)
}

// Read reads sites, "x y" or "x,y" to a line or in a table, and divides a square among them.
// The comma of "1,250" is "decimal" or "thousands", or else is asked about.
func Read(r io.Reader, size int, comma string) (diagram engine.Diagram, notes []string, err error) {
	file, err := readSiteFile(r)
	if err != nil {
		return diagram, nil, err
	}
	sites, lineOf, err := file.sites(size, comma)
	if err != nil {
		return diagram, nil, err
	}
	notes = file.notes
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

func tooManySites(line int) error {
	return mistake.At(line, 0, "there may be up to %s points", english.Number(engine.MaxSites))
}

// sites reads one site to a line, or several in brackets or between slashes, and gives the line of each.
func (f *siteFile) sites(size int, comma string) (sites []engine.Point, lineOf []int, err error) {
	for _, line := range f.lines {
		numbers, err := numbersIn(line)
		if err != nil {
			return nil, nil, err
		}
		// Where a semicolon, a tab or quotes separate two numbers, a comma within one is its decimal point.
		if strings.ContainsAny(strings.Trim(line.Text, gaps), ";\t\"") {
			if pair, err := numbersIn(withDecimalPoints(line)); err == nil && len(pair) == 2 {
				numbers = pair
			}
		}
		for rest := numbers; len(rest) > 0; rest = rest[2:] {
			if len(rest) == 1 || len(rest) > 2 && !strings.ContainsAny(line.Text[rest[1].end:rest[2].start], "/|([") {
				return nil, nil, mistake.At(line.Number, 0, `found %s, expected one site such as "2.5 7" or "2.5,7"`,
					english.Count(len(numbers), "number"))
			}
			for i := range 2 {
				if err := rest[i].readComma(line, size, comma); err != nil {
					return nil, nil, err
				}
			}
			site := engine.Point{X: rest[0].value, Y: rest[1].value}
			if f.swapped {
				site.X, site.Y = site.Y, site.X
			}
			if sites, lineOf = append(sites, site), append(lineOf, line.Number); len(sites) > engine.MaxSites {
				return nil, nil, tooManySites(line.Number)
			}
		}
	}
	if f.count.Line > 0 && f.count.Text != strconv.Itoa(len(sites)) {
		return nil, nil, mistake.At(f.count.Line, 0,
			"found 1 number, expected a site or the number of sites, which is %s", english.Number(len(sites)))
	}
	return sites, lineOf, nil
}

// startsWithPair keeps a first site with a word after it from passing for a title.
func startsWithPair(line string) bool {
	numbers, _ := numbersIn(text.Line{Text: line})
	return len(numbers) >= 2
}

var innerComma = lazy.MustCompile(`\b,\b`)

// withDecimalPoints turns each comma between two digits into a point.
func withDecimalPoints(line text.Line) text.Line {
	return text.Line{Number: line.Number, Text: innerComma().ReplaceAllString(line.Text, ".")}
}

// A number knows the bytes of its line that it was read from.
type number struct {
	value      float64
	start, end int
}

// readComma follows the choice for a number such as "1,250" that is in the square on either reading.
func (n *number) readComma(line text.Line, size int, comma string) error {
	if size == Fitted {
		size = engine.MaxSize
	}
	thousands, rest, _ := strings.Cut(line.Text[n.start:n.end], ",")
	whole, _ := strconv.Atoi(thousands + rest)
	if len(thousands) != 1 || len(rest) != 3 || whole < 1000 || whole > size || comma == "decimal" {
		return nil
	}
	if comma == "thousands" {
		n.value = float64(whole)
		return nil
	}
	return mistake.Ambiguous(
		mistake.At(line.Number, line.Column(n.start), "%s,%s may mean %[1]s.%[2]s or %[1]s%[2]s: write one of those",
			thousands, rest),
		mistake.Reading{Label: thousands + "." + rest, Option: "comma", Value: "decimal"},
		mistake.Reading{Label: thousands + rest, Option: "comma", Value: "thousands"})
}

// numbersIn reads the numbers between gaps. With a mistake, it returns those before it.
func numbersIn(line text.Line) (numbers []number, err error) {
	for start, written := range line.Fields(gaps) {
		end := start + len(written)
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
	return numbers, nil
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
