package connect

import (
	"context"
	"errors"
	"math"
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
	return newFiller(g).fill(ctx, turns)
}

// A filler asks the SAT solver to join every pair and use every cell. Unlike
// a sweep it learns from its failures, which large boards need.
//
// Its only variables are the links, and its clauses only shape the lines. A tracer sees to where they lead.
type filler struct{ *formula }

func newFiller(g *grid) filler {
	f := filler{&formula{grid: g, Solver: sat.New(2 * len(g.inside))}}
	f.FalseFirst = true // This takes a fifth fewer steps on large boards.
	f.declare(allCells)
	mayBend := make([][4]bool, len(g.holds)) // by cell and direction: whether it can link that way and the next
	for a := range 4 {
		for at := range g.leadingToLetters(g.steps[a] + g.steps[(a+1)%4]) {
			mayBend[at][a] = true
		}
	}
	for _, at := range g.inside {
		if g.holds[at] == vacant {
			f.bends(at, mayBend[at])
		} else {
			f.degree(at)
		}
		// Like a sweep, the search does best if it starts in a corner.
		c := g.cell(at)
		f.Rank(f.links[at][right], c.Row+c.Col)
		f.Rank(f.links[at][down], c.Row+c.Col)
	}
	f.Obey(newTracer(f.formula))
	return f
}

// bends gives a vacant cell two links. If they make a bend, the cell diagonally inside it bends the same way,
// or is a letter that links to neither arm.
func (f filler) bends(at int, mayBend [4]bool) {
	links := f.links[at]
	for a := range 4 {
		b := (a + 1) % 4
		// The cell bends this way if it has both these links, and also if it has neither of the others.
		notA, notB, backA, backB := links[a].Not(), links[b].Not(), links[opposite(a)], links[opposite(b)]
		if !mayBend[a] {
			f.Add(notA, notB)
			f.Add(backA, backB)
			continue
		}
		if mayBend[b] { // Neither three links nor only one. Forbidding either bend says so already.
			f.Add(notA, notB, backA.Not())
			f.Add(backA, backB, links[a])
		}
		inner := at + f.steps[a] + f.steps[b]
		for _, d := range []int{a, b} {
			if f.holds[inner] == vacant {
				f.Add(notA, notB, f.links[inner][d])
			} else {
				f.Add(notA, notB, f.links[inner][opposite(d)].Not())
			}
		}
	}
}

// fill forbids loops only as they turn up, since the rule of bends leaves few.
func (f filler) fill(ctx context.Context, turns int) (paths routing, settled bool) {
	for ; turns > 0 && ctx.Err() == nil; turns-- {
		switch f.Solve(ctx, effortPerTurn) {
		case sat.Unsatisfiable:
			return nil, true
		case sat.Satisfiable:
			if paths = f.routing(); !f.forbidLoops(paths) {
				return paths, true
			}
		case sat.Unknown:
		}
	}
	return nil, false
}

// forbidLoops rules out each loop that the last model has beside its lines, and reports whether there was one.
func (f filler) forbidLoops(paths routing) (found bool) {
	covered := make([]bool, len(f.holds))
	for _, at := range slices.Concat(paths...) {
		covered[at] = true
	}
	for _, from := range f.inside {
		if covered[from] {
			continue
		}
		var broken []sat.Lit
		loop := f.follow(from)
		for i, at := range loop[1:] {
			covered[at] = true
			broken = append(broken, f.links[at][slices.Index(f.steps[:], loop[i]-at)].Not())
		}
		f.Add(broken...)
		found = true
	}
	return found
}
