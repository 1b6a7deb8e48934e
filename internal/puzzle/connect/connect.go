// Package connect holds the file formats and the tasks of connect-the-letters.
package connect

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"unicode"

	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/render"
)

// Puzzle returns the puzzle with its tasks.
func Puzzle() task.Puzzle {
	return task.Puzzle{
		Name: "connect", Title: "Connect the letters", Syntax: syntax(), FromFile: given, Labels: labels,
		Forward: forward, Inverse: inverse, Golf: golf,
	}
}

const forwardTitle, inverseTitle, golfTitle = "Join the letters", "Lost partners", "The scenic route"

func labels(task.Level) map[task.Kind]task.Label {
	return map[task.Kind]task.Label{
		task.Forward: {Title: forwardTitle},
		task.Inverse: {Title: inverseTitle},
		task.Golf:    {Title: golfTitle, Unit: "cell", HigherWins: true},
	}
}

// forward asks for the lines. Up to medium, there is only one way to draw them.
func forward(random *rand.Rand, level task.Level) task.Task {
	side, pairs := task.ByLevel(level, 6, 8, 20), task.ByLevel(level, 6, 8, 22)
	var answer engine.Solution
	rule := "There is only one way, and it fills the board."
	if level == task.Hard {
		answer, rule = plant(random, side, pairs), "Lines need not fill the board."
	} else {
		answer = withBends(func() (engine.Solution, error) {
			return engine.Generate(context.Background(), random.Uint64(), side, side, pairs)
		})
	}
	q := question{
		sketch: render.ConnectSketch{
			Title: forwardTitle, Detail: "Join each pair. Lines never cross.", Rows: answer.Board.Rows(),
		},
		fault: func(d drawing, letter rune) string {
			if !d.joins(letter) {
				return "is not joined"
			}
			return ""
		},
	}
	return q.task(level, answer.Rows(),
		"Join each pair of letters. Lines never cross, and they fill the board.",
		"Join each pair of equal letters by a line that runs across and down through empty cells. "+
			"No two lines may share a cell. "+rule,
		answerForm("`A.B/.../.AB`", "AaB/.ab/.AB"))
}

// inverse gives one end and the length of each line, and asks for the rest.
func inverse(random *rand.Rand, level task.Level) task.Task {
	answer := plant(random, task.ByLevel(level, 5, 7, 10), task.ByLevel(level, 5, 8, 12))
	rows, lengths := answer.Rows(), map[rune]int{}
	var list []string
	for _, line := range answer.Lines {
		lost := line.Cells[random.IntN(2)*(len(line.Cells)-1)]
		drawing(rows).set(lost, unicode.ToLower(line.Letter))
		lengths[line.Letter] = len(line.Cells)
		list = append(list, fmt.Sprintf("%c %d", line.Letter, len(line.Cells)))
	}
	q := question{
		sketch: render.ConnectSketch{
			Title: inverseTitle, Detail: "Draw a line of that many cells from each letter.",
			Rows: eraseLines(rows), Lengths: lengths,
		},
		fault: func(d drawing, letter rune) string {
			if count := len(d.cells(letter)); count != lengths[letter] {
				return fmt.Sprintf("has %s, not %d", english.Count(count, "cell"), lengths[letter])
			}
			return d.flaw(letter)
		},
	}
	t := q.task(level, rows,
		"Draw a line of the given length from each letter. Lines fill the board, and none runs alongside itself.",
		"Each letter has lost its partner, and only the length of their line is known. "+
			"Draw a line from each letter, across and down, "+
			"with that many cells, the letter's own included. Together the lines fill the board. "+noTouchingRule+
			"\nLengths: "+strings.Join(list, ", ")+".",
		answerForm("`A../..B` with A 3 and B 3", "Abb/aaB"))
	t.Input += "\n" + strings.Join(list, "\n") + "\n"
	return t
}

const noTouchingRule = "A line may not run alongside itself: two of its cells share a side only where one follows " +
	"the other."

func answerForm(board, answer string) string {
	return "Answer with the whole board, row by row: in each cell the letter of its line, or `.` if it is empty. " +
		"For " + board + ", you could write `" + answer + "`."
}

func plant(random *rand.Rand, side, pairs int) engine.Solution {
	return withBends(func() (engine.Solution, error) { return engine.Plant(random.Uint64(), side, side, pairs) })
}

// withBends draws solutions until one has three bends for every two lines, so that nobody gets plain stripes.
func withBends(draw func() (engine.Solution, error)) engine.Solution {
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

// eraseLines removes the lines, and leaves the capitals.
func eraseLines(rows []string) []string {
	return slice.Map(rows, func(row string) string { return drawnCell().ReplaceAllString(row, " ") })
}

var (
	drawnCell = lazy.MustCompile(`[a-z]`)
	leadIn    = lazy.MustCompile(`(?i)^\s*(?:(?:the|my) )?(?:answer|solution|board)(?: is:?|:) ?\n?`)
	rowLabel  = lazy.MustCompile(`(?im)(?:^|[ /])((?:row )?\d+[:)])`)
)

// syntax keeps words such as "and", which in a drawing may be cells.
func syntax() task.Syntax {
	return task.Syntax{
		Strip: func(answer string) string {
			return task.WithoutLabels(leadIn().ReplaceAllString(answer, ""), rowLabel())
		},
		Word: task.Words(`.+`),
	}
}
