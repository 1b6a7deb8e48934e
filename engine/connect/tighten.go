package connect

import "slices"

// tighten redraws each line as short as the others allow and, at that length,
// with the fewest bends.
func tighten(g *grid, paths routing) routing {
	paths = slices.Clone(paths)
	owners := slices.Clone(g.holds)
	for p, path := range paths {
		for _, at := range path {
			owners[at] = int16(p)
		}
	}
	for shrunk := true; shrunk; {
		shrunk = false
		for p, old := range paths {
			if old == nil {
				continue
			}
			paths[p] = straightest(g, owners, p)
			shrunk = shrunk || len(paths[p]) < len(old)
			for _, at := range old {
				owners[at] = vacant
			}
			for _, at := range paths[p] {
				owners[at] = int16(p)
			}
		}
	}
	return paths
}

// straightest searches breadth first over vacant cells and the pair's own,
// counting for each cell the fewest bends by which each direction reaches it.
func straightest(g *grid, owners []int16, p int) []int {
	const never = MaxLabelledCells
	from, to := g.ends[p][0], g.ends[p][1]
	distance := make([]int16, len(owners))
	bends := make([][4]int16, len(owners))
	distance[from] = 1
	for queue := []int{from}; queue[0] != to; queue = queue[1:] {
		at := queue[0]
		for d, step := range g.steps {
			next := at + step
			if distance[next] == 0 && (owners[next] == vacant || owners[next] == int16(p)) {
				distance[next], bends[next] = distance[at]+1, [4]int16{never, never, never, never}
				queue = append(queue, next)
			}
			if distance[next] == distance[at]+1 {
				bends[next][d] = min(bends[at][d], slices.Min(bends[at][:])+1)
			}
		}
	}
	path := make([]int, distance[to])
	for i, at, d := len(path)-1, to, 0; i >= 0; i-- {
		if least := slices.Min(bends[at][:]); bends[at][d] > least {
			d = slices.Index(bends[at][:], least)
		}
		path[i], at = at, at-g.steps[d]
	}
	return path
}
