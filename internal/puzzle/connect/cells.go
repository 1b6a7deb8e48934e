package connect

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/table"
	"github.com/gridbot/gridbot/internal/text"
)

const (
	emptyMarks = "._0…" // for empty cells; a phone turns three dots into the last
	// Collections that run out of capitals go on through ASCII. Without a size line these are more likely a frame.
	signLabels = "[\\]^_`{|}~"
)

// A notation is how the rows of a board are written.
type notation int

const (
	withSpaces    notation = iota // a character for each cell, and a space for an empty one
	withMarks                     // a character for each cell, and a mark for an empty one
	betweenSpaces                 // as in "1 . . 12"
	inSheet                       // as in "A,,,12"
)

func (p part) notation() notation {
	rows := slices.DeleteFunc(slices.Clone(p.lines), isBlank)
	if table.Delimiter(rows...) != ' ' {
		return inSheet
	}
	marked, spaced, fitsTable := false, true, len(rows) > 1
	for _, row := range rows {
		fields := strings.Fields(row.Text)
		marked, spaced = marked || strings.ContainsAny(row.Text, emptyMarks+"-"), spaced && len(fields) > 1
		// With no mark to show it, spaces separate cells only if a size line says so, or between numbers.
		numbers := text.IsDigits(strings.Join(fields, "")) && len(fields) == len(strings.Fields(rows[0].Text))
		fitsTable = fitsTable && (len(fields) == p.stated.Width || p.stated == Size{} && numbers)
	}
	hasLongNumber := func(row text.Line) bool { return longNumber().MatchString(row.Text) }
	hasWideGap := func(row text.Line) bool { return strings.Contains(row.Text, "  ") }
	switch {
	case spaced && marked, spaced && fitsTable && p.stated != Size{}:
		return betweenSpaces
	case marked:
		return withMarks
	case spaced && fitsTable && len(rows[0].Text) != len(rows) && (slices.ContainsFunc(rows, hasLongNumber) ||
		len(trimEnd(p.lines)) == len(rows) && !slices.ContainsFunc(rows, hasWideGap)):
		return betweenSpaces
	}
	return withSpaces
}

var longNumber = lazy.MustCompile(`\d\d`)

// cells returns the rows. A cell's text is a label, "." if it is marked as empty, or "" if nothing was written.
func (p part) cells(n notation) (rows []table.Row, err error) {
	switch n {
	case inSheet:
		rows, err = table.Split(table.Delimiter(p.lines...), p.lines...)
		rows = withoutHeader(rows)
	case betweenSpaces:
		rows, err = table.Split(' ', p.lines...)
		rows = withoutHeader(rows)
	case withSpaces, withMarks:
		rows, err = characters(p.lines, n)
	}
	signs := p.signs(rows)
	for _, row := range rows {
		if n != withSpaces && len(row) != len(rows[0]) {
			return nil, mistake.At(row.Line(), 0, "this row has %s, but line %d has %d",
				english.Count(len(row), "cell"), rows[0].Line(), len(rows[0]))
		}
		for i, cell := range row {
			switch written := cell.Whole(); {
			case written == "":
			case len(written) == 1 && (unicode.IsLetter(rune(written[0])) || strings.Contains(signs, written)):
				row[i].Text = written
			case text.IsDigits(written) && len(written) <= 3 && atoi(written) > 0:
				row[i].Text = strconv.Itoa(atoi(written))
			case strings.Trim(written, "0") == "", len(written) == 1 && strings.ContainsAny(written, emptyMarks+"-"):
				row[i].Text = "."
			case n == inSheet || n == betweenSpaces:
				return nil, mistake.At(cell.Line, cell.Column, "a cell holds one letter or a number up to 999, not %q",
					english.Shorten(written, 20))
			default:
				return nil, mistake.At(cell.Line, cell.Column, "found %s, but %s",
					text.Describe([]rune(written)[0]), forms)
			}
		}
	}
	return rows, err
}

