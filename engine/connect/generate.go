package connect

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gridbot/gridbot/engine/connect/internal/sat"
)

// The sides of the boards that Generate makes.
const (
	MinGeneratedSide = 4
	MaxGeneratedSide = 20
)

// Generate makes a board that has exactly one solution, and returns that
// solution. It fills the board, as in a magazine. The same arguments give the
// same board in every release.
//
// The number of pairs must be at least the shorter side, and at most MaxPairs
// and a quarter of the cells.
func Generate(ctx context.Context, seed uint64, width, height, pairs int) (Solution, error) {
	if min(width, height) < MinGeneratedSide || max(width, height) > MaxGeneratedSide {
		return Solution{}, fmt.Errorf("connect: a generated board's sides must be %d to %d cells", MinGeneratedSide, MaxGeneratedSide)
	}
	if least, most := min(width, height), min(MaxPairs, width*height/4); pairs < least || pairs > most {
		return Solution{}, fmt.Errorf("connect: a generated board of %d×%d takes %d to %d pairs", width, height, least, most)
	}
	t := newTiling(width, height, rand.New(rand.NewPCG(seed, 0)))
	for stirs := firstStirs; ctx.Err() == nil; stirs = laterStirs {
		for range stirs * width * height {
			t.stir(pairs)
		}
		if len(t.paths) < pairs {
			continue
		}
		if s := t.solution(); isOnly(ctx, s) {
			return s, nil
		}
	}
	return Solution{}, ctx.Err()
}

// isOnly reports whether a solution that fills its board is the only one.
// The formula loses no rival: a shorter one has a taut form, and one as long
// that is not taut could be made shorter.
func isOnly(ctx context.Context, s Solution) bool {
	g := newGrid(s.Board)
	f := newFormula(ctx, g, down)
	if f == nil {
		return false
	}
	f.Add(f.missing[1].Not())
	var differs []sat.Lit
	for p, line := range s.Lines {
		for _, c := range line.Cells {
			differs = append(differs, f.colours[g.index(c)][p].Not())
		}
	}
	f.Add(differs...)
	return f.Solve(ctx, math.MaxInt64) == sat.Unsatisfiable
}

const (
	firstStirs   = 60 // per cell, to lose all trace of the stripes
	laterStirs   = 10 // per cell, after a board with several solutions
	shortestLine = 3  // cells, so that no pair is joined from the start
)

// A tiling covers a blank board with paths, none of which runs alongside itself.
type tiling struct {
	*grid  // holds says whose path is on each cell
	random *rand.Rand
	paths  [][]int
}

// newTiling starts with stripes along the longer side.
func newTiling(width, height int, random *rand.Rand) *tiling {
	t := &tiling{grid: newGrid(Board{width: width, height: height}), random: random}
	t.paths = make([][]int, min(width, height))
	for _, at := range t.inside {
		p := t.cell(at).Row
		if width < height {
			p = t.cell(at).Col
		}
		t.give(p, at)
	}
	return t
}

func (t *tiling) give(p int, cells ...int) {
	t.paths[p] = append(t.paths[p], cells...)
	for _, at := range cells {
		t.holds[at] = int8(p)
	}
}

// stir makes one random change: it splits a path if there are too few, or
// lets a path's end take over the tail of a neighbour.
func (t *tiling) stir(pairs int) {
	p := t.pick(t.random.IntN(len(t.paths)))
	if path := t.paths[p]; len(t.paths) < pairs && len(path) >= 2*shortestLine {
		t.paths = append(t.paths, nil)
		t.paths[p] = path[:len(path)/2]
		t.give(len(t.paths)-1, path[len(path)/2:]...)
		return
	}
	end := t.paths[p][len(t.paths[p])-1]
	next := end + t.steps[t.random.IntN(4)]
	if t.holds[next] == border || int(t.holds[next]) == p {
		return
	}
	q := t.pick(int(t.holds[next]))
	cut := slices.Index(t.paths[q], next)
	if cut < shortestLine {
		return
	}
	tail := t.paths[q][cut:]
	for _, at := range tail {
		for _, step := range t.steps {
			if int(t.holds[at+step]) == p && (at != next || at+step != end) {
				return
			}
		}
	}
	t.paths[q] = t.paths[q][:cut]
	t.give(p, tail...)
}

// pick turns a path round half the time, so that either end can be its last.
func (t *tiling) pick(p int) int {
	if t.random.IntN(2) == 0 {
		slices.Reverse(t.paths[p])
	}
	return p
}

// solution letters the paths in the reading order of their first ends.
func (t *tiling) solution() Solution {
	paths := make(routing, len(t.paths))
	for p, path := range t.paths {
		if paths[p] = slices.Clone(path); path[0] > path[len(path)-1] {
			slices.Reverse(paths[p])
		}
	}
	slices.SortFunc(paths, func(a, b []int) int { return a[0] - b[0] })
	board := t.board
	for p, path := range paths {
		board.pairs = append(board.pairs, Pair{'A' + rune(p), [2]Cell{t.cell(path[0]), t.cell(path[len(path)-1])}})
	}
	return newGrid(board).solution(paths, true)
}
