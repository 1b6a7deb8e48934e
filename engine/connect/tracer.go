package connect

import (
	"slices"

	"github.com/gridbot/gridbot/engine/connect/internal/sat"
)

// A tracer is the filler's [sat.Rule]. It follows the links from each letter as the solver chooses them, and links
// two neighbours that it has reached exactly when it came from the same pair. So each line ends at the right letter,
// and none runs alongside itself.
type tracer struct {
	*formula
	sides   []side  // by literal of a link
	pairs   []int16 // by cell: the pair that it was reached from, or else what the grid holds
	back    []int   // by cell: the direction that it was reached from
	reached []reach // oldest first
	place   int     // of the literal being noticed
}

// A side lies between a cell and its neighbour in a direction.
type side struct{ at, direction int }

// A reach records the place of the literal that led the tracer to a cell.
type reach struct{ at, place int }

func newTracer(f *formula) *tracer {
	t := &tracer{
		formula: f, sides: make([]side, 4*len(f.holds)), pairs: slices.Clone(f.holds), back: make([]int, len(f.holds)),
	}
	for _, at := range f.inside {
		for _, d := range []int{right, down} {
			t.sides[f.links[at][d]], t.sides[f.links[at][d].Not()] = side{at, d}, side{at, d}
		}
	}
	return t
}

// Notice forgets the cells that the solver has gone back on, and then checks the link.
func (t *tracer) Notice(link sat.Lit, place int) bool {
	for n := len(t.reached) - 1; n >= 0 && t.reached[n].place >= place; n-- {
		t.pairs[t.reached[n].at] = vacant
		t.reached = t.reached[:n]
	}
	t.place = place
	return t.check(t.sides[link].at, t.sides[link].direction)
}

// check looks at one side of a cell, and reports whether the rule holds there and along any line that leads on.
func (t *tracer) check(at, d int) bool {
	next, link := at+t.steps[d], t.links[at][d]
	switch p, q := t.pairs[at], t.pairs[next]; {
	case p > vacant && q > vacant:
		return t.Force(link.Is(p == q))
	case p > vacant && t.Holds(link):
		return t.enter(next, d, p)
	case q > vacant && t.Holds(link):
		return t.enter(at, opposite(d), q)
	}
	return true
}

// enter takes a pair's line into a cell, going in a direction.
func (t *tracer) enter(at, d int, pair int16) bool {
	t.pairs[at], t.back[at] = pair, opposite(d)
	t.reached = append(t.reached, reach{at, t.place})
	return t.check(at, (d+1)%4) && t.check(at, (d+3)%4) && t.check(at, d)
}

// Explain names the links that lead from the two cells of a link back to their letters.
func (t *tracer) Explain(lits []sat.Lit, link sat.Lit) []sat.Lit {
	s := t.sides[link]
	for _, at := range []int{s.at, s.at + t.steps[s.direction]} {
		for ; t.holds[at] == vacant; at += t.steps[t.back[at]] {
			lits = append(lits, t.links[at][t.back[at]].Not())
		}
	}
	return lits
}
