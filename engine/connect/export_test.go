package connect

import (
	"context"
	"math"
	"strconv"
)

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

// FillBySAT is Fill with no sweep.
func FillBySAT(ctx context.Context, board Board) (s Solution, filled bool) {
	g := newGrid(board)
	paths, _ := (&filler{grid: g}).fill(ctx, math.MaxInt)
	return g.solution(paths, true), paths != nil
}

// FillBySweep is Fill with one sweep that never gives up.
func FillBySweep(board Board, corner int) (s Solution, filled bool) {
	g := newGrid(board)
	sweep := newSweep(g, corner)
	sweep.budget = math.MaxInt32
	if !sweep.visit(0) {
		return s, false
	}
	return g.solution(sweep.routing(), true), true
}

// PlantLarge is Plant past its limits, with numbers for labels.
func PlantLarge(seed uint64, width, height, pairs int) (Board, error) {
	places := map[string][2]Cell{}
	for p, pair := range tile(seed, width, height, pairs).solution().Board.pairs {
		places[strconv.Itoa(p+1)] = pair.Ends
	}
	return NewLabelledBoard(width, height, places)
}
