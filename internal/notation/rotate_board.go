package notation

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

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

func isRotateRow(line string) bool {
	return !strings.ContainsFunc(line, func(r rune) bool {
		return rotateCells(r) == "" && !strings.ContainsRune(rotateGaps+"/|", r)
	})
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
	if solid.Len() != size && len(row) == fields && fields >= size && strings.Trim(row[size:], ".") == "" {
		return row[:size], nil
	}
	return solid.String(), nil
}

// ReadRotateBoard reads one board as it is typed in a chat: rows parted by
// spaces, commas, slashes or newlines, or single cells parted likewise.
func ReadRotateBoard(r io.Reader) (board rotate.Board, notes []string, err error) {
	lines := text.NewScanner(r, text.Layout{IsData: isRotateRow})
	var runs, groups []string // parted by any gap, and by slashes and newlines alone
	for lines.Scan() {
		for group := range strings.FieldsFuncSeq(lines.Line().Text, func(r rune) bool { return r == '/' || r == '|' }) {
			first := len(runs)
			for run := range strings.FieldsFuncSeq(group, func(r rune) bool { return strings.ContainsRune(rotateGaps, r) }) {
				cells, err := rotateRun(run)
				if err != nil {
					return board, nil, mistake.In(fmt.Sprintf("row %d", len(runs)+1), err)
				}
				runs = append(runs, cells)
			}
			if len(runs) > first {
				groups = append(groups, strings.Join(runs[first:], ""))
			}
		}
	}
	if err := lines.Err(); err != nil {
		return board, nil, err
	}
	board, err = rotate.NewBoard(rotateRows(runs, groups)...)
	return board, lines.Notes(), mistake.From(err)
}

func rotateRun(run string) (string, error) {
	var cells strings.Builder
	for _, r := range run {
		if rotateCells(r) == "" {
			return "", mistake.New("found %s in column %d, expected %s", text.Describe(r), cells.Len()+1, rotateWant)
		}
		cells.WriteString(rotateCells(r))
	}
	return cells.String(), nil
}

// rotateRows decides whether the gaps in a typed board part its rows or its cells.
func rotateRows(runs, groups []string) []string {
	if slices.ContainsFunc(runs, func(run string) bool { return len(run) > 1 }) {
		return runs
	}
	// A slash command turns newlines into spaces, so single cells may come as one long line.
	size := int(math.Sqrt(float64(len(runs))))
	if len(groups) != 1 || size*size != len(runs) {
		return groups
	}
	rows := make([]string, size)
	for i := range rows {
		rows[i] = groups[0][i*size:][:size]
	}
	return rows
}
