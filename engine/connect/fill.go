package connect

import (
	"context"
	"errors"
	"math"
	"math/bits"
	"slices"

	"github.com/gridbot/gridbot/engine/connect/internal/sat"
)

// ErrNoFill means that [Fill] has proven that no solution fills the board.
var ErrNoFill = errors.New("connect: no solution fills the board")

// Fill joins every pair so that every cell is used and no line runs alongside itself, as in Flow.
// It searches on one core. Its error is [ErrNoFill], or that of the context.
func Fill(ctx context.Context, board Board) (Solution, error) {
	g := newGrid(board)
	paths, settled := fill(ctx, g, math.MaxInt)
	switch {
	case !settled:
		return Solution{}, ctx.Err()
	case paths == nil:
		return Solution{}, ErrNoFill
	}
	return g.solution(paths, true), nil
}

// fillTurns bounds the search of [Solve] for a full board, so that it costs a large, empty one little.
const fillTurns = 100

// fill returns a routing that fills the board, or nil. That is settled unless the context or the turns ran out.
func fill(ctx context.Context, g *grid, turns int) (paths routing, settled bool) {
	if ctx.Err() != nil {
		return nil, false
	}
	paths, settled = sweepCorners(g)
	if settled {
		return paths, true
	}
	return (&filler{grid: g}).fill(ctx, turns)
}

// A filler asks the SAT solver to join every pair and use every cell. Unlike
// a sweep it learns from its failures, which large boards need.
type filler struct {
	*grid
	formula *formula
}

// fill forbids loops and touching lines only as they turn up, since the rule of bends leaves few.
func (f *filler) fill(ctx context.Context, turns int) (paths routing, settled bool) {
	if !f.prepare(ctx) {
		return nil, false
	}
	for ; turns > 0 && ctx.Err() == nil; turns-- {
		switch f.formula.Solve(ctx, effortPerTurn) {
		case sat.Unsatisfiable:
			return nil, true
		case sat.Unknown:
			continue
		case sat.Satisfiable:
		}
		paths = f.formula.routing()
		flaws := f.flaws(paths)
		if len(flaws) == 0 {
			return paths, true
		}
		for _, flaw := range flaws {
			f.forbid(flaw)
		}
	}
	return nil, false
}

// prepare gives each cell the number of its pair in binary, which keeps the formula small however many pairs there are.
func (f *filler) prepare(ctx context.Context) bool {
	f.formula = newFormula(ctx, f.grid, allCells)
	if f.formula == nil {
		return false
	}
	numbers := make([][]sat.Lit, bits.Len(uint(max(1, len(f.ends))-1))) // by bit and cell
	for bit := range numbers {
		numbers[bit] = f.digits(bit)
	}
	// A line that comes beside its letter must end there.
	for p, ends := range f.ends {
		for _, end := range ends {
			for d, step := range f.steps {
				clause := []sat.Lit{f.formula.links[end][d], sat.True.Is(f.holds[end+step] == border)}
				for bit, digits := range numbers {
					clause = append(clause, digits[end+step].Is(p>>bit&1 == 0))
				}
				f.formula.Add(clause...)
			}
		}
	}
	return true
}

// digits returns one bit of each cell's number, which linked cells share.
func (f *filler) digits(bit int) []sat.Lit {
	digits := make([]sat.Lit, len(f.holds))
	for _, at := range f.inside {
		digits[at] = sat.True.Is(f.holds[at]>>bit&1 == 1)
		if f.holds[at] == vacant {
			digits[at] = f.formula.NewLit()
		}
		for _, d := range []int{left, up} {
			link, there := f.formula.links[at][d], digits[at+f.steps[d]]
			f.formula.Add(link.Not(), digits[at].Not(), there)
			f.formula.Add(link.Not(), digits[at], there.Not())
		}
	}
	return digits
}

// flaws returns the last model's loops, and the stretches of its lines that come back alongside themselves.
func (f *filler) flaws(paths routing) (flaws [][]int) {
	covered := make([]bool, len(f.holds))
	for _, path := range paths {
		for i, at := range path {
			covered[at] = true
			for _, step := range f.steps {
				if earlier := slices.Index(path[:max(0, i-1)], at+step); earlier >= 0 {
					flaws = append(flaws, path[earlier:i+1])
				}
			}
		}
	}
	for _, from := range f.inside {
		if covered[from] {
			continue
		}
		loop := f.formula.follow(from)
		for _, at := range loop {
			covered[at] = true
		}
		flaws = append(flaws, loop)
	}
	return flaws
}

func (f *filler) forbid(path []int) {
	var broken []sat.Lit
	for i, at := range path[1:] {
		broken = append(broken, f.formula.links[at][slices.Index(f.steps[:], path[i]-at)].Not())
	}
	f.formula.Add(broken...)
}
