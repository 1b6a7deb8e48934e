package connect

import (
	"context"
	"errors"
	"math"
	"math/bits"
	"slices"

	"github.com/gridbot/gridbot/engine/connect/internal/sat"
)

// ErrNoFill is the proof by [Fill] that a board has no such solution.
var ErrNoFill = errors.New("connect: no solution fills the board")

// Fill joins every pair so that every cell is used and no line runs alongside itself, as in Flow.
// It searches on one core. Its error is [ErrNoFill], or that of the context.
func Fill(ctx context.Context, board Board) (Solution, error) {
	if ctx.Err() != nil {
		return Solution{}, ctx.Err()
	}
	g := newGrid(board)
	paths, settled := sweepCorners(g)
	if !settled {
		paths, settled = (&filler{grid: g}).fill(ctx)
	}
	switch {
	case !settled:
		return Solution{}, ctx.Err()
	case paths == nil:
		return Solution{}, ErrNoFill
	}
	return g.solution(paths, true), nil
}

// A filler asks the SAT solver to join every pair and use every cell. Unlike
// a sweep it learns from its failures, which large boards need.
type filler struct {
	*grid
	formula *formula
	turns   int
}

// fillerTurns bounds the bet, so that it costs a large, empty board little.
const fillerTurns = 20

// work settles for lines that touch themselves or leave loops, since they too join every pair.
func (f *filler) work(ctx context.Context, best *record) bool {
	if f.formula == nil && !f.prepare(ctx) {
		return false
	}
	result := f.formula.Solve(ctx, 3*effortPerTurn)
	if result == sat.Satisfiable {
		best.offer(f.formula.routing())
	}
	f.turns++
	return result == sat.Unknown && f.turns < fillerTurns
}

// fill returns a routing that fills the board, or nil. Only the end of the context leaves that unsettled.
func (f *filler) fill(ctx context.Context) (paths routing, settled bool) {
	if !f.prepare(ctx) {
		return nil, false
	}
	for {
		result := f.formula.Solve(ctx, math.MaxInt64)
		if result != sat.Satisfiable {
			return nil, result == sat.Unsatisfiable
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
}

// prepare gives each cell the number of its pair in binary, which keeps the formula small however many pairs there are.
func (f *filler) prepare(ctx context.Context) bool {
	f.formula = newFormula(ctx, f.grid, allCells)
	if f.formula == nil {
		return false
	}
	digits := make([]sat.Lit, len(f.holds))
	for bit := range bits.Len(uint(max(1, len(f.ends)) - 1)) {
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
	}
	return true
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
