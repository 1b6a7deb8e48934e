package connect

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/gridbot/gridbot/engine/connect/internal/sat"
	"github.com/gridbot/gridbot/internal/guard"
)

// Options adjust a search. The zero value is ready to use.
type Options struct {
	// Cores is the most goroutines that search at once. Zero means two, if
	// there are two. With one, a finished search always gives the same lines.
	Cores int

	// Progress, if set, is told of each solution that is the best so far. Calls
	// never overlap, and hold up the search.
	Progress func(Solution)
}

// Solve joins as many pairs as possible. That can take very long on a large,
// crowded board, so give it a deadline: when ctx ends, it returns the best
// solution so far, which is not Proven.
func Solve(ctx context.Context, board Board, options Options) Solution {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	g := newGrid(board)
	best := &bestRouting{grid: g, paths: make(routing, len(g.ends)), progress: options.Progress, stop: stop}
	router := newRouter(g)
	best.walledIn = router.walledIn()
	best.offer(router.paths)
	// Published puzzles are made to be filled, and most other boards refute that at once.
	if paths, _ := fill(ctx, g, fillTurns); paths != nil {
		return best.finish(paths)
	}

	cores := min(2, runtime.GOMAXPROCS(0))
	if options.Cores > 0 {
		cores = min(cores, options.Cores)
	}
	waiting := make(chan worker, cores+1)
	waiting <- router
	for _, p := range newProvers(g, cores) {
		waiting <- p
	}
	takeTurns := func() {
		defer stop()
		for ctx.Err() == nil {
			w := <-waiting
			w.work(ctx, best)
			waiting <- w
		}
	}
	var second errgroup.Group
	if cores > 1 && len(waiting) > 1 {
		second.Go(guard.Func(func() error { takeTurns(); return nil }))
	}
	takeTurns()
	if err := second.Wait(); err != nil {
		panic(err) // On this goroutine the caller can recover it.
	}
	return best.solution()
}

// A worker is one way to search. Workers take turns on the cores.
type worker interface {
	// work takes a turn, measured in steps and never by the clock.
	work(ctx context.Context, best *bestRouting)
}

// A bestRouting is the best routing that any worker has found.
type bestRouting struct {
	grid     *grid
	progress func(Solution)
	stop     func()
	walledIn int // the pairs that letters alone keep apart

	mu     sync.Mutex
	paths  routing
	proven bool
}

func (b *bestRouting) joined() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.paths.joined()
}

// offer keeps a routing if it joins more pairs than any before.
func (b *bestRouting) offer(paths routing) {
	b.mu.Lock()
	defer b.mu.Unlock()
	better := paths.joined() > b.paths.joined()
	if better {
		b.paths = slices.Clone(paths)
	}
	if b.paths.joined() == len(b.paths)-b.walledIn {
		b.proven = true
		b.stop()
	}
	if better && b.progress != nil {
		b.progress(b.solution())
	}
}

// finish returns a routing that fills the board, and so needs no tightening.
func (b *bestRouting) finish(paths routing) Solution {
	s := b.grid.solution(paths, true)
	if b.progress != nil {
		b.progress(s)
	}
	return s
}

// prove ends the search: no routing is better.
func (b *bestRouting) prove() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.proven = true
	b.stop()
}

func (b *bestRouting) solution() Solution {
	return b.grid.solution(tighten(b.grid, b.paths), b.proven)
}

const effortPerTurn = 1_000_000

// A prover asks the SAT solver for one pair more than the best routing has, until
// that is refuted.
type prover struct {
	grid    *grid
	formula *formula
	leftOut []sat.Lit // element n holds if n pairs or more are left out
	toBeat  int

	// Twins pass each other what they learn.
	twin     *prover
	seed     uint64
	mu       sync.Mutex
	received []sat.Lesson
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

func (p *prover) work(ctx context.Context, best *bestRouting) {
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
// was after the best routing had improved, so no better one is lost.
func (p *prover) exchange() {
	p.twin.mu.Lock()
	p.twin.received = append(p.twin.received, p.formula.Teach()...)
	p.twin.mu.Unlock()

	p.mu.Lock()
	received := p.received
	p.received = nil
	p.mu.Unlock()
	p.formula.Learn(received)
}
