package task

import (
	"context"
	"math/rand/v2"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/notation"
)

func automatonTasks() generators {
	return generators{Forward: automatonForward, Inverse: automatonInverse, Golf: automatonGolf}
}

// automatonRow draws a row of this width with both ends filled.
func automatonRow(random *rand.Rand, width int) automaton.Row {
	filled := make([]bool, width)
	var bits uint64
	for i := range filled {
		if i%64 == 0 {
			bits = random.Uint64()
		}
		filled[i] = bits>>(i%64)&1 == 1 || i == 0 || i == width-1
	}
	return automaton.NewRow(filled)
}

func automatonRun(row automaton.Row, lines int) automaton.Result {
	result, _ := automaton.Game{Lines: lines}.Classify(context.Background(), row) // Tasks stay within the limits.
	return result
}

// automatonLine returns line n of a row.
func automatonLine(row automaton.Row, n int) automaton.Line {
	line := row.Line()
	for range n - 1 {
		line = automaton.Rule{}.Next(line)
	}
	return line
}

// automatonAnswer reads an answer that is one row.
func automatonAnswer(answer []byte, maxWidth int) (automaton.Row, error) {
	rows, _, err := notation.RowsFromOption(string(answer))
	switch {
	case err != nil:
		return automaton.Row{}, err
	case len(rows) != 1:
		return automaton.Row{}, mistake.New("the answer is one row, with dots for its blank cells, but this is %d rows", len(rows))
	case rows[0].Width() > maxWidth:
		return automaton.Row{}, mistake.New("the answer may have at most %d cells, not %d", maxWidth, rows[0].Width())
	}
	return rows[0], nil
}
