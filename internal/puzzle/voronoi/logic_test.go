package voronoi

import (
	"math/rand/v2"
	"slices"
	"testing"

	engine "github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

func TestOnlyTheRealDotsMakeTheCells(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 6 {
		f, fitting := newDotPuzzle(random, task.Levels()[i%2]), 0
		for choice := range 729 { // Three dots in each of six cells.
			var sites []engine.Point
			for cell := range f.Cells {
				sites, choice = append(sites, f.dots[cell*dotsPerCell+choice%dotsPerCell]), choice/dotsPerCell
			}
			made, _ := engine.New(f.Size, sites)
			if slices.Equal(outlinesOf(made), outlinesOf(f.Diagram)) {
				fitting++
			}
		}
		if fitting != 1 {
			t.Errorf("%d choices of %v make the cells", fitting, f.dots)
		}
	}
}
