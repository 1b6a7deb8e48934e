package text

import (
	"regexp"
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

// Cells splits a line at its tabs, or else semicolons, or else commas, or else runs of spaces.
// What stands in quotes is not split, and empty cells at the end are dropped.
func Cells(line string) []Cell {
	masked := quoted.ReplaceAllStringFunc(line, func(s string) string { return strings.Repeat(`"`, len(s)) })
	separator := " "
	for _, stronger := range []string{",", ";", "\t"} {
		if strings.Contains(strings.TrimSpace(masked), stronger) {
			separator = stronger
		}
	}
	var cells []Cell
	from, filled := 0, 0
	for field := range strings.SplitSeq(masked, separator) {
		cell := Cell{strings.Trim(line[from:from+len(field)], " \t\""), from, from + len(field)}
		from = cell.To + 1
		if cell.Text != "" || separator != " " {
			cells = append(cells, cell)
		}
		if cell.Text != "" {
			filled = len(cells)
		}
	}
	return cells[:filled]
}

var (
	camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	letters   = regexp.MustCompile(`\pL+`)
)

// FindColumn returns the index of the only cell in a header with a word that name matches, or -1.
// The words of "pos_x", "posX" and "Pos X (m)" are given to name in lower case.
func FindColumn(header []Cell, name *regexp.Regexp) int {
	found := -1
	for i, cell := range header {
		for _, word := range letters.FindAllString(camelHump.ReplaceAllString(cell.Text, "$1 $2"), -1) {
			if !name.MatchString(strings.ToLower(word)) {
				continue
			}
			if found >= 0 && found != i {
				return -1
			}
			found = i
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
