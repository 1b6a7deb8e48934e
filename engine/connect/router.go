package connect

import (
	"context"
	"math/rand/v2"
	"slices"
)

// A router finds good routings quickly, but proves nothing. Each of its moves
// forces one line through, rips up the lines in its way and lays again whatever
// still fits. As in annealing, a move that makes things worse is sometimes kept.
type router struct {
	*grid
	random *rand.Rand
	finder finder
	owners []int16 // by cell: whose letter or line is on it
	paths  routing
	before routing // the paths before the move being tried
	order  []int   // the pairs, shuffled
	tolls  []int32 // by pair: the cost of running over its line

	idleMoves int // moves since the best routing last improved
}

func newRouter(g *grid) *router {
	r := &router{
		grid:   g,
		random: rand.New(rand.NewPCG(1, 0)),
		finder: newFinder(g),
		owners: slices.Clone(g.holds),
		paths:  make(routing, len(g.ends)),
		before: make(routing, len(g.ends)),
		tolls:  make([]int32, len(g.ends)),
	}
	r.order = r.random.Perm(len(g.ends))
	r.fill()
	return r
}

// walledIn counts the pairs that have no path even while no line is drawn.
func (r *router) walledIn() (count int) {
	random := rand.New(rand.NewPCG(1, 0)) // The router's own must not move, or its lines would change.
	for p, path := range r.paths {
		if path == nil && r.finder.shortest(r.holds, p, random) == nil {
			count++
		}
	}
	return count
}

const (
	movesPerTurn = 300
	longestChain = 8 // lines that force their way in one move
	draws        = 6 // to find a pair that is left out, before a joined one will do

	// In cells, for each cell of the board's width and height:
	pairWorth = 12
	heat      = 2 // how much worse a move may be, on average, and still be kept
)

func (r *router) work(ctx context.Context, best *bestRouting) {
	moves, joined := movesPerTurn, best.joined()
	if r.idleMoves > len(r.inside)*len(r.inside)/25 { // Little hope is left, so the provers get the time.
		moves /= 10
	}
	for i := 0; i < moves && ctx.Err() == nil; i++ {
		r.move()
		best.offer(r.paths)
	}
	r.idleMoves += moves
	if best.joined() > joined {
		r.idleMoves = 0
	}
}

func (r *router) move() {
	limit := float64(r.energy()) + float64(heat*r.span())*r.random.ExpFloat64()
	copy(r.before, r.paths)

	r.random.Shuffle(len(r.order), func(i, j int) { r.order[i], r.order[j] = r.order[j], r.order[i] })
	var p int
	for _, p = range r.order[:min(draws, len(r.order))] {
		if r.paths[p] == nil {
			break
		}
	}
	r.lay(p, nil)
	r.force(p, 1+r.random.IntN(longestChain))
	r.fill()
	r.lay(p, nil) // Its forced path may have detours that it no longer needs.
	r.lay(p, r.finder.shortest(r.owners, p, r.random))

	if float64(r.energy()) > limit {
		r.restore(r.before)
	}
}

// force lays a pair's line over any others. Those are ripped up and force
// their own way in turn, though never over a line of this chain.
func (r *router) force(p, chain int) {
	for q := range r.paths {
		r.tolls[q] = 1 + r.random.Int32N(maxToll)
	}
	ripped := append(make([]int, 0, MaxPairs), p)
	for ; len(ripped) > 0 && chain > 0; ripped, chain = ripped[1:], chain-1 {
		p = ripped[0]
		path := r.finder.cheapest(r.owners, p, r.tolls, r.random)
		for _, at := range path {
			if owner := r.owners[at]; owner != r.holds[at] {
				ripped = append(ripped, int(owner))
				r.lay(int(owner), nil)
			}
		}
		r.lay(p, path)
		r.tolls[p] = closed
	}
}

func (r *router) span() int { return r.board.width + r.board.height }

// energy is what the moves tend to lower: pairs left out above all, and then the
// cells that lines take from others.
func (r *router) energy() int {
	sum := 0
	for _, path := range r.paths {
		sum += len(path)
		if path == nil {
			sum += pairWorth * r.span()
		}
	}
	return sum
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
		r.owners[at] = int16(p)
	}
	r.paths[p] = path
}

const (
	maxToll = 60 // for running over another line, in cells
	closed  = 0  // the toll of a line that may not be run over
	buckets = 64 // more than any one step costs
)

// A finder finds single paths, and reuses its memory between them.
type finder struct {
	*grid
	toward []int32 // by cell: the next cell on the way to the pair's second end
	queue  []int32
	costs  []int32
	rings  [buckets][]int32 // the cells to visit, by cost
}

func newFinder(g *grid) finder {
	return finder{grid: g, toward: make([]int32, len(g.holds)), costs: make([]int32, len(g.holds))}
}

// shortest returns a shortest path for a pair through vacant cells, or nil.
func (f *finder) shortest(owners []int16, p int, random *rand.Rand) []int {
	steps, turn := f.steps, random.Uint32()
	steps[0], steps[turn&3] = steps[turn&3], steps[0]
	steps[1], steps[2+turn>>2&1] = steps[2+turn>>2&1], steps[1]
	clear(f.toward)
	from, to := f.ends[p][0], f.ends[p][1]
	f.queue = append(f.queue[:0], int32(to))
	for i := 0; i < len(f.queue); i++ {
		at := f.queue[i]
		for _, step := range steps {
			next := int(at) + step
			if next == from {
				f.toward[next] = at
				return f.trace(p)
			}
			if owners[next] == vacant && f.toward[next] == 0 {
				f.toward[next] = at
				f.queue = append(f.queue, int32(next))
			}
		}
	}
	return nil
}

// cheapest returns a path that may run over other lines for a toll, or nil.
// A little noise on each step varies it.
func (f *finder) cheapest(owners []int16, p int, tolls []int32, random *rand.Rand) []int {
	for i := range f.rings {
		f.rings[i] = f.rings[i][:0]
	}
	clear(f.toward)
	from, to := f.ends[p][0], f.ends[p][1]
	f.rings[0], f.costs[to] = append(f.rings[0], int32(to)), 0
	for cost, waiting := int32(0), 1; waiting > 0; cost++ {
		ring := &f.rings[cost%buckets]
		for _, at := range *ring {
			if f.costs[at] != cost {
				continue
			}
			noise := random.Uint32()
			for _, step := range f.steps {
				next := int(at) + step
				if next == from {
					f.toward[next] = at
					return f.trace(p)
				}
				if f.holds[next] != vacant {
					continue
				}
				total := cost + 1 + int32(noise&1)
				noise >>= 1
				if owner := owners[next]; owner != vacant && owner != owners[at] {
					if tolls[owner] == closed {
						continue
					}
					total += tolls[owner]
				}
				if f.toward[next] == 0 || total < f.costs[next] {
					f.toward[next], f.costs[next] = at, total
					f.rings[total%buckets] = append(f.rings[total%buckets], int32(next))
					waiting++
				}
			}
		}
		waiting -= len(*ring)
		*ring = (*ring)[:0]
	}
	return nil
}

func (f *finder) trace(p int) []int {
	from, to := f.ends[p][0], f.ends[p][1]
	length := 1
	for at := from; at != to; at = int(f.toward[at]) {
		length++
	}
	path := make([]int, length)
	path[0] = from
	for i := 1; i < length; i++ {
		path[i] = int(f.toward[path[i-1]])
	}
	return path
}
