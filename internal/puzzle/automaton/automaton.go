// Package automaton holds the file formats and the tasks of the one-dimensional automaton that /classify runs.
package automaton

import (
	"context"
	"math/rand/v2"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// Puzzle returns the puzzle with its tasks.
func Puzzle() task.Puzzle {
	return task.Puzzle{
		Name: "classify", Title: "Automaton", Forward: forward, Inverse: inverse, Golf: golf, Logic: logic,
	}
}

// randomRow draws a row of this width with both ends filled.
func randomRow(random *rand.Rand, width int) engine.Row {
	filled := make([]bool, width)
	var bits uint64
	for i := range filled {
		if i%64 == 0 {
			bits = random.Uint64()
		}
		filled[i] = bits>>(i%64)&1 == 1 || i == 0 || i == width-1
	}
	return engine.NewRow(filled)
}

func classify(row engine.Row, lines int) engine.Result {
	result, _ := engine.Game{Lines: lines}.Classify(context.Background(), row) // Tasks stay within the limits.
	return result
}

// lineOf returns line n of a row.
func lineOf(row engine.Row, n int) engine.Line {
	line := row.Line()
	for range n - 1 {
		line = engine.Rule{}.Next(line)
	}
	return line
}

// readAnswerRow reads an answer that is one row.
func readAnswerRow(answer []byte, maxWidth int) (engine.Row, error) {
	rows, _, err := RowsFromOption(string(answer))
	switch {
	case err != nil:
		return engine.Row{}, err
	case len(rows) != 1:
		return engine.Row{}, mistake.New("the answer is one row, with dots for its blank cells, but this is %d rows",
			len(rows))
	case rows[0].Width() > maxWidth:
		return engine.Row{}, mistake.New("the answer may have at most %d cells, not %d", maxWidth, rows[0].Width())
	}
	return rows[0], nil
}
