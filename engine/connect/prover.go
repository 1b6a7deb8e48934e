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
	sink    int
	formula *formula
	notFull bool // no routing joins all pairs and fills the board
	turns   int
}

func (p *prover) work(ctx context.Context, best *record) {
	if p.formula == nil {
		if p.formula = newFormula(ctx, p.grid, p.sink); p.formula == nil {
			return
		}
	}
	f := p.formula
	joined := best.joined()
	f.Add(f.missing[len(f.ends)-joined].Not())
	if p.turns++; !p.notFull && p.turns%4 != 0 {
		// Published boards are full, and assuming so makes them easy.
		result := f.Solve(ctx, effortPerTurn, f.full, f.missing[1].Not())
		if p.notFull = result == sat.Unsatisfiable; result == sat.Satisfiable {
			best.offer(f.routing())
		}
		return
	}
	switch f.Solve(ctx, effortPerTurn) {
	case sat.Satisfiable:
		best.offer(f.routing())
	case sat.Unsatisfiable:
		best.prove()
	case sat.Unknown:
	}
}
