package connect

import (
	"context"
	"slices"

	"github.com/gridbot/gridbot/engine/connect/internal/sat"
)

// The directions, in the order of a grid's steps.
const (
	right = iota
	down
	left
	up
)

func opposite(direction int) int { return direction ^ 2 }

// A formula states a board's rules for the SAT solver.
//
// It admits only taut routings: among the best, those with the fewest cells
// and, among these, the ones that lie lowest on the board. Some best routing
// is always taut, and there are far fewer of them to refute.
type formula struct {
	*grid
	*sat.Solver
	joined  []sat.Lit    // by pair
	used    []sat.Lit    // by cell: a line or a letter is on it
	links   [][4]sat.Lit // by cell and direction: a line runs to that neighbour
	colours [][]sat.Lit  // by cell and pair
}

// A demand is what a formula takes for granted.
type demand int

const (
	anyPairs demand = iota
	allPairs        // are joined
	allCells        // are used too; such a formula has no colours, and its filler adds the clauses
)

// newFormula returns nil if the context ends first.
func newFormula(ctx context.Context, g *grid, demand demand) *formula {
	f := &formula{grid: g, Solver: sat.New(0)}
	f.declare(demand)
	for _, at := range g.inside {
		if ctx.Err() != nil {
			return nil
		}
		f.degree(at)
		f.colour(at)
		f.corners(at)
	}
	f.cups()
	f.topology()
	return f
}

func (f *formula) declare(demand demand) {
	variable := func(granted bool) sat.Lit {
		if granted {
			return sat.True
		}
		return f.NewLit()
	}
	nobody := slices.Repeat([]sat.Lit{sat.False}, len(f.ends))
	f.used = slices.Repeat([]sat.Lit{sat.False}, len(f.holds))
	f.links = slices.Repeat([][4]sat.Lit{{sat.False, sat.False, sat.False, sat.False}}, len(f.holds))
	f.colours = slices.Repeat([][]sat.Lit{nobody}, len(f.holds))
	for range f.ends {
		f.joined = append(f.joined, variable(demand >= allPairs))
	}
	for _, at := range f.inside {
		for _, d := range []int{right, down} {
			if next := at + f.steps[d]; f.holds[next] != border {
				f.links[at][d] = f.NewLit()
				f.links[next][opposite(d)] = f.links[at][d]
			}
		}
		f.used[at] = variable(demand == allCells || f.holds[at] != vacant)
		if demand == allCells {
			continue
		}
		f.colours[at] = slices.Clone(nobody)
		for p := range f.ends {
			if f.holds[at] == vacant || int(f.holds[at]) == p {
				f.colours[at][p] = variable(f.holds[at] != vacant)
			}
		}
	}
}

// degree gives a joined letter one link, a cell on a line two, and others none.
func (f *formula) degree(at int) {
	links, on := f.links[at], f.used[at]
	if p := f.holds[at]; p != vacant {
		on = f.joined[p]
		f.AtMost(1, links[:])
		f.Add(on.Not(), links[0], links[1], links[2], links[3])
	}
	for d, link := range links {
		f.Add(link.Not(), on)
		if a, b, c := links[(d+1)%4], links[(d+2)%4], links[(d+3)%4]; f.holds[at] == vacant {
			f.Add(on.Not(), a, b, c)
			f.Add(a.Not(), b.Not(), c.Not())
		}
	}
}

// colour links two neighbours exactly when they have one colour: a line that
// ran alongside itself would have a shortcut.
func (f *formula) colour(at int) {
	colours := f.colours[at]
	if f.holds[at] == vacant {
		f.AtMost(1, colours)
		f.Add(append([]sat.Lit{f.used[at].Not()}, colours...)...)
		for _, colour := range colours {
			f.Add(colour.Not(), f.used[at])
		}
	}
	for _, d := range []int{right, down} {
		link := f.links[at][d]
		for p, there := range f.colours[at+f.steps[d]] {
			f.Add(link.Not(), colours[p].Not(), there)
			f.Add(link.Not(), colours[p], there.Not())
			f.Add(link, colours[p].Not(), there.Not())
		}
	}
}

// corners looks at the cell diagonally inside each bend. If a line is there,
// it can only bend the same way. If nothing is, the bend could fold onto that
// cell, so that cell must not lie lower.
func (f *formula) corners(at int) {
	if f.holds[at] != vacant {
		return
	}
	for a := range 4 {
		b := (a + 1) % 4
		notA, notB := f.links[at][a].Not(), f.links[at][b].Not()
		inner := at + f.steps[a] + f.steps[b]
		f.Add(notA, notB, f.links[inner][opposite(a)].Not())
		f.Add(notA, notB, f.links[inner][opposite(b)].Not())
		if f.holds[inner] != vacant {
			continue
		}
		gap := f.used[inner].Not()
		if a == down || b == down {
			gap = sat.False
		}
		f.Add(notA, notB, gap, f.links[inner][a])
		f.Add(notA, notB, gap, f.links[inner][b])
	}
}

// cups forbids a line to go out, along and back with nothing just inside the
// turn, where it could cut across.
func (f *formula) cups() {
	for opening := range 4 {
		along := right
		if opening == right || opening == left {
			along = down
		}
		// hollow[at]: a line came in against the opening and has run along to
		// this cell, past empty cells only.
		hollow := slices.Repeat([]sat.Lit{sat.False}, len(f.holds))
		for _, at := range f.inside {
			next, inner := at+f.steps[along], at+f.steps[opening]
			if f.holds[at] != vacant || f.holds[next] != vacant || f.holds[inner] == border {
				continue
			}
			hollow[next] = f.NewLit()
			onward := f.links[at][along]
			f.Add(onward.Not(), f.links[at][opening].Not(), hollow[next])
			f.Add(onward.Not(), hollow[at].Not(), f.used[inner], hollow[next])
			f.Add(hollow[next].Not(), f.links[next][opening].Not())
		}
	}
}

// routing reads the lines off the last model. Stray loops are ignored.
func (f *formula) routing() routing {
	paths := make(routing, len(f.ends))
	for p, ends := range f.ends {
		if f.Value(f.joined[p]) {
			paths[p] = f.follow(ends[0])
		}
	}
	return paths
}

// follow lists the cells of the last model from one on, up to a letter or back to the first.
func (f *formula) follow(from int) []int {
	path := []int{from}
	for at, came := from, -1; len(path) == 1 || at != from && f.holds[at] == vacant; path = append(path, at) {
		for d, link := range f.links[at] {
			if d != came && f.Value(link) {
				at, came = at+f.steps[d], opposite(d)
				break
			}
		}
	}
	return path
}
