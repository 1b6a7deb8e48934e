package voronoi

import (
	"math"
	"slices"
)

// A corner of a polygon knows which site lies across the side that starts at it.
type corner struct {
	Point
	across int // or wall
}

const (
	wall = -1
	// sliver is the squared length, as a share of the squared distance to the
	// nearest site, up to which a side is only rounding error round one corner.
	sliver = 1e-18
)

// A cutter cuts cells out of the square. A cell's corners are the circumcentres
// of the triangles round its site.
type cutter struct {
	*mesh
	side        float64
	centers     []Point   // by edge: of the triangle on its left
	anyEdge     []edge    // by site
	nearest     []float64 // by site: the squared distance to the nearest other
	ring, other []corner  // the cell being cut, and room for its next state
}

func newCutter(m *mesh, side float64) *cutter {
	c := &cutter{
		mesh:    m,
		side:    side,
		centers: make([]Point, len(m.spokes)),
		anyEdge: make([]edge, len(m.points)),
		nearest: slices.Repeat([]float64{math.Inf(1)}, len(m.points)),
	}
	for i, s := range m.spokes {
		if s.origin == removed {
			continue
		}
		e := edge(i)
		c.anyEdge[s.origin] = e
		c.nearest[s.origin] = min(c.nearest[s.origin], m.from(e).minus(m.to(e)).squared())
		// Each centre is computed once, so that three cells share exactly the same corner.
		f := m.nextInFace(e)
		if g := m.nextInFace(f); e < f && e < g && m.nextInFace(g) == e {
			center := m.circumcenter(m.from(e), m.from(f), m.from(g))
			c.centers[e], c.centers[f], c.centers[g] = center, center, center
		}
	}
	return c
}

func (c *cutter) cell(site int) Cell {
	c.ring = c.ring[:0]
	for e := c.anyEdge[site]; len(c.ring) == 0 || e != c.anyEdge[site]; e = c.spokes[e].ccw {
		c.ring = append(c.ring, corner{c.centers[e.reverse()], int(c.spokes[e.reverse()].origin)})
	}
	for _, w := range [...]boundary{{0, false}, {c.side, false}, {0, true}, {c.side, true}} {
		c.clip(c.points[site], w)
	}

	cell := Cell{Polygon: make([]Point, 0, len(c.ring)), Neighbors: make([]int, 0, len(c.ring))}
	for i, from := range c.ring {
		to := c.ring[(i+1)%len(c.ring)]
		cell.Area += from.minus(c.points[site]).cross(to.minus(c.points[site]))
		scale := c.nearest[site]
		if from.across != wall {
			scale = min(scale, c.nearest[from.across]) // so that both cells keep or drop this side
		}
		if to.minus(from.Point).squared() <= sliver*scale {
			continue
		}
		cell.Polygon = append(cell.Polygon, from.Point)
		if from.across != wall {
			cell.Neighbors = append(cell.Neighbors, from.across)
		}
	}
	cell.Area = max(cell.Area/2, 0)
	return cell
}

// A boundary is the line through one side of the square.
type boundary struct {
	at         float64
	horizontal bool
}

// upright swaps x and y if that makes the boundary vertical. It undoes itself.
func (b boundary) upright(p Point) Point {
	if b.horizontal {
		return Point{p.Y, p.X}
	}
	return p
}

func (b boundary) keeps(p Point) bool {
	if b.at == 0 {
		return b.upright(p).X >= 0
	}
	return b.upright(p).X <= b.at
}

// clip cuts off the part of the ring that is beyond a boundary.
func (c *cutter) clip(site Point, b boundary) {
	kept := c.other[:0]
	for i, from := range c.ring {
		to := c.ring[(i+1)%len(c.ring)]
		switch leaves, arrives := b.keeps(from.Point), b.keeps(to.Point); {
		case leaves && arrives:
			kept = append(kept, from)
		case leaves:
			kept = append(kept, from, corner{c.crossing(site, from, to, b), wall})
		case arrives:
			kept = append(kept, corner{c.crossing(site, from, to, b), from.across})
		}
	}
	c.ring, c.other = kept, c.ring
}

// crossing returns where a side meets a boundary. Working from the two sites
// gives both cells the same point, and round numbers for round sites.
func (c *cutter) crossing(site Point, from, to corner, b boundary) Point {
	start, end := b.upright(from.Point).Y, b.upright(to.Point).Y
	y := start
	if from.across != wall {
		p, q := b.upright(site), b.upright(c.points[from.across])
		if p.Y != q.Y {
			y = (p.Y + q.Y - ((b.at-p.X)+(b.at-q.X))*(q.X-p.X)/(q.Y-p.Y)) / 2
		} else {
			y = min(start, end) // along the boundary, to within rounding
		}
	}
	return b.upright(Point{b.at, min(max(y, min(start, end)), max(start, end))})
}
