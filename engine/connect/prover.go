package connect

import (
	"context"

	"github.com/gridbot/gridbot/engine/connect/internal/sat"
)

const effortPerTurn = 1_000_000

// A prover asks the SAT solver for one pair more than the record has, until
// that is refuted.
type prover struct {
	grid    *grid
	formula *formula
	leftOut []sat.Lit // element n holds if n pairs or more are left out
	toBeat  int
}

func (p *prover) work(ctx context.Context, best *record) bool {
	if p.formula == nil && !p.prepare(ctx) {
		return true
	}
	f := p.formula
	if joined := best.joined(); joined > p.toBeat {
		p.toBeat = joined
		f.Add(p.leftOut[len(f.ends)-joined].Not())
	}
	switch f.Solve(ctx, effortPerTurn) {
	case sat.Satisfiable:
		best.offer(f.routing())
	case sat.Unsatisfiable:
		best.prove()
	case sat.Unknown:
	}
	return true
}

func (p *prover) prepare(ctx context.Context) bool {
	if p.formula = newFormula(ctx, p.grid, anyPairs); p.formula == nil {
		return false
	}
	var out []sat.Lit
	for _, joined := range p.formula.joined {
		out = append(out, joined.Not())
	}
	p.leftOut, p.toBeat = p.formula.Count(out), -1
	return true
}

// A filler tries to join every pair and use every cell. Published puzzles are
// made that way, and most other boards refute it at once.
type filler struct {
	grid    *grid
	formula *formula
	turns   int
}

// fillerTurns bounds the bet, so that it costs a large, empty board little.
const fillerTurns = 20

func (f *filler) work(ctx context.Context, best *record) bool {
	if f.formula == nil {
		if f.formula = newFormula(ctx, f.grid, allCells); f.formula == nil {
			return false
		}
	}
	result := f.formula.Solve(ctx, 3*effortPerTurn)
	if result == sat.Satisfiable {
		best.offer(f.formula.routing())
	}
	f.turns++
	return result == sat.Unknown && f.turns < fillerTurns
}
