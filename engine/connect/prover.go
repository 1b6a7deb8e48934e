package connect

import (
	"context"
	"sync"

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

	// Twins pass each other what they learn.
	twin *prover
	seed uint64
	mu   sync.Mutex
	mail []sat.Lesson
}

// newProvers returns one prover, or twins.
func newProvers(g *grid, twins bool) []*prover {
	first := &prover{grid: g}
	if !twins {
		return []*prover{first}
	}
	first.twin = &prover{grid: g, twin: first, seed: 1}
	return []*prover{first, first.twin}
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
	if p.twin != nil {
		p.exchange()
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
	p.formula = newFormula(ctx, p.grid, anyPairs)
	if p.formula == nil {
		return false
	}
	var out []sat.Lit
	for _, joined := range p.formula.joined {
		out = append(out, joined.Not())
	}
	p.leftOut, p.toBeat = p.formula.Count(out), -1
	if p.twin != nil {
		p.formula.Vary(p.seed)
	}
	return true
}

// exchange is sound although a twin may have been asked for more pairs: that
// was after the record had risen, so no routing that beats it is lost.
func (p *prover) exchange() {
	p.twin.mu.Lock()
	p.twin.mail = append(p.twin.mail, p.formula.Teach()...)
	p.twin.mu.Unlock()

	p.mu.Lock()
	mail := p.mail
	p.mail = nil
	p.mu.Unlock()
	p.formula.Learn(mail)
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
		f.formula = newFormula(ctx, f.grid, allCells)
		if f.formula == nil {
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
