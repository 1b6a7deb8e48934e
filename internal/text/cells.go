package text

import (
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Cell is a field of a table's line, without its quotes and padding.
type Cell struct {
	Text string
	// From and To are the bytes of the line that the field takes, quotes and padding too.
	From, To int
}

var quoted = regexp.MustCompile(`"[^"]*"`)

// masked hides what stands in quotes, and keeps every other byte in its place.
func masked(line string) string {
	if !strings.Contains(line, `"`) {
		return line
	}
	return quoted.ReplaceAllStringFunc(line, func(s string) string { return strings.Repeat(`"`, len(s)) })
}

// Separator returns what parts a line's cells: a tab, or else a semicolon, or else a comma, or else a space.
// A tab after a comma or a semicolon is only padding.
func Separator(line string) string {
	line = strings.ReplaceAll(strings.ReplaceAll(strings.TrimSpace(masked(line)), ",\t", ","), ";\t", ";")
	for _, separator := range []string{"\t", ";", ","} {
		if strings.Contains(line, separator) {
			return separator
		}
	}
	return " "
}

// Split yields the cells between any of some one-byte separators, the empty ones too.
// What stands in quotes is not split.
func Split(line, separators string) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		plain := masked(line)
		for from := 0; from <= len(line); {
			size := strings.IndexAny(plain[from:], separators)
			if size < 0 {
				size = len(line) - from
			}
			if !yield(Cell{strings.Trim(line[from:from+size], " \t\""), from, from + size}) {
				return
			}
			from += size + 1
		}
	}
}

// Cells splits a line at its [Separator], as [CellsBy] does.
func Cells(line string) []Cell { return CellsBy(line, Separator(line)) }

// CellsBy is like [Split], but a run of spaces is one separator, and empty cells at the end are dropped.
func CellsBy(line, separator string) []Cell {
	var cells []Cell
	filled := 0
	for cell := range Split(line, separator) {
		if cell.Text != "" || separator != " " {
			cells = append(cells, cell)
		}
		if cell.Text != "" {
			filled = len(cells)
		}
	}
	return cells[:filled]
}

const aNumber, aGap = `\d+(?:\.\d*)?(?:[eE][-+]\d+)?`, `[\s",;\[\]]`

var (
	number      = regexp.MustCompile(aNumber)
	onlyNumbers = regexp.MustCompile(`^` + aGap + `*(?:` + aNumber + `(?:` + aGap + `+|$))+$`)
)

// WholeNumbers writes 1 for the "1.0", "1." or "1.0e+00" of pandas and numpy, in a line of cells that are all numbers.
// Any other line stays as it is, since a dot may be a cell.
func WholeNumbers(line string) string {
	if !strings.ContainsAny(line, ".+") || !strings.ContainsAny(strings.Trim(line, " "), " \t,;") ||
		!onlyNumbers.MatchString(line) {
		return line
	}
	return number.ReplaceAllStringFunc(line, func(written string) string {
		value, err := strconv.ParseFloat(written, 64)
		if err != nil || value != math.Trunc(value) || value >= 1000 || !strings.ContainsAny(written, ".+") {
			return written
		}
		return strconv.Itoa(int(value))
	})
}

var (
	camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	letters   = regexp.MustCompile(`\pL+`)
)

// FindColumn returns the index of the cell in a header with a word that name matches. Of several, such as "x" and
// "x_err", it takes the one with the fewest words. With none, or with a tie, it returns -1.
// The words of "pos_x", "posX" and "Pos X (m)" are given to name in lower case.
func FindColumn(header []Cell, name *regexp.Regexp) int {
	found, fewest := -1, math.MaxInt
	for i, cell := range header {
		words := letters.FindAllString(strings.ToLower(camelHump.ReplaceAllString(cell.Text, "$1 $2")), -1)
		switch {
		case !slices.ContainsFunc(words, name.MatchString):
		case len(words) < fewest:
			found, fewest = i, len(words)
		case len(words) == fewest:
			found = -1
		}
	}
	return found
}

// Spaces returns a space for each character of s, to take its place and leave the columns as they were.
func Spaces(s string) string { return strings.Repeat(" ", utf8.RuneCountInString(s)) }

// Blank puts [Spaces] in the place of whatever a pattern's groups match. They must not be nested.
func Blank(s string, pattern *regexp.Regexp) string {
	var out strings.Builder
	done := 0
	for _, at := range pattern.FindAllStringSubmatchIndex(s, -1) {
		for i := 2; i < len(at); i += 2 {
			if at[i] >= 0 {
				out.WriteString(s[done:at[i]] + Spaces(s[at[i]:at[i+1]]))
				done = at[i+1]
			}
		}
	}
	return out.String() + s[done:]
}
