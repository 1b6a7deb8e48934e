package connect

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// A router finds good routings quickly, but proves nothing. It anneals: each
// move forces one line through, rips up the lines in its way and lays again
// whatever still fits.
type router struct {
	*grid
	random *rand.Rand
	finder finder
	owners []int8 // by cell: whose letter or line is on it
	paths  routing
	before routing // the paths before the move being tried
	order  []int   // the pairs, shuffled
	moves  int
}

func newRouter(g *grid, seed uint64) *router {
	r := &router{
		grid:   g,
		random: rand.New(rand.NewPCG(seed, 0)),
		finder: newFinder(g),
		owners: slices.Clone(g.holds),
		paths:  make(routing, len(g.ends)),
		before: make(routing, len(g.ends)),
	}
	r.order = r.random.Perm(len(g.ends))
	r.fill()
	return r
}

const (
	movesPerTurn = 200
	movesPerCool = 4000
)

func (r *router) work(ctx context.Context, best *record) {
	for range movesPerTurn {
		best.offer(r.paths)
		if ctx.Err() != nil {
			return
		}
		r.move()
	}
}

func (r *router) move() {
	r.moves++
	span := float64(r.board.width + r.board.height)
	heat := span * 0.3 * (1 - 0.8*float64(r.moves%movesPerCool)/movesPerCool)
	limit := r.energy() - heat*math.Log(r.random.Float64())
	copy(r.before, r.paths)

	r.random.Shuffle(len(r.order), func(i, j int) { r.order[i], r.order[j] = r.order[j], r.order[i] })
	p := r.order[0]
	r.lay(p, nil)
	if r.random.IntN(2) == 0 {
		r.lay(r.random.IntN(len(r.paths)), nil)
	}
	var tolls [MaxPairs]int
	for q := range r.paths {
		tolls[q] = 1 + r.random.IntN(maxToll)
	}
	path := r.finder.cheapest(r.owners, p, &tolls, r.random)
	for _, at := range path {
		if r.holds[at] == vacant && r.owners[at] != vacant {
			r.lay(int(r.owners[at]), nil)
		}
	}
	r.lay(p, path)
	r.fill()
	r.lay(p, nil)
	r.lay(p, r.finder.shortest(r.owners, p, r.random))

	if r.energy() > limit {
		r.restore(r.before)
	}
}

// energy is what annealing lowers: pairs left out above all, and then the
// cells that lines take from others.
func (r *router) energy() float64 {
	sum := 0
	for _, path := range r.paths {
		if sum += len(path); path == nil {
			sum += 2 * (r.board.width + r.board.height)
		}
	}
	return float64(sum)
}

// fill lays every missing line that fits.
func (r *router) fill() {
	for _, p := range r.order {
		if r.paths[p] == nil {
			r.lay(p, r.finder.shortest(r.owners, p, r.random))
		}
	}
}

func (r *router) restore(paths routing) {
	for p, path := range paths {
		if !slices.Equal(path, r.paths[p]) {
			r.lay(p, nil)
		}
	}
	for p, path := range paths {
		if r.paths[p] == nil {
			r.lay(p, path)
		}
	}
}

// lay replaces a pair's path.
func (r *router) lay(p int, path []int) {
	for _, at := range r.paths[p] {
		r.owners[at] = r.holds[at]
	}
	for _, at := range path {
		r.owners[at] = int8(p)
	}
	r.paths[p] = path
}
