package notation

import (
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

const (
	// rotateDelimiters part a spreadsheet's fields, of which an empty one is an empty cell.
	rotateDelimiters = ",;\t"
	rotateGaps       = rotateDelimiters + ` "`
	rotateWant       = "R, B or a dot"
)

// rotateCells returns the cells that a character stands for, if any.
func rotateCells(r rune) string {
	switch r {
	case 'R', 'r', '🔴', '🟥':
		return "R"
	case 'B', 'b', '🔵', '🟦':
		return "B"
	case '.', '·', '⚪', '⚫', '⬜', '⬛':
		return "."
	case '…':
		return "..."
	}
	return ""
}

func isRotateStray(r rune) bool {
	return rotateCells(r) == "" && !strings.ContainsRune(rotateGaps+"/|", r)
}

func isRotateRow(line string) bool { return !strings.ContainsFunc(line, isRotateStray) }

// isRotateMostly keeps a row with a typo, such as "RRX", from passing for a title.
func isRotateMostly(line string) bool {
	lead := 0
	for _, r := range line {
		if isRotateStray(r) {
			lead--
		} else if rotateCells(r) != "" {
			lead++
		}
	}
	return lead > 0 || isRotateRow(line)
}

// rotateRow reads a row of a file, written solid or a cell to a field. The
// board's size settles which of a spreadsheet's last fields are only padding.
func rotateRow(line text.Line, size int) (string, error) {
	if strings.Trim(line.Text, "RB.") == "" {
		return line.Text, nil
	}
	var solid, spread strings.Builder
	fields, inField := 1, 0
	for offset, r := range line.Text {
		switch cells := rotateCells(r); {
		case cells != "":
			solid.WriteString(cells)
			spread.WriteString(cells)
			inField++
		case strings.ContainsRune(rotateDelimiters, r):
			if inField == 0 {
				spread.WriteByte('.')
			}
			fields, inField = fields+1, 0
		case !strings.ContainsRune(rotateGaps, r):
			return "", line.Unexpected(offset, rotateWant)
		}
	}
	if inField == 0 {
		spread.WriteByte('.')
	}
	// One character for each field means that no field holds two cells.
	row := spread.String()
	switch {
	case len(row) != fields || fields == 1:
		return solid.String(), nil
	case fields > size && strings.Trim(row[size:], ".") == "":
		return row[:size], nil
	}
	return row, nil
}

// ReadRotateBoard reads one board as it is typed in a chat: rows parted by
// spaces, commas, slashes or newlines, or single cells parted likewise.
func ReadRotateBoard(r io.Reader) (board rotate.Board, notes []string, err error) {
	lines := text.NewScanner(r, text.Layout{IsData: isRotateMostly})
	var parts []string
	for lines.Scan() {
		parts = append(parts, fieldsAt(lines.Line().Text, "/|")...)
	}
	if err := lines.Err(); err != nil {
		return board, nil, err
	}
	rows := rotateSplit(slices.DeleteFunc(parts, func(part string) bool { return strings.TrimSpace(part) == "" }))
	for i, row := range rows {
		row = strings.Trim(row, " ")
		if at := strings.IndexFunc(row, isRotateStray); at >= 0 {
			before, _ := rotateRow(text.Line{Text: row[:at]}, len(rows))
			stray, _ := utf8.DecodeRuneInString(row[at:])
			return board, nil, mistake.New("row %d: found %s in column %d, expected %s", i+1, text.Describe(stray), len(before)+1, rotateWant)
		}
		rows[i], _ = rotateRow(text.Line{Text: row}, len(rows)) // It has no stray character.
	}
	board, err = rotate.NewBoard(rows...)
	return board, lines.Notes(), mistake.From(err)
}

// rotateSplit is given what slashes and newlines part, and decides whether the other gaps part rows or cells.
func rotateSplit(parts []string) (rows []string) {
	runs := fieldsAt(strings.Join(parts, " "), rotateGaps)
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
