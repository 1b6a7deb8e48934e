package connect

import "context"

// ProveAlone solves with no router.
func ProveAlone(ctx context.Context, board Board) Solution {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	g := newGrid(board)
	best := &record{grid: g, paths: make(routing, len(g.ends)), stop: stop}
	for p := (&prover{grid: g}); ctx.Err() == nil; {
		p.work(ctx, best)
	}
	return best.solution()
}

// IsOnly is the generator's test of uniqueness.
func IsOnly(ctx context.Context, s Solution) bool { return isOnly(ctx, s) }
