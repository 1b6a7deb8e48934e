package solitaire

import (
	"math/rand/v2"
	"slices"
	"testing"

	engine "github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

func TestOneGameFitsTheSmudges(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 40 {
		clue := newSmudgedGame(random, task.Levels()[i%2]).clue
		// count tries every start that begins with these heaps.
		var count func(start engine.Position, tallest int) int
		count = func(start engine.Position, tallest int) (games int) {
			if len(start) < len(clue[0]) {
				for size := 1; size <= tallest; size++ {
					games += count(append(start, size), size)
				}
				return games
			}
			for step, heaps := range clue {
				if !slices.EqualFunc(heaps, after(start, step), func(shown, size int) bool { return shown == 0 || shown == size }) {
					return 0
				}
			}
			return 1
		}
		if games := count(nil, tallestKey+3); games != 1 {
			t.Errorf("%d games fit %v", games, clue)
		}
	}
}
