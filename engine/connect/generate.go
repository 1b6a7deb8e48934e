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
	minGeneratedSide = 4
	maxGeneratedSide = 20
)

// Generate makes a board that has exactly one solution, and returns that
// solution. It fills the board, as in a magazine. The same arguments give the
// same board in every release.
//
// The number of pairs must be at least the shorter side, and at most MaxPairs
// and a quarter of the cells.
func Generate(ctx context.Context, seed uint64, width, height, pairs int) (Solution, error) {
	t, err := newTiling(seed, width, height, pairs)
	if err != nil {
		return Solution{}, err
	}
	for ; ctx.Err() == nil; t.mix(laterStirs) {
		if s := t.solution(); isOnly(ctx, s) {
			return s, nil
		}
	}
	return Solution{}, ctx.Err()
}

// Plant is [Generate] without the check for uniqueness: the solution fills the
// board, but there may be others. It is quick at any size.
func Plant(seed uint64, width, height, pairs int) (Solution, error) {
	t, err := newTiling(seed, width, height, pairs)
	if err != nil {
		return Solution{}, err
	}
	return t.solution(), nil
}

// isOnly reports whether a solution that fills its board is the only one.
// The formula misses no other solution: a shorter one has a taut form, and one as long
// that is not taut could be made shorter.
func isOnly(ctx context.Context, s Solution) bool {
	g := newGrid(s.Board)
	if hasEasyAlternative(g, s) {
		return false
	}
	f := newFormula(ctx, g, allPairs)
	if f == nil {
		return false
	}
	var differs []sat.Lit
	for p, line := range s.Lines {
		for _, c := range line.Cells {
			differs = append(differs, f.colours[g.index(c)][p].Not())
		}
	}
	f.Add(differs...)
	return f.Solve(ctx, math.MaxInt64) == sat.Unsatisfiable
}

// hasEasyAlternative lets the router vary a solution. It finds most alternatives
// in less time than it takes to build the formula.
func hasEasyAlternative(g *grid, s Solution) bool {
	planted := make(routing, len(s.Lines))
	for p, line := range s.Lines {
		for _, c := range line.Cells {
			planted[p] = append(planted[p], g.index(c))
		}
	}
	r := newRouter(g)
	r.restore(planted)
	for range len(g.inside) * len(g.inside) / 100 {
		r.move()
		if r.paths.joined() == len(planted) && !slices.EqualFunc(r.paths, planted, slices.Equal) {
			return true
		}
	}
	return false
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

func newTiling(seed uint64, width, height, pairs int) (*tiling, error) {
	short := min(width, height)
	if short < minGeneratedSide || max(width, height) > maxGeneratedSide {
		return nil, fmt.Errorf("connect: a generated board's sides must be %d to %d cells",
			minGeneratedSide, maxGeneratedSide)
	}
	if most := min(MaxPairs, width*height/4); pairs < short || pairs > most {
		return nil, fmt.Errorf("connect: a generated board of %d×%d takes %d to %d pairs", width, height, short, most)
	}
	return tile(seed, width, height, pairs), nil
}

// tile starts with stripes along the longer side, and mixes them.
func tile(seed uint64, width, height, pairs int) *tiling {
	t := &tiling{
		grid:   newGrid(Board{width: width, height: height}),
		random: rand.New(rand.NewPCG(seed, 0)),
		paths:  make([][]int, min(width, height), pairs),
	}
	for _, at := range t.inside {
		if width < height {
			t.give(t.cell(at).Col, at)
		} else {
			t.give(t.cell(at).Row, at)
		}
	}
	for len(t.paths) < pairs {
		t.mix(laterStirs)
		t.split()
	}
	t.mix(firstStirs)
	return t
}

// split halves the longest path, unless it is too short.
func (t *tiling) split() {
	path := slices.MaxFunc(t.paths, func(a, b []int) int { return len(a) - len(b) })
	if half := len(path) / 2; half >= shortestLine {
		t.paths[t.holds[path[0]]] = path[:half]
		t.paths = append(t.paths, nil)
		t.give(len(t.paths)-1, path[half:]...)
	}
}

func (t *tiling) mix(stirsPerCell int) {
	for range stirsPerCell * len(t.inside) {
		t.stir()
	}
}

func (t *tiling) give(p int, cells ...int) {
	t.paths[p] = append(t.paths[p], cells...)
	for _, at := range cells {
		t.holds[at] = int16(p)
	}
}

// stir lets the end of a random path take over the tail of a neighbour.
func (t *tiling) stir() {
	p := t.pick(t.random.IntN(len(t.paths)))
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
		paths[p] = slices.Clone(path)
		if path[0] > path[len(path)-1] {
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
