// Package table finds a table and its header in what a spreadsheet or a program saved.
//
// A workbook needs no care here, since [text.Decode] has already turned it into CSV.
package table

import (
	"encoding/csv"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

// A Cell is a field without its quotes and padding, and the place where it starts. Both numbers count from 1.
type Cell struct {
	Text         string
	Line, Column int
}

var decimalPattern = lazy.MustCompile(`^\d+(?:\.\d*|(?:\.\d*)?[eE][-+]\d+)$`)

// Whole returns the cell's text, but 1 for the "1.0", "1." or "1.0e+00" of pandas and numpy.
func (c Cell) Whole() string {
	if len(c.Text) > 1 && !text.IsDigits(c.Text) && decimalPattern().MatchString(c.Text) {
		if value, err := strconv.ParseFloat(c.Text, 64); err == nil && value < 1000 {
			return strconv.FormatFloat(value, 'f', -1, 64)
		}
	}
	return c.Text
}

// A Row has one cell or more.
type Row []Cell

// Line returns the line on which the row starts.
func (r Row) Line() int { return r[0].Line }

// Filled returns the cells that are not empty.
func (r Row) Filled() Row {
	return slices.DeleteFunc(slices.Clone(r), func(c Cell) bool { return c.Text == "" })
}

var (
	quotedPattern = lazy.MustCompile(`"[^"]*"`)
	openingQuote  = lazy.MustCompile(`(?:^|[\s,;])"`)
	afterQuote    = lazy.MustCompile(`("[^"]*")(?:( +)([,;]))?`)
	tabsAsPadding = strings.NewReplacer(",\t", ",", ";\t", ";")
)

// Delimiter returns what separates the cells of some lines: the one of tab, semicolon and comma that most of them
// have outside quotes. It returns a space if that is neither in the last line nor in more than half of them.
func Delimiter(lines ...text.Line) rune {
	bare := text.Fields(tabsAsPadding.Replace(quotedPattern().ReplaceAllString(join(lines), "q")), "\n")
	bare = slices.DeleteFunc(bare, func(line string) bool { return strings.Trim(line, " ") == "" })
	best, most := ' ', 0
	for _, delimiter := range "\t;," {
		count, inLast := 0, false
		for _, line := range bare {
			if strings.ContainsAny(line, ",;") {
				line = strings.TrimSpace(line)
			}
			if inLast = strings.ContainsRune(line, delimiter); inLast {
				count++
			}
		}
		if count > most && (inLast || 2*count > len(bare)) {
			best, most = delimiter, count
		}
	}
	return best
}

// join drops the spaces that end a line, unless it ends inside a quoted cell.
func join(lines []text.Line) string {
	var all strings.Builder
	quotes := 0
	for _, line := range lines {
		if quotes += strings.Count(line.Text, `"`); quotes%2 == 0 {
			line.Text = strings.TrimRight(line.Text, " ")
		}
		all.WriteString(line.Text + "\n")
	}
	return all.String()
}

// Split cuts lines into rows of cells, and skips the blank ones. A quoted cell may run over several lines.
// If the delimiter is a space, any number of spaces count as one.
func Split(delimiter rune, lines ...text.Line) (rows []Row, err error) {
	content := join(lines)
	if strings.Contains(content, `" `) { // The csv package takes padding only before a cell.
		content = afterQuote().ReplaceAllString(content, `$1$3$2`)
	}
	reader := csv.NewReader(strings.NewReader(content))
	// Where no cell is quoted, a quotation mark is text, as in `5" nail`.
	reader.LazyQuotes = strings.Contains(content, `"`) && !openingQuote().MatchString(content)
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = delimiter, -1, delimiter != '\t'
	for {
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if e, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, mistake.At(lines[e.StartLine-1].Number, 0,
				`a quotation mark is out of place: put a pair around a whole cell, and write "" for one inside it`)
		}
		row := make(Row, len(fields))
		// Columns are counted on from the cell before, so that a long line is walked only once.
		lastLine, lastOffset, column := 0, 0, 0
		for i, field := range fields {
			at, offset := reader.FieldPos(i)
			if at != lastLine {
				lastLine, lastOffset, column = at, 1, 1
			}
			line := lines[at-1]
			column += len([]rune(line.Text[lastOffset-1 : offset-1]))
			row[i], lastOffset = Cell{strings.TrimSpace(field), line.Number, column}, offset
		}
		rows = append(rows, row)
	}
}

// Lines numbers all the lines of a text, for a table whose cells may hold anything, even code fences.
func Lines(content string) (lines []text.Line) {
	for line := range strings.SplitSeq(content, "\n") {
		lines = append(lines, text.Line{Number: len(lines) + 1, Text: line})
	}
	return lines
}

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
	camelHump   = lazy.MustCompile(`(\p{Ll})(\p{Lu})`)
	wordPattern = lazy.MustCompile(`\pL+`)
)

// Column returns the index of the cell in a header with a word that name matches. Of several, such as "x" and
// "x_err", it takes the one with the fewest words. With none, or with a tie, it returns -1.
// The words of "pos_x", "posX" and "Pos X (m)" are given to name in lower case.
func (r Row) Column(name *regexp.Regexp) int {
	const mostColumns, longestName = 1000, 200 // Anything longer is no header, and would be slow to search.
	if len(r) > mostColumns {
		return -1
	}
	found, fewest := -1, math.MaxInt
	for i, cell := range r {
		if len(cell.Text) > longestName {
			continue
		}
		words := wordPattern().FindAllString(strings.ToLower(camelHump().ReplaceAllString(cell.Text, "$1 $2")), -1)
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
	labelName    = lazy.MustCompile(`(?i)^(?:#|id|idx|index|no\.?|nr|row|name|label|class|target|unnamed: 0)$`)
	numberedName = lazy.MustCompile(`^([^\d#.]*)\d+\W?$`)
)

// IsLabel reports whether a column's name, such as "id" or "label", shows that it is no part of a grid.
func IsLabel(name string) bool { return labelName().MatchString(name) }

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
		if match := numberedName().FindStringSubmatch(cell.Text); match != nil {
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
