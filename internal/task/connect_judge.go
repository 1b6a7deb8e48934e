package task

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"unicode"

	"github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/notation"
	"github.com/gridbot/gridbot/render"
)

// A connectQuestion is a board to draw on, and a rule that each letter's line must keep.
type connectQuestion struct {
	sketch render.ConnectSketch
	// fault says what is wrong with a letter's line, or returns "".
	fault  func(d connectDrawing, letter rune) string
	scored bool
}

func (q connectQuestion) task(level Level, solution []string, rule, form string) Task {
	input := notation.FormatConnect(q.sketch.Rows, '.')
	board, draft := "\n```\n"+input+"```\n", input
	if level == Hard {
		board, draft = " The board is in input.txt.\n", ""
	}
	return Task{
		Title:     q.sketch.Title,
		Statement: rule + board + form,
		Input:     input,
		Hint:      fmt.Sprintf("%d rows of %[1]d cells, on separate lines or with / between them", len(solution)),
		Draft:     draft,
		Solution:  notation.FormatConnect(solution, '.'),
		Picture:   q.sketch.Draw,
		Judge: func(answer []byte) (Verdict, error) {
			verdict, _, err := q.judge(answer)
			return verdict, err
		},
		Show: func(answer []byte) (render.Picture, error) {
			_, sketch, err := q.judge(answer)
			if err != nil {
				return render.Picture{}, err
			}
			return sketch.Draw(), nil
		},
	}
}

func (q connectQuestion) judge(answer []byte) (Verdict, render.ConnectSketch, error) {
	rows, err := notation.ReadConnectDrawing(bytes.NewReader(answer), q.sketch.Rows)
	if err != nil {
		return Verdict{}, q.sketch, err
	}
	if slices.Equal(rows, q.sketch.Rows) {
		return Verdict{}, q.sketch, newSlip("the board has no lines yet; write each line's letter in its cells")
	}
	drawing, sketch := connectDrawing(rows), q.sketch
	var verdict Verdict
	covered := 0
	for letter := 'A'; len(drawing.cells(letter)) > 0; letter++ {
		covered += len(drawing.cells(letter))
		if fault := q.fault(drawing, letter); fault != "" {
			if sketch.Marked = append(sketch.Marked, letter); len(sketch.Marked) == 1 {
				verdict.Remark = fmt.Sprintf("%c %s.", letter, fault)
			}
		}
	}
	verdict.Accepted = len(sketch.Marked) == 0
	sketch.Rows, sketch.Detail = rows, cmp.Or(verdict.Remark, fmt.Sprintf("The lines cover %d of %d cells.", covered, len(rows)*len(rows[0])))
	if verdict.Accepted && q.scored {
		verdict.Score, verdict.Remark = covered, sketch.Detail
	}
	return verdict, sketch, nil
}

// A connectDrawing is a player's board: capitals as given, and lines in lowercase.
type connectDrawing []string

func (d connectDrawing) find(match func(rune) bool) []connect.Cell {
	var cells []connect.Cell
	for r, row := range d {
		for c, char := range row {
			if match(char) {
				cells = append(cells, connect.Cell{Row: r, Col: c})
			}
		}
	}
	return cells
}

func (d connectDrawing) cells(letter rune) []connect.Cell {
	return d.find(func(r rune) bool { return unicode.ToUpper(r) == letter })
}

func (d connectDrawing) capitals(letter rune) []connect.Cell {
	return d.find(func(r rune) bool { return r == letter })
}

// beside returns a cell's neighbours that have its letter.
func (d connectDrawing) beside(c connect.Cell) []connect.Cell {
	letter := func(c connect.Cell) rune { return unicode.ToUpper(rune(d[c.Row][c.Col])) }
	around := []connect.Cell{{Row: c.Row - 1, Col: c.Col}, {Row: c.Row + 1, Col: c.Col}, {Row: c.Row, Col: c.Col - 1}, {Row: c.Row, Col: c.Col + 1}}
	return slices.DeleteFunc(around, func(n connect.Cell) bool {
		return min(n.Row, n.Col) < 0 || n.Row >= len(d) || n.Col >= len(d[0]) || letter(n) != letter(c)
	})
}

// reach returns the cells of a letter that hang together with its first capital.
func (d connectDrawing) reach(letter rune) []connect.Cell {
	reached := d.capitals(letter)[:1]
	for i := 0; i < len(reached); i++ {
		for _, n := range d.beside(reached[i]) {
			if !slices.Contains(reached, n) {
				reached = append(reached, n)
			}
		}
	}
	return reached
}

func (d connectDrawing) joins(letter rune) bool {
	ends := d.capitals(letter)
	return slices.Contains(d.reach(letter), ends[len(ends)-1])
}

// flaw says why a letter's cells are not one line that stops at its capitals
// and never runs alongside itself, or returns "".
func (d connectDrawing) flaw(letter rune) string {
	if !d.joins(letter) {
		return "is not joined"
	}
	cells := d.cells(letter)
	if len(d.reach(letter)) < len(cells) {
		return "is in more than one piece"
	}
	for _, c := range cells {
		switch links := len(d.beside(c)); {
		case links > 2:
			return fmt.Sprintf("forks or touches itself at row %d, column %d", c.Row+1, c.Col+1)
		case links == 2 && rune(d[c.Row][c.Col]) == letter:
			return fmt.Sprintf("runs on through its letter at row %d, column %d", c.Row+1, c.Col+1)
		}
	}
	return ""
}
