package connect

import (
	"context"
	"math"

	"github.com/gridbot/gridbot/engine/connect/internal/sat"
)

// The sides of the boards that Generate makes.
const (
	MinGeneratedSide = 4
	MaxGeneratedSide = 20
)

// Generate makes a board that has exactly one solution, and returns that
// solution. It fills the board, as in a magazine. The same arguments give the
// same board in every release.
//
// The number of pairs must be at least the shorter side, and at most MaxPairs
// and a quarter of the cells.
func Generate(ctx context.Context, seed uint64, width, height, pairs int) (Solution, error) {
	t, err := newTiling(seed, width, height, pairs)
	if err != nil {
		return Solution{}, err
	}
	for ; ctx.Err() == nil; t.mix(laterStirs) {
		if s := t.solution(); isOnly(ctx, s) {
			return s, nil
		}
	}
	return Solution{}, ctx.Err()
}

// Plant is [Generate] without its promise: the solution fills the board, but
// there may be others. In return it takes only moments at any size.
func Plant(seed uint64, width, height, pairs int) (Solution, error) {
	t, err := newTiling(seed, width, height, pairs)
	if err != nil {
		return Solution{}, err
	}
	return t.solution(), nil
}

// isOnly reports whether a solution that fills its board is the only one.
// The formula loses no rival: a shorter one has a taut form, and one as long
// that is not taut could be made shorter.
func isOnly(ctx context.Context, s Solution) bool {
	g := newGrid(s.Board)
	f := newFormula(ctx, g, down)
	if f == nil {
		return false
	}
	f.Add(f.missing[1].Not())
	var differs []sat.Lit
	for p, line := range s.Lines {
		for _, c := range line.Cells {
			differs = append(differs, f.colours[g.index(c)][p].Not())
		}
	}
	f.Add(differs...)
	return f.Solve(ctx, math.MaxInt64) == sat.Unsatisfiable
}
