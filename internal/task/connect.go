package task

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/words"
	"github.com/gridbot/gridbot/render"
)

func connectTasks() generators {
	return generators{Forward: connectForward, Inverse: connectInverse, Golf: connectGolf}
}

// connectForward asks for the lines. Up to medium, there is only one way to draw them.
func connectForward(random *rand.Rand, level Level) Task {
	side, pairs := byLevel(level, 6, 8, 20), byLevel(level, 6, 8, 22)
	var answer connect.Solution
	rule := "There is only one way, and it fills the board."
	if level == Hard {
		answer, rule = connectPlanted(random, side, pairs), "Lines need not fill the board."
	} else {
		answer = connectWinding(func() (connect.Solution, error) {
			return connect.Generate(context.Background(), random.Uint64(), side, side, pairs)
		})
	}
	q := connectQuestion{
		sketch: render.ConnectSketch{Title: "Join the letters", Detail: "Join each pair. Lines never cross.", Rows: answer.Board.Rows()},
		fault: func(d connectDrawing, letter rune) string {
			if !d.joins(letter) {
				return "is not joined"
			}
			return ""
		},
	}
	return q.task(level, answer.Rows(),
		"Join each pair of equal letters by a line that runs across and down through empty cells. No two lines may share a cell. "+rule,
		connectAnswerForm("`A.B/.../.AB`", "AaB/.ab/.AB"))
}

// connectInverse gives one end and the length of each line, and asks for the rest.
func connectInverse(random *rand.Rand, level Level) Task {
	answer := connectPlanted(random, byLevel(level, 5, 7, 10), byLevel(level, 5, 8, 12))
	rows, lengths := answer.Rows(), map[rune]int{}
	var list []string
	for _, line := range answer.Lines {
		lost := line.Cells[random.IntN(2)*(len(line.Cells)-1)]
		row := rows[lost.Row]
		rows[lost.Row] = row[:lost.Col] + strings.ToLower(string(line.Letter)) + row[lost.Col+1:]
		lengths[line.Letter] = len(line.Cells)
		list = append(list, fmt.Sprintf("%c %d", line.Letter, len(line.Cells)))
	}
	q := connectQuestion{
		sketch: render.ConnectSketch{
			Title: "Lost partners", Detail: "Draw a line of that many cells from each letter.",
			Rows: connectErase(rows), Lengths: lengths,
		},
		fault: func(d connectDrawing, letter rune) string {
			if count := len(d.cells(letter)); count != lengths[letter] {
				return fmt.Sprintf("has %s, not %d", words.Count(count, "cell"), lengths[letter])
			}
			return d.flaw(letter)
		},
	}
	t := q.task(level, rows,
		"Each letter has lost its partner, and only the length of their line is known. Draw a line from each letter, across and down, "+
			"with that many cells, the letter's own included. Together the lines fill the board. "+connectNoTouching+
			"\nLengths: "+strings.Join(list, ", ")+".",
		connectAnswerForm("`A../..B` with A 3 and B 3", "Abb/aaB"))
	t.Input += "\n" + strings.Join(list, "\n") + "\n"
	return t
}

// connectGolf asks for the longest lines, where our solver draws the shortest.
func connectGolf(random *rand.Rand, level Level) Task {
	side := byLevel(level, 7, 10, 16)
	planted := connectPlanted(random, side, side)
	slices.SortStableFunc(planted.Lines, func(a, b connect.Line) int { return len(b.Cells) - len(a.Cells) })
	cells := bytes.Repeat([]byte(" "), side*side)
	for i, line := range planted.Lines[:byLevel(level, 2, 3, 5)] {
		for step, c := range line.Cells {
			if cells[c.Row*side+c.Col] = byte('a' + i); step == 0 || step == len(line.Cells)-1 {
				cells[c.Row*side+c.Col] = byte('A' + i)
			}
		}
	}
	var rows []string
	for row := range slices.Chunk(cells, side) {
		rows = append(rows, string(row))
	}
	q := connectQuestion{
		sketch: render.ConnectSketch{Title: "The scenic route", Detail: "Join each pair, and cover all the cells you can.", Rows: connectErase(rows)},
		fault:  connectDrawing.flaw,
		scored: true,
	}
	t := q.task(level, rows,
		"Join each pair of equal letters by a line that runs across and down, and make the lines as long as you can. "+
			"No two lines may share a cell. "+connectNoTouching+" You score a point for each cell covered, letters included.",
		connectAnswerForm("`A../.../A..`", "Aaa/..a/Aaa"))
	t.Unit, t.HigherWins = "cell", true
	return t
}

const connectNoTouching = "A line may not run alongside itself: two of its cells share a side only where one follows the other."

func connectAnswerForm(board, answer string) string {
	return "Answer with the whole board, row by row: in each cell the letter of its line, or `.` if it is empty. " +
		"For " + board + ", you could write `" + answer + "`."
}

func connectPlanted(random *rand.Rand, side, pairs int) connect.Solution {
	return connectWinding(func() (connect.Solution, error) { return connect.Plant(random.Uint64(), side, side, pairs) })
}

// connectWinding draws solutions until one has three bends for every two lines, so that nobody gets plain stripes.
func connectWinding(draw func() (connect.Solution, error)) connect.Solution {
	for {
		s, err := draw()
		if err != nil {
			panic(err) // The sizes are our own constants.
		}
		bends := 0
		for _, line := range s.Lines {
			for i, c := range line.Cells[2:] {
				if c.Row != line.Cells[i].Row && c.Col != line.Cells[i].Col {
					bends++
				}
			}
		}
		if 2*bends >= 3*len(s.Lines) {
			return s
		}
	}
}

// connectErase rubs out the lines, and leaves the capitals.
func connectErase(rows []string) []string {
	var erased []string
	for _, row := range rows {
		erased = append(erased, strings.Map(func(r rune) rune {
			if r >= 'a' {
				return ' '
			}
			return r
		}, row))
	}
	return erased
}
