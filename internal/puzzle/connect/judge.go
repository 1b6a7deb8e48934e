package connect

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"unicode"

	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// A question is a board to draw on, and a rule that each letter's line must keep.
type question struct {
	sketch render.ConnectSketch
	// fault says what is wrong with a letter's line, or returns "".
	fault  func(d drawing, letter rune) string
	scored bool
}

func (q question) task(level task.Level, solution []string, goal, rule, form string) task.Task {
	input, height, width := Format(q.sketch.Rows, '.'), len(solution), len(solution[0])
	board, template := "\n```\n"+input+"```\n", input
	if level == task.Hard {
		board, template = " The board is in input.txt.\n", ""
	}
	return task.Task{
		Title:       q.sketch.Title,
		Statement:   rule + board + form,
		Input:       input,
		Placeholder: fmt.Sprintf("%d rows of %d cells, on lines or with / between, as in AaB/…", height, width),
		Template:    template,
		Solution:    Format(solution, '.'),
		Picture:     q.sketch.Draw,
		Judge:       q.judge,
		Goal:        goal,
		Board: func() task.Board {
			if q.scored {
				return q.newBoard(solution)
			}
			return hintedBoard{q.newBoard(solution)}
		},
	}
}

func (q question) judge(answer []byte) (task.Verdict, error) {
	rows, err := readDrawing(bytes.NewReader(answer), q.sketch.Rows)
	if err != nil {
		return task.Verdict{}, err
	}
	if slices.Equal(rows, q.sketch.Rows) {
		return task.Verdict{}, task.NewNonAttempt("the board has no lines yet; write each line's letter in its cells")
	}
	drawn, sketch := drawing(rows), q.sketch
	covered, fault := 0, ""
	for letter := 'A'; len(drawn.cells(letter)) > 0; letter++ {
		covered += len(drawn.cells(letter))
		if found := q.fault(drawn, letter); found != "" {
			sketch.Marked, fault = append(sketch.Marked, letter), cmp.Or(fault, fmt.Sprintf("%c %s.", letter, found))
		}
	}
	sketch.Rows = rows
	sketch.Detail = cmp.Or(fault, fmt.Sprintf("The lines cover %d of %d cells.", covered, len(rows)*len(rows[0])))
	verdict := task.Right(Format(rows, '.'), sketch.Draw)
	if q.scored {
		verdict = verdict.Scoring(covered, sketch.Detail)
	}
	return verdict.Unless(fault != "", "%s", fault), nil
}

// A drawing is a player's board: capitals as given, and lines in lowercase.
type drawing []string

// at returns the character in a cell, or 0 off the board.
func (d drawing) at(c engine.Cell) rune {
	if min(c.Row, c.Col) < 0 || c.Row >= len(d) || c.Col >= len(d[0]) {
		return 0
	}
	return rune(d[c.Row][c.Col])
}

// letter returns the capital of the line that is in a cell.
func (d drawing) letter(c engine.Cell) rune { return unicode.ToUpper(d.at(c)) }

func (d drawing) set(c engine.Cell, char rune) {
	d[c.Row] = d[c.Row][:c.Col] + string(char) + d[c.Row][c.Col+1:]
}

func (d drawing) find(match func(rune) bool) []engine.Cell {
	var cells []engine.Cell
	for r, row := range d {
		for c, char := range row {
			if match(char) {
				cells = append(cells, engine.Cell{Row: r, Col: c})
			}
		}
	}
	return cells
}

func (d drawing) cells(letter rune) []engine.Cell {
	return d.find(func(r rune) bool { return unicode.ToUpper(r) == letter })
}

func (d drawing) capitals(letter rune) []engine.Cell {
	return d.find(func(r rune) bool { return r == letter })
}

// reach returns the cells of a letter that are connected to its first capital.
func (d drawing) reach(letter rune) map[engine.Cell]bool {
	return flood(d.capitals(letter)[:1], anyDistance, func(c engine.Cell) bool { return d.letter(c) == letter })
}

func (d drawing) joins(letter rune) bool {
	ends := d.capitals(letter)
	return d.reach(letter)[ends[len(ends)-1]]
}

// flaw says why a letter's cells are not one line that stops at its capitals
// and never runs alongside itself, or returns "".
func (d drawing) flaw(letter rune) string {
	if !d.joins(letter) {
		return "is not joined"
	}
	cells := d.cells(letter)
	if len(d.reach(letter)) < len(cells) {
		return "is in more than one piece"
	}
	isOther := func(c engine.Cell) bool { return d.letter(c) != letter }
	for _, c := range cells {
		switch links := len(slices.DeleteFunc(neighbours(c), isOther)); {
		case links > 2:
			return fmt.Sprintf("forks or touches itself at row %d, column %d", c.Row+1, c.Col+1)
		case links == 2 && d.at(c) == letter:
			return fmt.Sprintf("runs on through its letter at row %d, column %d", c.Row+1, c.Col+1)
		}
	}
	return ""
}

func neighbours(c engine.Cell) []engine.Cell {
	return []engine.Cell{
		{Row: c.Row - 1, Col: c.Col}, {Row: c.Row + 1, Col: c.Col},
		{Row: c.Row, Col: c.Col - 1}, {Row: c.Row, Col: c.Col + 1},
	}
}

// anyDistance is a number of steps that never runs out, like any below 0.
const anyDistance = -1

// flood returns the first cells, and the open ones that so many steps across and down lead to.
func flood(edge []engine.Cell, steps int, isOpen func(engine.Cell) bool) map[engine.Cell]bool {
	reached := map[engine.Cell]bool{}
	for _, c := range edge {
		reached[c] = true
	}
	for ; len(edge) > 0 && steps != 0; steps-- {
		var next []engine.Cell
		for _, c := range edge {
			for _, n := range neighbours(c) {
				if isOpen(n) && !reached[n] {
					reached[n], next = true, append(next, n)
				}
			}
		}
		edge = next
	}
	return reached
}
