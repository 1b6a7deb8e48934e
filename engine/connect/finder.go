package connect

import "math/rand/v2"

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
