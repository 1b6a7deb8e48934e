package connect

import (
	"context"
	"math"
	"strconv"

	"github.com/gridbot/gridbot/engine/connect/internal/sat"
)

// ProveAlone solves with no router.
func ProveAlone(ctx context.Context, board Board) Solution {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	g := newGrid(board)
	best := &bestRouting{grid: g, paths: make(routing, len(g.ends)), stop: stop}
	for p := (&prover{grid: g}); ctx.Err() == nil; {
		p.work(ctx, best)
	}
	return best.solution()
}

// TwinsAdmitTheBest lets twins take turns until one finds the optimum, and reports whether both, after all that
// they told each other, still admit a best routing that a third prover found alone.
func TwinsAdmitTheBest(ctx context.Context, board Board) (admit bool, lessons int) {
	g := newGrid(board)
	newBest := func() *bestRouting { return &bestRouting{grid: g, paths: make(routing, len(g.ends)), stop: func() {}} }
	alone, optimum := &prover{grid: g}, newBest()
	for !optimum.proven {
		alone.work(ctx, optimum)
	}
	twins, best := newProvers(g, 2), newBest()
	for turn := 0; turn < 2 || best.joined() < optimum.joined(); turn++ {
		if best.joined() == optimum.joined() { // Too soon to have exchanged anything.
			return true, 0
		}
		twins[turn%2].work(ctx, best)
		if best.proven && best.joined() < optimum.joined() {
			return false, lessons
		}
	}
	for _, twin := range twins {
		twin.exchange()
		lessons += len(twin.twin.received)
	}
	twins[0].exchange()
	for _, twin := range twins {
		for _, at := range g.inside {
			for d, link := range twin.formula.links[at] {
				twin.formula.Add(link.Is(alone.formula.Value(alone.formula.links[at][d])))
			}
		}
		if twin.formula.Solve(ctx, math.MaxInt64) != sat.Satisfiable {
			return false, lessons
		}
	}
	return true, lessons
}

// IsOnly is the generator's test of uniqueness.
func IsOnly(ctx context.Context, s Solution) bool { return isOnly(ctx, s) }

// FillBySAT is Fill with no sweep.
func FillBySAT(ctx context.Context, board Board) (s Solution, filled bool) {
	g := newGrid(board)
	paths, _ := newFiller(g).fill(ctx, math.MaxInt)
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
	return tile(seed, width, height, pairs).numbered()
}

// PlantWinding starts with short lines, which have no common direction, and joins them end to end into long ones.
func PlantWinding(seed uint64, width, height, pairs int) (Board, error) {
	t := tile(seed, width, height, max(pairs, width*height/12))
	for tries := 0; len(t.paths) > pairs; tries++ {
		if tries == 5000*len(t.inside) { // Some tilings jam.
			return PlantWinding(seed+1<<32, width, height, pairs)
		}
		t.stir()
		t.join()
	}
	t.mix(firstStirs)
	return t.numbered()
}

// join makes one path of a random one and its neighbour, if they meet end to end and nowhere else.
func (t *tiling) join() {
	p := t.pick(t.random.IntN(len(t.paths)))
	end := t.paths[p][len(t.paths[p])-1]
	next := end + t.steps[t.random.IntN(4)]
	q, last := int(t.holds[next]), len(t.paths)-1
	if q == border || q == p || t.paths[t.pick(q)][0] != next {
		return
	}
	for _, at := range t.paths[q] {
		for _, step := range t.steps {
			if int(t.holds[at+step]) == p && (at != next || at+step != end) {
				return
			}
		}
	}
	t.give(p, t.paths[q]...)
	if t.paths[q] = nil; q != last {
		t.give(q, t.paths[last]...)
	}
	t.paths = t.paths[:last]
}

func (t *tiling) numbered() (Board, error) {
	places := map[string][2]Cell{}
	for p, pair := range t.solution().Board.pairs {
		places[strconv.Itoa(p+1)] = pair.Ends
	}
	return NewLabelledBoard(t.board.width, t.board.height, places)
}

const MinGeneratedSide, MaxGeneratedSide = minGeneratedSide, maxGeneratedSide
