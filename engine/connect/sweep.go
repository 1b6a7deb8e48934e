package connect

import (
	"iter"
	"math/bits"
	"slices"
)

// A shape is a cell's links, with a bit for each direction.
type shape uint8

const (
	toRight shape = 1 << right
	toDown  shape = 1 << down
	toLeft  shape = 1 << left
	toUp    shape = 1 << up
)

// A sweep looks for lines that fill the board and never run alongside themselves. It backtracks over
// the cells, diagonal by diagonal from one corner, and chooses whether each links right and down.
//
// One rule leaves it few choices: the cell diagonally inside a bend links to neither of the bend's arms.
// So it bends the same way, and so on down the diagonal as far as a letter.
type sweep struct {
	*grid
	steps  [4]int  // the grid's, mirrored so that the sweep starts at the top left
	order  []int   // the cells, down each diagonal to the left
	shapes []shape // by cell
	ahead  []shape // by cell: toRight or toLeft if a letter lies diagonally below it on that side
	mates  []int32 // by cell at the end of a piece of line: the other end
	marks  []int32 // by cell: the budget when a finished line last ran over it
	budget int32   // visits left
}

// visitsPerCell bounds a sweep. One that needs more has gone wrong early, and another corner may do better.
// Where the diagonals are long, more visits seldom help, and the filler is quicker.
func visitsPerCell(b Board) int {
	if min(b.width, b.height) > 25 {
		return 3
	}
	return 50
}

// sweepCorners returns a routing that fills the board, or nil. It is settled unless every corner ran out of visits.
func sweepCorners(g *grid) (paths routing, settled bool) {
	for corner := range 4 {
		s := newSweep(g, corner)
		if s.visit(0) {
			return s.routing(), true
		}
		if s.budget >= 0 {
			return nil, true
		}
	}
	return nil, false
}

func newSweep(g *grid, corner int) *sweep {
	cells, width, height := len(g.holds), g.board.width, g.board.height
	s := &sweep{
		grid: g, steps: g.steps, order: make([]int, 0, len(g.inside)),
		budget: int32(visitsPerCell(g.board) * len(g.inside)),
		shapes: make([]shape, cells), ahead: make([]shape, cells),
		mates: make([]int32, cells), marks: make([]int32, cells),
	}
	var first Cell
	if corner == 1 || corner == 2 {
		first.Col, s.steps[right], s.steps[left] = width-1, s.steps[left], s.steps[right]
	}
	if corner%2 == 1 {
		first.Row, s.steps[down], s.steps[up] = height-1, s.steps[up], s.steps[down]
	}
	for diagonal := range width + height - 1 {
		for row := max(0, diagonal-width+1); row <= min(diagonal, height-1); row++ {
			at := g.index(first) + row*s.steps[down] + (diagonal-row)*s.steps[right]
			s.order, s.mates[at] = append(s.order, at), int32(at)
		}
	}
	for _, d := range []int{right, left} {
		for at := range g.leadingToLetters(s.steps[down] + s.steps[d]) {
			s.ahead[at] |= 1 << d
		}
	}
	return s
}

// visit tries each way to give the i'th cell the links that it lacks, and reports whether the board got filled.
func (s *sweep) visit(i int) bool {
	if i == len(s.order) {
		return true
	}
	s.budget--
	at := s.order[i]
	if s.budget < 0 || !s.admits(at) {
		return false
	}
	lacking := 1 - bits.OnesCount8(uint8(s.shapes[at]))
	if s.holds[at] == vacant {
		lacking++
	}
	switch lacking {
	case 0:
		return (s.holds[at] == vacant || s.apart(at, right) && s.apart(at, down)) && s.try(i, 0)
	case 1:
		return s.apart(at, down) && s.try(i, toRight) || s.apart(at, right) && s.try(i, toDown)
	}
	return s.try(i, toRight|toDown)
}

// admits checks a cell's links from the left and from above, once both are chosen.
func (s *sweep) admits(at int) bool {
	behind := at + s.steps[left] + s.steps[up]
	switch s.shapes[at] {
	case 0:
		return s.holds[at] != vacant || s.ahead[at]&toRight != 0
	case toLeft | toUp:
		return s.holds[at] == vacant && s.shapes[behind]&(toRight|toDown) == 0
	}
	return s.shapes[behind] != toRight|toDown
}

// try adds links to the i'th cell, if the bends on its diagonal allow them.
func (s *sweep) try(i int, links shape) bool {
	at := s.order[i]
	whole, previous := s.shapes[at]|links, at+s.steps[right]+s.steps[up]
	switch {
	case s.shapes[previous] == toLeft|toDown && whole&(toUp|toRight) != 0,
		whole == toLeft|toDown && s.ahead[at]&toLeft == 0,
		whole == toUp|toRight && s.shapes[previous]&^whole != 0:
		return false
	}
	return s.link(i, links)
}

// apart reports whether the end of a piece may lie beside a later cell unlinked: not if both lead to one letter.
func (s *sweep) apart(at, d int) bool {
	p := s.holds[s.mates[at]]
	return p == vacant || p != s.holds[s.mates[at+s.steps[d]]]
}

// link adds links to the i'th cell one by one, and goes on to the next cell. It undoes them if that fails.
func (s *sweep) link(i int, links shape) bool {
	at := s.order[i]
	if links == 0 {
		return s.admits(at+s.steps[right]) && s.visit(i+1)
	}
	d := bits.TrailingZeros8(uint8(links)) & 1
	next := at + s.steps[d]
	if s.holds[next] == border || s.holds[next] != vacant && s.shapes[next] != 0 {
		return false
	}
	a, b := s.mates[at], s.mates[next]
	finished := s.holds[a] != vacant && s.holds[b] != vacant
	if int(a) == next || finished && s.holds[a] != s.holds[b] {
		return false
	}
	s.shapes[at] ^= 1 << d
	s.shapes[next] ^= 1 << opposite(d)
	s.mates[a], s.mates[b] = b, a
	if (!finished || !s.touches(int(a))) && s.link(i, links&^(1<<d)) {
		return true
	}
	s.shapes[at] ^= 1 << d
	s.shapes[next] ^= 1 << opposite(d)
	s.mates[a], s.mates[b] = int32(at), int32(next)
	return false
}

// touches reports whether the finished line from an end runs alongside itself.
func (s *sweep) touches(end int) bool {
	s.budget--
	for at := range s.line(end) {
		s.marks[at] = s.budget
		met := 0
		for _, step := range s.steps {
			if s.marks[at+step] == s.budget {
				met++
			}
		}
		if met > 1 {
			return true
		}
	}
	return false
}

// line yields the cells of a finished line.
func (s *sweep) line(end int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at, onward := end, s.shapes[end]; yield(at) && onward != 0; {
			d := bits.TrailingZeros8(uint8(onward)) & 3
			at += s.steps[d]
			onward = s.shapes[at] &^ (1 << opposite(d))
		}
	}
}

func (s *sweep) routing() routing {
	paths := make(routing, len(s.ends))
	cells := make([]int, 0, len(s.order))
	for p, ends := range s.ends {
		paths[p] = slices.AppendSeq(cells[len(cells):], s.line(ends[0]))
		cells = paths[p]
	}
	return paths
}
