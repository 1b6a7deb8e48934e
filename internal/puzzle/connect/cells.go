package connect

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

const (
	emptyMarks = "._0…" // for empty cells; a phone turns three dots into the last
	// Collections that run out of capitals go on through ASCII. Without a size line these would rather be a frame.
	signLabels = "[\\]^_`{|}~"
)

// A cell is a label, or "" if it is empty, and where it was written.
type cell struct {
	label        string
	line, column int
}

// A notation is how the rows of one board are written.
type notation struct {
	delimiter string // between the cells of a spreadsheet
	marked    bool   // spaces are not cells, so rows have lost none at their ends
	signs     string // the characters other than letters and 1 to 9 that are labels
}

func (p part) notation() (n notation) {
	var rows []string
	for _, line := range p.lines {
		if hasText(line) {
			rows = append(rows, line.Text)
		}
	}
	all := strings.Join(rows, "\n")
	for _, delimiter := range []string{",", ";", "\t"} {
		if len(rows) > 0 && strings.Contains(rows[0], delimiter) && strings.Contains(rows[len(rows)-1], delimiter) {
			n.delimiter = delimiter
		}
	}
	n.marked = n.delimiter != "" || strings.ContainsAny(all, emptyMarks+"-") || p.isTable(rows)
	if p.height > 0 {
		n.signs = signLabels
	}
	dots := strings.ContainsAny(all, ".…")
	if !dots || strings.Count(all, "_") > 2 {
		n.signs = strings.ReplaceAll(n.signs, "_", "")
	}
	// Beside dots, 0 is a label, except among capitals alone: there it has always been an empty cell.
	capitalsAlone := strings.ContainsFunc(all, unicode.IsUpper) &&
		!strings.ContainsFunc(all, func(r rune) bool { return unicode.IsLower(r) || '1' <= r && r <= '9' })
	if dots && (p.height > 0 || !capitalsAlone) {
		n.signs += "0"
	}
	return n
}

var twoDigits = regexp.MustCompile(`\d\d`)

// isTable reports whether rows with no empty cell have spaces between their cells.
func (p part) isTable(rows []string) bool {
	ragged := slices.ContainsFunc(rows, func(row string) bool {
		fields := strings.Fields(row)
		return len(fields) < 2 || len(fields) != len(strings.Fields(rows[0])) ||
			p.width > 0 && len(fields) != p.width ||
			p.width == 0 && slices.ContainsFunc(fields, func(field string) bool { return !isNumber(field) })
	})
	// Between single digits, more space than one is empty cells.
	roomy := len(trimEnd(p.lines)) > len(rows) || strings.Contains(strings.Join(rows, "\n"), "  ")
	spacesAreCells := roomy && !slices.ContainsFunc(rows, twoDigits.MatchString)
	return len(rows) > 1 && !ragged && (p.width > 0 || len(rows[0]) != len(rows) && !spacesAreCells)
}

func isNumber(field string) bool { return field != "" && strings.Trim(field, "0123456789") == "" }

// label reads one cell: a character, or a number of up to three digits.
func (n notation) label(field string) (label string, ok bool) {
	if isNumber(field) && len(field) <= 3 {
		field = strconv.Itoa(atoi(field))
		if field != "0" {
			return field, true
		}
	}
	switch {
	case len(field) > 1:
		return "", false
	case field == "" || unicode.IsLetter(rune(field[0])) || strings.Contains(n.signs, field):
		return field, true
	}
	return "", strings.ContainsAny(field, emptyMarks+"- ")
}

// row reads one line. Where marks stand for empty cells, spaces may only surround the row or part all its cells.
func (n notation) row(line text.Line) ([]cell, error) {
	if n.delimiter != "" {
		return n.fields(line, n.delimiter)
	}
	if n.marked && len(strings.Fields(line.Text)) > 1 {
		spaced, err := n.fields(line, " ")
		if err == nil {
			return spaced, nil
		}
	}
	var row []cell
	inner := strings.Trim(line.Text, " ")
	start, column := strings.Index(line.Text, inner), 0
	for offset, r := range line.Text {
		column++
		label, ok := n.label(string(r))
		switch {
		case r == '…':
			row = append(row, cell{line: line.Number}, cell{line: line.Number})
		case r == '\t':
			return nil, mistake.At(line.Number, column,
				"found a tab, which has no fixed width: write a space or a dot for each empty cell")
		case r == ' ' && n.marked && (offset < start || offset >= start+len(inner)):
			continue
		case r == ' ' && n.marked:
			return nil, mistake.At(line.Number, column,
				"found a space in a board that marks its empty cells: put spaces between all cells, or none")
		case !ok:
			return nil, mistake.At(line.Number, column, "found %s, but %s", text.Describe(r), forms)
		}
		row = append(row, cell{label, line.Number, column})
	}
	return row, nil
}

// fields reads a line whose cells are parted by a delimiter, or by any number of spaces.
func (n notation) fields(line text.Line, delimiter string) (row []cell, err error) {
	for field := range text.Split(line.Text, delimiter) {
		label, ok := n.label(field.Text)
		if !ok {
			return nil, mistake.At(line.Number, field.From+1, "a cell holds one letter or a number up to 999, not %q",
				english.Shorten(field.Text, 20))
		}
		if field.Text != "" || delimiter != " " {
			row = append(row, cell{label, line.Number, field.From + 1})
		}
	}
	return row, nil
}

var (
	address     = regexp.MustCompile(`\?(?:numlin|numberlink)(?:_edit)?/(?:[a-z]\w*/)?(\d{1,4})/(\d{1,4})/([^\s/>)]*)`)
	addressCell = regexp.MustCompile(`^(?:[0-9a-z]|-[0-9a-f]{2}|\+[0-9a-f]{3})`)
)

// readAddress reads the rows of a puzz.link address, where labels are hexadecimal and g to z skip 1 to 20 cells.
func readAddress(line text.Line) (rows [][]cell, width, height int, err error) {
	at := address.FindStringSubmatchIndex(line.Text)
	width, height = atoi(line.Text[at[2]:at[3]]), atoi(line.Text[at[4]:at[5]])
	var cells []cell
	for offset := at[6]; offset < at[7]; {
		code := addressCell.FindString(line.Text[offset:at[7]])
		switch {
		case code == "":
			return nil, 0, 0, line.Unexpected(offset, "a label or a run of empty cells")
		case code >= "g":
			cells = append(cells, make([]cell, code[0]-'f')...)
		default:
			number, _ := strconv.ParseUint(strings.TrimLeft(code, "-+"), 16, 16)
			cells = append(cells, cell{strconv.FormatUint(number, 10), line.Number, line.Column(offset)})
		}
		offset += len(code)
	}
	return slices.Collect(slices.Chunk(cells, max(1, width))), width, height, nil
}
