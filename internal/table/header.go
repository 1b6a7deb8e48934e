package table

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/gridbot/gridbot/internal/text"
)

// A Table is rows of data, and what stands above them.
type Table struct {
	Delimiter rune
	// Above has the titles, the header and any row of units, but no empty row.
	Above []Row
	// Header is the last of the rows above that name the most columns, or nil if none names two.
	Header Row
	// Rows run from the first row of data to the end, and may be empty or of unequal lengths.
	Rows []Row
}

// Find reads lines as a table whose data starts at the first row that isData accepts.
// The numbers 0, 1, 2 … that pandas writes above nameless columns are a header, whatever isData says.
// To stream a large file, give it the first lines, and [Split] the others.
func Find(lines []text.Line, isData func(Row) bool) (t Table, err error) {
	t.Delimiter = Delimiter(lines...)
	if t.Rows, err = Split(t.Delimiter, lines...); err != nil {
		return t, err
	}
	for ; len(t.Rows) > 0; t.Rows = t.Rows[1:] {
		row := t.Rows[0]
		if isData(row) && (t.Header != nil || len(t.Rows) == 1 || !row.numbersColumns()) {
			break
		}
		if named := len(row.Filled()); named > 0 {
			t.Above = append(t.Above, row)
			if named >= max(2, len(t.Header.Filled())) {
				t.Header = row
			}
		}
	}
	if t.Header != nil && len(t.Rows) > 0 {
		t.Header = t.Header.Over(t.Rows[0])
	}
	return t, nil
}

func (r Row) numbersColumns() bool {
	numbers := r.Filled()
	return len(r) > 2 && (len(numbers) > 2 || r[0].Text == "") && len(numbers) > 1 && numbers.CountsFrom(0)
}

// CountsFrom reports whether the cells hold first, first+1 and so on.
func (r Row) CountsFrom(first int) bool {
	for i, cell := range r {
		if cell.Text != strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}

// Over lines a header up with a row of data. R and pandas may leave out the cell above their index.
func (r Row) Over(data Row) Row {
	if len(data) == len(r)+1 && data[len(r)].Text != "" {
		return slices.Concat(Row{{Line: r.Line()}}, r)
	}
	return r
}

var (
	camelHump   = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	wordPattern = regexp.MustCompile(`\pL+`)
)

// Column returns the index of the cell in a header with a word that name matches. Of several, such as "x" and
// "x_err", it takes the one with the fewest words. With none, or with a tie, it returns -1.
// The words of "pos_x", "posX" and "Pos X (m)" are given to name in lower case.
func (r Row) Column(name *regexp.Regexp) int {
	const mostColumns = 1000 // A longer line is no header, and would be slow to search.
	if len(r) > mostColumns {
		return -1
	}
	found, fewest := -1, math.MaxInt
	for i, cell := range r {
		words := wordPattern.FindAllString(strings.ToLower(camelHump.ReplaceAllString(cell.Text, "$1 $2")), -1)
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

var (
	labelName    = regexp.MustCompile(`(?i)^(?:#|id|idx|index|no\.?|nr|row|name|label|class|target|unnamed: 0)$`)
	numberedName = regexp.MustCompile(`^([^\d#.]*)\d+\W?$`)
)

// IsLabel reports whether a column's name, such as "id" or "label", shows that it is no part of a grid.
func IsLabel(name string) bool { return labelName.MatchString(name) }

// Series returns the columns of a header that are named like "c1, c2, c3", "a, b, c" or "0, 1, 2", in order.
// It returns nil unless they are most of the columns that have a name other than a label's.
func (r Row) Series() (longest []int) {
	series, named := map[string][]int{}, 0
	for i, cell := range r {
		if cell.Text == "" || IsLabel(cell.Text) && len(r) < 100 { // A wide sheet has the columns ID and NO.
			continue
		}
		named++
		key := "letters"
		if match := numberedName.FindStringSubmatch(cell.Text); match != nil {
			key = match[1] + "0"
		} else if !r.follows(i) && !r.follows(i+1) {
			continue
		}
		if series[key] = append(series[key], i); len(series[key]) > len(longest) {
			longest = series[key]
		}
	}
	if 2*len(longest) <= named {
		return nil
	}
	// Bare numbers may be data, unless they count up.
	names, hasIndex := r[longest[0]:longest[len(longest)-1]+1], longest[0] == 1 && r[0].Text == ""
	if text.IsDigits(names[0].Text[:1]) {
		if names.CountsFrom(0) && (len(names) > 2 || hasIndex) || names.CountsFrom(1) && len(names) > 2 {
			return longest
		}
	} else if len(longest) > 1 {
		return longest
	}
	return nil
}

// follows reports whether a cell has the letters after those of the cell before it, as a sheet names its columns.
func (r Row) follows(i int) bool {
	if i == 0 || i == len(r) {
		return false
	}
	before, _ := excelize.ColumnNameToNumber(r[i-1].Text)
	number, _ := excelize.ColumnNameToNumber(r[i].Text)
	return before > 0 && number == before+1
}

// Without returns the row less some columns.
func (r Row) Without(columns []int) (kept Row) {
	for i, cell := range r {
		if _, found := slices.BinarySearch(columns, i); !found {
			kept = append(kept, cell)
		}
	}
	return kept
}
