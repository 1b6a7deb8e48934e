package connect

import (
	"context"
	"slices"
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

// These bound a prover's memory. A variable for a cell's colour takes nearly 2 KiB with its clauses,
// and every two pairs have clauses of their own.
const (
	maxColours     = 50_000
	maxProverPairs = 99
)

// newProvers returns a prover for each of one or two cores, unless the board is too large.
func newProvers(g *grid, cores int) []*prover {
	colours := (len(g.inside) - 2*len(g.ends)) * len(g.ends)
	first := &prover{grid: g}
	switch {
	case colours > maxColours, len(g.ends) > maxProverPairs:
		return nil
	case cores == 1:
		return []*prover{first}
	}
	first.twin = &prover{grid: g, twin: first, seed: 1}
	return []*prover{first, first.twin}
}

func (p *prover) work(ctx context.Context, best *record) {
	if p.formula == nil && !p.prepare(ctx) {
		return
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
}

func (p *prover) prepare(ctx context.Context) bool {
	p.formula = newFormula(ctx, p.grid, anyPairs)
	if p.formula == nil {
		return false
	}
	// The counter learns about sums of neighbours in this list, and pairs equally far apart fare alike.
	var out []sat.Lit
	for _, i := range byDistance(p.grid.board.pairs) {
		out = append(out, p.formula.joined[i].Not())
	}
	p.leftOut, p.toBeat = p.formula.Count(out), -1
	if p.twin != nil {
		p.formula.Vary(p.seed)
	}
	return true
}

// byDistance numbers the pairs, those with the nearest ends first.
func byDistance(pairs []Pair) []int {
	var order, distances []int
	for i, pair := range pairs {
		a, b := pair.Ends[0], pair.Ends[1]
		order, distances = append(order, i), append(distances, abs(a.Row-b.Row)+abs(a.Col-b.Col))
	}
	slices.SortStableFunc(order, func(i, j int) int { return distances[i] - distances[j] })
	return order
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
