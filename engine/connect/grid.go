package connect

import (
	"iter"
	"slices"
)

// What a cell of a grid holds, if not the number of a pair.
const (
	vacant = -1
	border = -2
)

// A grid is a board as the searches see it: cells are numbered row by row,
// with a border all round so that no step needs a bounds check.
type grid struct {
	board  Board
	stride int
	steps  [4]int   // right, down, left, up
	holds  []int16  // by cell
	ends   [][2]int // by pair
	inside []int    // the cells that are not border
}

func newGrid(b Board) *grid {
	stride := b.width + 2
	g := &grid{
		board:  b,
		stride: stride,
		steps:  [4]int{1, stride, -1, -stride},
		holds:  slices.Repeat([]int16{border}, stride*(b.height+2)),
		ends:   make([][2]int, 0, len(b.pairs)),
		inside: make([]int, 0, b.width*b.height),
	}
	for r := range b.height {
		for c := range b.width {
			at := g.index(Cell{r, c})
			g.inside = append(g.inside, at)
			g.holds[at] = vacant
		}
	}
	for p, pair := range b.pairs {
		from, to := g.index(pair.Ends[0]), g.index(pair.Ends[1])
		g.ends = append(g.ends, [2]int{from, to})
		g.holds[from], g.holds[to] = int16(p), int16(p)
	}
	return g
}

func (g *grid) index(c Cell) int { return (c.Row+1)*g.stride + c.Col + 1 }
func (g *grid) cell(at int) Cell { return Cell{at/g.stride - 1, at%g.stride - 1} }

// leadingToLetters yields the vacant cells from which a step, repeated over vacant cells, comes to a letter.
func (g *grid) leadingToLetters(step int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, ends := range g.ends {
			for _, end := range ends {
				for at := end - step; g.holds[at] == vacant; at -= step {
					if !yield(at) {
						return
					}
				}
			}
		}
	}
}

// A routing has a path for each pair, from its first end to its second, or
// nil where the pair is left out. Paths are shared, so they are never edited.
type routing [][]int

func (r routing) joined() int {
	count := 0
	for _, path := range r {
		if path != nil {
			count++
		}
	}
	return count
}

func (g *grid) solution(r routing, proven bool) Solution {
	s := Solution{Board: g.board, Proven: proven}
	for p, path := range r {
		if path == nil {
			continue
		}
		line := Line{Letter: g.board.pairs[p].Letter, Cells: make([]Cell, len(path))}
		for i, at := range path {
			line.Cells[i] = g.cell(at)
		}
		s.Lines = append(s.Lines, line)
	}
	return s
}

func abs(n int) int { return max(n, -n) }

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
