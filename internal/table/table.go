// Package table finds a table and its header in what a spreadsheet or a program saved.
//
// A workbook needs no care here, since [text.Decode] has already turned it into CSV.
package table

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

// A Cell is a field without its quotes and padding, and the place where it starts. Both numbers count from 1.
type Cell struct {
	Text         string
	Line, Column int
}

var decimalPattern = regexp.MustCompile(`^\d+(?:\.\d*|(?:\.\d*)?[eE][-+]\d+)$`)

// Whole returns the cell's text, but 1 for the "1.0", "1." or "1.0e+00" of pandas and numpy.
func (c Cell) Whole() string {
	if len(c.Text) > 1 && decimalPattern.MatchString(c.Text) {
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
	quotedPattern = regexp.MustCompile(`"[^"]*"`)
	openingQuote  = regexp.MustCompile(`(?:^|[\s,;])"`)
	tabsAsPadding = strings.NewReplacer(",\t", ",", ";\t", ";")
)

// Delimiter returns what separates the cells of some lines: the one of tab, semicolon and comma that most of them
// have outside quotes. It returns a space if that is neither in the last line nor in more than half of them.
func Delimiter(lines ...text.Line) rune {
	bare := text.Fields(tabsAsPadding.Replace(quotedPattern.ReplaceAllString(join(lines), "q")), "\n")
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

func join(lines []text.Line) string {
	var all strings.Builder
	for _, line := range lines {
		all.WriteString(strings.TrimRight(line.Text, " ") + "\n")
	}
	return all.String()
}

// Split cuts lines into rows of cells, and skips the blank ones. A quoted cell may run over several lines.
// If the delimiter is a space, any number of spaces count as one.
func Split(delimiter rune, lines ...text.Line) (rows []Row, err error) {
	content := join(lines)
	reader := csv.NewReader(strings.NewReader(content))
	// Where no cell is quoted, a quotation mark is text, as in `5" nail`.
	reader.LazyQuotes = strings.Contains(content, `"`) && !openingQuote.MatchString(content)
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = delimiter, -1, delimiter != '\t'
	for {
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if e, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, mistake.At(lines[e.StartLine-1].Number, 0,
				`a quotation mark is out of place: put a pair round a whole cell, and write "" for one inside it`)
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
