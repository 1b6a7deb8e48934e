package voronoi

import (
	"cmp"
	"slices"
)

// An edge is one direction of a link between two points.
type edge int32

func (e edge) reverse() edge { return e ^ 1 }

// A spoke is an edge's place in the ring of edges that leave one point.
type spoke struct {
	origin  int32 // or removed
	ccw, cw edge
}

const removed = -1

// A mesh is a Delaunay triangulation: it links the points whose cells meet.
type mesh struct {
	geometry
	points []Point
	spokes []spoke // by edge
	spare  []edge  // removed edges, to be used again
}

// triangulate divides and conquers, after Guibas and Stolfi (1985).
func triangulate(points []Point) *mesh {
	order := make([]int32, len(points))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(i, j int32) int {
		return cmp.Or(cmp.Compare(points[i].X, points[j].X), cmp.Compare(points[i].Y, points[j].Y))
	})
	m := &mesh{points: points, spokes: make([]spoke, 0, 6*len(points))}
	m.build(order)
	return m
}

// build triangulates two or more sorted points. It returns the hull's
// anticlockwise edge out of the first and its clockwise edge out of the last.
func (m *mesh) build(order []int32) (first, last edge) {
	if len(order) > 3 {
		first, left := m.build(order[:len(order)/2])
		right, last := m.build(order[len(order)/2:])
		base := m.lowerTangent(left, right)
		if m.to(base) == m.from(first) {
			first = base.reverse()
		}
		if m.from(base) == m.from(last) {
			last = base
		}
		m.stitch(base)
		return first, last
	}

	a := m.link(order[0], order[1])
	if len(order) == 2 {
		return a, a.reverse()
	}
	b := m.link(order[1], order[2])
	m.insertAfter(a.reverse(), b)
	switch {
	case m.leftOf(m.from(a), m.to(a), m.to(b)):
		m.connect(b, a)
	case m.leftOf(m.to(a), m.from(a), m.to(b)):
		c := m.connect(b, a)
		return c.reverse(), c
	}
	return a, b.reverse()
}

// lowerTangent links two halves along the bottom, from right to left.
func (m *mesh) lowerTangent(left, right edge) edge {
	for {
		switch {
		case m.leftOf(m.from(left), m.to(left), m.from(right)):
			left = m.nextInFace(left)
		case m.leftOf(m.to(right), m.from(right), m.from(left)):
			right = m.spokes[right.reverse()].ccw
		default:
			return m.connect(right.reverse(), left)
		}
	}
}

// stitch joins two halves from the base upwards, a triangle at a time.
func (m *mesh) stitch(base edge) {
	ccw := func(e edge) edge { return m.spokes[e].ccw }
	cw := func(e edge) edge { return m.spokes[e].cw }
	for {
		left, leftOK := m.candidate(base, base.reverse(), ccw)
		right, rightOK := m.candidate(base, base, cw)
		switch {
		case rightOK && (!leftOK || m.inCircle(m.to(left), m.from(left), m.from(right), m.to(right))):
			base = m.connect(right, base.reverse())
		case leftOK:
			base = m.connect(base.reverse(), left.reverse())
		default:
			return
		}
	}
}

// candidate returns the edge, at one end of the base, that may be a side of the
// next triangle. On the way it removes the edges that the other half has spoilt.
func (m *mesh) candidate(base, end edge, turn func(edge) edge) (e edge, ok bool) {
	left, right := m.to(base), m.from(base)
	e = turn(end)
	if !m.leftOf(left, right, m.to(e)) {
		return e, false
	}
	for next := turn(e); next != end && m.inCircle(left, right, m.to(e), m.to(next)); e, next = next, turn(next) {
		m.remove(e)
	}
	return e, m.leftOf(left, right, m.to(e))
}

func (m *mesh) from(e edge) Point { return m.points[m.spokes[e].origin] }

func (m *mesh) to(e edge) Point { return m.from(e.reverse()) }

// nextInFace returns the edge that follows e round the face on its left.
func (m *mesh) nextInFace(e edge) edge { return m.spokes[e.reverse()].cw }

// link makes an edge that is alone in the rings at both of its ends.
func (m *mesh) link(from, to int32) edge {
	e := edge(len(m.spokes))
	if n := len(m.spare); n > 0 {
		e, m.spare = m.spare[n-1], m.spare[:n-1]
	} else {
		m.spokes = append(m.spokes, spoke{}, spoke{})
	}
	m.spokes[e] = spoke{from, e, e}
	m.spokes[e.reverse()] = spoke{to, e.reverse(), e.reverse()}
	return e
}

// connect links the end of a to the start of b, across the face on their left.
func (m *mesh) connect(a, b edge) edge {
	e := m.link(m.spokes[a.reverse()].origin, m.spokes[b].origin)
	m.insertAfter(m.nextInFace(a), e)
	m.insertAfter(b, e.reverse())
	return e
}

// insertAfter puts e into a ring, just anticlockwise of another edge.
func (m *mesh) insertAfter(other, e edge) {
	next := m.spokes[other].ccw
	m.spokes[e].cw, m.spokes[e].ccw = other, next
	m.spokes[other].ccw, m.spokes[next].cw = e, e
}

func (m *mesh) remove(e edge) {
	for _, e := range [...]edge{e, e.reverse()} {
		s := m.spokes[e]
		m.spokes[s.cw].ccw, m.spokes[s.ccw].cw = s.ccw, s.cw
		m.spokes[e].origin = removed
	}
	m.spare = append(m.spare, e)
}