// withoutHeader drops a header that cannot be a row, such as "id,c1,c2" or pandas' ",0,1", and its other columns.
func withoutHeader(rows []table.Row) []table.Row {
	if len(rows) < 2 || slices.ContainsFunc(rows[0][1:], func(c table.Cell) bool { return c.Text == "." }) {
		return rows
	}
	columns := rows[0].Series()
	if columns == nil {
		return rows
	}
	var index table.Row
	for _, row := range rows[1:] {
		if index = append(index, row[0]); len(row) != len(rows[0]) {
			return rows
		}
	}
	first, last := columns[0], columns[len(columns)-1]
	if name := rows[0][first].Text; len(name) == 1 && (name != "0" || first != 1 || !index.CountsFrom(0)) {
		return rows
	}
	for i := range rows {
		rows[i] = rows[i][first : last+1]
	}
	return rows[1:]
}

// signs returns the characters other than letters and 1 to 9 that are labels.
func (p part) signs(rows []table.Row) (signs string) {
	var cells strings.Builder
	for _, row := range rows {
		for _, cell := range row {
			cells.WriteString(cell.Whole())
		}
	}
	all, sized := cells.String(), p.stated != Size{}
	if sized {
		signs = signLabels
	}
	dots := strings.Contains(all, ".")
	if !dots || strings.Count(all, "_") > 2 {
		signs = strings.ReplaceAll(signs, "_", "")
	}
	capitalsAlone := all != strings.ToLower(all) && all == strings.ToUpper(all) &&
		!strings.ContainsAny(all, "123456789")
	if dots && (sized || !capitalsAlone) {
		signs += "0"
	}
	return signs
}

// characters makes a cell of each character. Where marks stand for empty cells, spaces may only surround a row.
func characters(lines []text.Line, n notation) (rows []table.Row, err error) {
	for _, line := range lines {
		var row table.Row
		isSpaced := len(strings.Fields(line.Text)) == len(strings.ReplaceAll(line.Text, " ", ""))
		end := len([]rune(strings.TrimRight(line.Text, " ")))
		for i, r := range []rune(line.Text) {
			cell := table.Cell{Text: strings.Trim(string(r), " "), Line: line.Number, Column: i + 1}
			switch {
			case r == '…':
				cell.Text = "."
				row = append(row, cell, cell, cell)
			case r == '\t':
				return nil, mistake.At(line.Number, i+1,
					"found a tab, which has no fixed width: write a space or a dot for each empty cell")
			case r != ' ' || n == withSpaces:
				row = append(row, cell)
			case row != nil && i < end && !isSpaced:
				return nil, mistake.At(line.Number, i+1,
					"found a space in a board that marks its empty cells: put spaces between all cells, or none")
			}
		}
		if row != nil || n == withSpaces {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

var (
	address = lazy.MustCompile(`\?(?:[\w=]+&)*(?:numlin|numberlink|arukone)(?:_edit|_play)?/(?:[a-z][\w:]*/)*` +
		`(\d{1,5})/(\d{1,5})/([^\s/>)]*)`)
	addressCell = lazy.MustCompile(`^(?:[0-9a-z]|-[0-9a-f]{2}|\+[0-9a-f]{3})`)
)

// readAddress reads the rows of a puzz.link address, where labels are hexadecimal and g to z skip 1 to 20 cells.
func readAddress(line text.Line) (rows []table.Row, size Size, err error) {
	at := address().FindStringSubmatchIndex(line.Text)
	size = Size{atoi(line.Text[at[2]:at[3]]), atoi(line.Text[at[4]:at[5]])}
	var cells table.Row
	for offset, start := at[6], line.Column(at[6])-at[6]; offset < at[7]; {
		code := addressCell().FindString(line.Text[offset:at[7]])
		switch {
		case code == "":
			return nil, size, line.Unexpected(offset, "a label or a run of empty cells")
		case code < "g":
			number, _ := strconv.ParseUint(strings.TrimLeft(code, "-+"), 16, 16)
			cells = append(cells, table.Cell{Text: fmt.Sprint(number), Line: line.Number, Column: start + offset})
		case len(cells) < engine.MaxLabelledCells:
			cells = append(cells, slices.Repeat(table.Row{{Text: "."}}, int(code[0]-'f'))...)
		}
		offset += len(code)
	}
	return slices.Collect(slices.Chunk(cells, max(1, size.Width))), size, nil
}
