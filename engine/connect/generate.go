package connect

import (
	"context"
	"math"
	"slices"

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
	if hasEasyRival(g, s) {
		return false
	}
	f := newFormula(ctx, g, allPairs)
	if f == nil {
		return false
	}
	var differs []sat.Lit
	for p, line := range s.Lines {
		for _, c := range line.Cells {
			differs = append(differs, f.colours[g.index(c)][p].Not())
		}
	}
	f.Add(differs...)
	return f.Solve(ctx, math.MaxInt64) == sat.Unsatisfiable
}

// hasEasyRival lets the router shake a solution. It finds most rivals far
// sooner than the formula can even be stated.
func hasEasyRival(g *grid, s Solution) bool {
	planted := make(routing, len(s.Lines))
	for p, line := range s.Lines {
		for _, c := range line.Cells {
			planted[p] = append(planted[p], g.index(c))
		}
	}
	r := newRouter(g)
	r.restore(planted)
	for range len(g.inside) * len(g.inside) / 100 {
		r.move()
		if r.paths.joined() == len(planted) && !slices.EqualFunc(r.paths, planted, slices.Equal) {
			return true
		}
	}
	return false
}
