package connect

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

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
	best := &record{grid: g, paths: make(routing, len(g.ends)), progress: options.Progress, stop: stop}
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
	work(ctx context.Context, best *record)
}

// A record is the best routing that any worker has found.
type record struct {
	grid     *grid
	progress func(Solution)
	stop     func()
	walledIn int // the pairs that letters alone keep apart

	mu     sync.Mutex
	paths  routing
	proven bool
}

func (r *record) joined() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.paths.joined()
}

// offer keeps a routing if it joins more pairs than any before.
func (r *record) offer(paths routing) {
	r.mu.Lock()
	defer r.mu.Unlock()
	better := paths.joined() > r.paths.joined()
	if better {
		r.paths = slices.Clone(paths)
	}
	if r.paths.joined() == len(r.paths)-r.walledIn {
		r.proven = true
		r.stop()
	}
	if better && r.progress != nil {
		r.progress(r.solution())
	}
}

// finish returns a routing that fills the board, and so needs no tightening.
func (r *record) finish(paths routing) Solution {
	s := r.grid.solution(paths, true)
	if r.progress != nil {
		r.progress(s)
	}
	return s
}

// prove ends the search: no routing beats the record.
func (r *record) prove() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.proven = true
	r.stop()
}

func (r *record) solution() Solution {
	return r.grid.solution(tighten(r.grid, r.paths), r.proven)
}
