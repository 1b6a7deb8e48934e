package voronoi

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	engine "github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// A fakery is a diagram with some dots in each cell: its site, and fakes.
type fakery struct {
	engine.Diagram
	dots []engine.Point // cell by cell
}

const dotsPerCell = 3

// mirror reflects a point in the border between two cells. A whole result is exact.
func mirror(p engine.Point, from, to engine.Cell) engine.Point {
	dx, dy := to.Site.X-from.Site.X, to.Site.Y-from.Site.Y
	along, length := dx*(from.Site.X+to.Site.X-2*p.X)+dy*(from.Site.Y+to.Site.Y-2*p.Y), dx*dx+dy*dy
	return engine.Point{X: p.X + dx*along/length, Y: p.Y + dy*along/length}
}

func squaredDistance(p, q engine.Point) float64 { return (p.X-q.X)*(p.X-q.X) + (p.Y-q.Y)*(p.Y-q.Y) }

// isInside reports whether a point is whole, and within a cell but not on its edge.
func isInside(d engine.Diagram, cell int, p engine.Point) bool {
	return p.X == math.Floor(p.X) && p.Y == math.Floor(p.Y) && min(p.X, p.Y) > 0 && max(p.X, p.Y) < float64(d.Size) &&
		!slices.ContainsFunc(d.Cells[cell].Neighbors, func(other int) bool {
			return squaredDistance(p, d.Cells[other].Site) <= squaredDistance(p, d.Cells[cell].Site)
		})
}

// fake adds dots to a diagram, each with as many mirror images as fit, so that it looks real.
// It returns false if a cell has too little room.
func fake(random *rand.Rand, d engine.Diagram) (fakery, bool) {
	byCell, all := make([][]engine.Point, len(d.Cells)), d.Sites()
	var spread func(cell int, p engine.Point, seen []bool)
	spread = func(cell int, p engine.Point, seen []bool) {
		overlaps := func(q engine.Point) bool { return squaredDistance(p, q) < float64(d.Size*d.Size)/256 }
		if seen[cell] || len(byCell[cell]) == dotsPerCell-1 || !isInside(d, cell, p) ||
			slices.ContainsFunc(all, overlaps) {
			return
		}
		seen[cell], byCell[cell], all = true, append(byCell[cell], p), append(all, p)
		for _, other := range slices.Sorted(slices.Values(d.Cells[cell].Neighbors)) {
			spread(other, mirror(p, d.Cells[cell], d.Cells[other]), seen)
		}
	}
	f := fakery{Diagram: d}
	for cell := range d.Cells {
		for try := 0; len(byCell[cell]) < dotsPerCell-1; try++ {
			if try == d.Size*d.Size {
				return f, false
			}
			p := engine.Point{X: float64(random.IntN(d.Size)), Y: float64(random.IntN(d.Size))}
			spread(cell, p, make([]bool, len(d.Cells)))
		}
		dots := append(slices.Clone(byCell[cell]), d.Cells[cell].Site)
		slices.SortFunc(dots, func(p, q engine.Point) int {
			return cmp.Or(cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X))
		})
		f.dots = append(f.dots, dots...)
	}
	return f, true
}

// newFakery draws until the fakes can all be exposed. On the easy level one or two cells give theirs away
// at once, and on the medium level none does.
func newFakery(random *rand.Rand, level task.Level) fakery {
	size, n := task.ByLevel(level, 14, 14, 30), task.ByLevel(level, 6, 6, 14)
	openings := task.ByLevel(level, task.Between(1, 2), task.Between(0, 0), task.Between(0, n))
	for {
		diagram := task.ByLevel(level, countable, countable, scattered)(random, size, n)
		for range 30 {
			f, ok := fake(random, diagram)
			if !ok {
				break
			}
			exposed := f.expose(make([]string, len(f.dots)))
			if !openings.Holds(len(f.settled(exposed))) || f.favoursMiddles() {
				continue
			}
			for range f.dots {
				exposed = f.expose(exposed)
			}
			if len(f.settled(exposed)) == n {
				return f
			}
		}
	}
}

// favoursMiddles reports whether picking the middle dot of each cell would mostly work.
func (f fakery) favoursMiddles() bool {
	middles := 0
	for cell := range f.Cells {
		middles += f.realDot(cell) % dotsPerCell % 2
	}
	return 2*middles > len(f.Cells)
}

// expose is one round of reasoning. It takes and returns why each dot is fake, or "" if it may be real.
func (f fakery) expose(before []string) []string {
	after := slices.Clone(before)
	for dot, p := range f.dots {
		cell := f.Cells[dot/dotsPerCell]
		for _, other := range cell.Neighbors {
			first := other * dotsPerCell
			image := slices.Index(f.dots[first:first+dotsPerCell], mirror(p, cell, f.Cells[other]))
			switch {
			case after[dot] != "":
			case image < 0:
				after[dot] = "has no mirror image among " + strconv.Itoa(first+1) + "–" +
					strconv.Itoa(first+dotsPerCell)
			case before[first+image] != "":
				after[dot] = "mirrors the fake " + strconv.Itoa(first+image+1)
			}
		}
	}
	return after
}

// settled returns the cells in which all dots but one are exposed.
func (f fakery) settled(exposed []string) (cells []int) {
	for cell := range f.Cells {
		dots := exposed[cell*dotsPerCell:][:dotsPerCell]
		if !slices.Contains(dots[slices.Index(dots, "")+1:], "") {
			cells = append(cells, cell)
		}
	}
	return cells
}

// realDot returns the dot that is a cell's site.
func (f fakery) realDot(cell int) int { return slices.Index(f.dots, f.Cells[cell].Site) }
