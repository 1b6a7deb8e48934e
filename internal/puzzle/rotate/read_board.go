package rotate

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	engine "github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/table"
	"github.com/gridbot/gridbot/internal/text"
)

const (
	gaps     = ",;\t \""
	wantCell = "R, B or a dot"
	// maxBoardChars holds the largest board with every cell in quotes and padded.
	maxBoardChars = 5 * engine.MaxSize * engine.MaxSize
)

// spellings turns every way to write a cell into R, B or a dot, and drops what may stand between cells.
var spellings = strings.NewReplacer("r", "R", "🔴", "R", "🟥", "R", "b", "B", "🔵", "B", "🟦", "B",
	"·", ".", "⚪", ".", "⚫", ".", "⬜", ".", "⬛", ".", "…", "...",
	",", "", ";", "", "\t", "", " ", "", `"`, "", "/", "", "|", "")

func isStray(r rune) bool {
	return !strings.ContainsRune("RB.rb🔴🟥🔵🟦·⚪⚫⬜⬛…/|"+gaps, r)
}

func isRow(line string) bool { return !strings.ContainsFunc(line, isStray) }

// isMostlyRow keeps a row with a typo, such as "RRX", from passing for a title.
func isMostlyRow(line string) bool {
	lead := 0
	for _, r := range line {
		if isStray(r) {
			lead--
		} else if !strings.ContainsRune(gaps+"/|", r) {
			lead++
		}
	}
	return lead > 0 || isRow(line)
}

// readRow reads a row of a file, written solid or a cell to a field. The
// board's size settles which of a spreadsheet's last fields are only padding.
func readRow(line text.Line, size int) (string, error) {
	if strings.Trim(line.Text, "RB.") == "" {
		return line.Text, nil
	}
	if at := strings.IndexFunc(line.Text, func(r rune) bool { return isStray(r) || r == '/' || r == '|' }); at >= 0 {
		return "", line.Unexpected(at, wantCell)
	}
	delimiter := table.Delimiter(line)
	rows, err := table.Split(delimiter, line)
	solid, fields := spellings.Replace(line.Text), slices.Concat(rows...)
	var spread []byte
	for _, field := range fields {
		spread = append(spread, cmp.Or(spellings.Replace(field.Text), ".")...)
	}
	switch {
	case delimiter == ' ' || len(spread) > len(fields): // A field holds several cells.
		return solid, nil
	case len(spread) > size && len(bytes.Trim(spread[size:], ".")) == 0:
		spread = spread[:size]
	}
	return string(spread), err
}

// ReadBoard reads one bare board, typed or in a file: rows parted by
// spaces, commas, slashes or newlines, or single cells parted likewise.
func ReadBoard(r io.Reader) (board engine.Board, notes []string, err error) {
	lines := text.NewScanner(r, text.Layout{IsData: isMostlyRow})
	var parts []string
	for cells := 0; lines.Scan(); {
		line := lines.Line()
		cells += utf8.RuneCountInString(line.Text)
		switch {
		case isNumbers(line):
			return board, nil, mistake.At(line.Number, 0,
				"k is for a bare board, and a file with numbers gives its own: leave out one or the other")
		case cells > maxBoardChars:
			return board, nil, mistake.At(line.Number, 0, "a board has at most %s rows and columns",
				english.Number(engine.MaxSize))
		}
		parts = append(parts, text.Fields(line.Text, "/|")...)
	}
	if err := lines.Err(); err != nil {
		return board, nil, err
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return strings.Trim(part, " ") == "" })
	rows := splitRows(withoutMargins(parts))
	for i, row := range rows {
		row = strings.Trim(row, " ")
		if at := strings.IndexFunc(row, isStray); at >= 0 {
			before, _ := readRow(text.Line{Text: row[:at]}, len(rows))
			stray, _ := utf8.DecodeRuneInString(row[at:])
			return board, nil, mistake.New("row %d: found %s in column %d, expected %s",
				i+1, text.Describe(stray), len(before)+1, wantCell)
		}
		rows[i], _ = readRow(text.Line{Text: row}, len(rows)) // A quote out of place leaves it empty, which is refused.
	}
	board, err = engine.NewBoard(rows...)
	return board, lines.Notes(), mistake.From(err)
}

// withoutMargins drops a spreadsheet's empty rows below and above a board, while it is higher than it is wide.
func withoutMargins(rows []string) []string {
	isSpare := func(row string) bool {
		return strings.Trim(row, gaps) == "" && len(rows) > 1+len(strings.NewReplacer(" ", "", `"`, "").Replace(row))
	}
	for len(rows) > 0 && isSpare(rows[len(rows)-1]) {
		rows = rows[:len(rows)-1]
	}
	for len(rows) > 0 && isSpare(rows[0]) {
		rows = rows[1:]
	}
	return rows
}

// splitRows is given what slashes and newlines part, and decides whether the other gaps part rows or cells.
func splitRows(parts []string) (rows []string) {
	runs := text.Fields(strings.Join(parts, " "), gaps)
	if slices.ContainsFunc(runs, func(run string) bool { return utf8.RuneCountInString(run) > 1 }) {
		return runs
	}
	// A slash command turns newlines into spaces, so single cells may come as one long line.
	size := int(math.Sqrt(float64(len(runs))))
	if len(parts) != 1 || size == 0 || size*size != len(runs) {
		return parts
	}
	for cells := range slices.Chunk(runs, size) {
		rows = append(rows, strings.Join(cells, ""))
	}
	return rows
}
