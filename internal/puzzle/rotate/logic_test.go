package rotate

import (
	"math/rand/v2"
	"testing"

	engine "github.com/gridbot/gridbot/engine/rotate"
)

func TestOneDropTurnsBluesWinIntoReds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		r := newDropPuzzle(random, 6, 4)
		for column := range 6 {
			dropped, at := drop(r.Board, column)
			if at.Row < 5 && r.Board.At(engine.Cell{Row: at.Row + 1, Col: column}) == engine.Empty {
				t.Fatalf("a piece floats in\n%v", dropped)
			}
			if (engine.Solve(dropped, 4) == engine.Red) != (column == r.column) || engine.Solve(r.Board, 4) != engine.Blue {
				t.Fatalf("column %d is judged wrongly in\n%v", column, r.Board)
			}
		}
	}
}
