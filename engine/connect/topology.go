package connect

import (
	"slices"

	"github.com/gridbot/gridbot/engine/connect/internal/sat"
)

// Cell by cell, a SAT solver is slow to see that two lines must cross, or that
// too many must squeeze through one gap. The clauses here follow from the
// others, but let it reason about whole lines.
//
// Take a pair's line and close it into a loop with the straight chord between
// its ends. Each other letter is inside that loop or outside, by the even-odd
// rule, and that is one variable. A line then crosses the segment between two
// letters an odd number of times exactly when an odd number of these hold:
// its chord crosses the segment, one letter is inside, the other is inside.

// widestGap is the most cells in a gap that is worth a constraint.
const widestGap = 7

// A post is a letter, or the place just off the board where a gap ends.
type post struct {
	cell   Cell
	x, y   int64     // the cell's centre, nudged so that no three letters are in line
	pair   int       // or -1
	inside []sat.Lit // by pair
}

func newPost(cell Cell, nudge, pair, pairs int) post {
	const scale = 1 << 20
	return post{
		cell: cell, pair: pair,
		x: int64(cell.Col*scale + nudge), y: int64(cell.Row*scale + nudge*nudge),
		inside: slices.Repeat([]sat.Lit{sat.False}, pairs),
	}
}

// A segment runs straight between two posts.
type segment [2]post

func (s segment) hasOnLeft(p post) bool {
	return (s[1].x-s[0].x)*(p.y-s[0].y) > (s[1].y-s[0].y)*(p.x-s[0].x)
}

func (s segment) crosses(t segment) bool {
	return s.hasOnLeft(t[0]) != s.hasOnLeft(t[1]) && t.hasOnLeft(s[0]) != t.hasOnLeft(s[1])
}

// steps is a segment's length in a king's moves.
func (s segment) steps() int {
	return max(abs(s[0].cell.Row-s[1].cell.Row), abs(s[0].cell.Col-s[1].cell.Col))
}

// cells returns the king's path between the posts. No line can cross it without using one.
func (s segment) cells() []Cell {
	var cells []Cell
	for i, n := 1, s.steps(); i < n; i++ {
		nearest := func(from, to int) int { return (2*(from*(n-i)+to*i) + n) / (2 * n) }
		cells = append(cells, Cell{nearest(s[0].cell.Row, s[1].cell.Row), nearest(s[0].cell.Col, s[1].cell.Col)})
	}
	return cells
}

// isGap reports whether a segment is short and has no letter that is nearer
// to both its ends. Other segments add little but cost.
func (s segment) isGap(letters []post) bool {
	return s.steps()-1 <= widestGap && !slices.ContainsFunc(letters, func(p post) bool {
		return max(segment{s[0], p}.steps(), segment{p, s[1]}.steps()) < s.steps()
	})
}

func (f *formula) topology() {
	var letters []post
	var chords []segment
	for p, pair := range f.board.pairs {
		for _, end := range pair.Ends {
			letter := newPost(end, len(letters), p, len(f.ends))
			for q := range f.ends {
				if q != p {
					letter.inside[q] = f.NewLit()
					f.Add(letter.inside[q].Not(), f.joined[q])
				}
			}
			letters = append(letters, letter)
		}
		chords = append(chords, segment(letters[2*p:]))
	}
	for p, a := range chords {
		for q, b := range chords[:p] {
			// Two closed loops cross evenly often, and the lines themselves never do.
			f.Even([]sat.Lit{a[0].inside[q], a[1].inside[q], b[0].inside[p], b[1].inside[p], sat.True.Is(a.crosses(b))},
				f.joined[p].Not(), f.joined[q].Not())
		}
	}
	for i, letter := range letters {
		var others []post
		at := letter.cell
		for _, edge := range []Cell{{-1, at.Col}, {at.Row, -1}, {f.board.height, at.Col}, {at.Row, f.board.width}} {
			others = append(others, newPost(edge, i, -1, len(f.ends)))
		}
		for _, other := range append(others, letters[:i]...) {
			if s := (segment{letter, other}); s.isGap(letters) {
				f.gap(s, chords)
			}
		}
	}
}

// gap gives each line that crosses a gap oddly often one of the gap's cells.
func (f *formula) gap(s segment, chords []segment) {
	cells := s.cells()
	var crossing []sat.Lit
	for p, chord := range chords {
		if p == s[0].pair || p == s[1].pair {
			continue
		}
		a, b, byChord := s[0].inside[p], s[1].inside[p], chord.crosses(s)
		crosses := a
		if byChord || b != sat.False {
			crosses = sat.False
			if len(cells) > 0 {
				crosses = f.NewLit()
			}
			// Only that a line must cross is of use, so the converse is left unsaid.
			f.Add(a.Not(), b.Is(!byChord), crosses)
			if byChord {
				f.Add(a, b, f.joined[p].Not(), crosses)
			} else {
				f.Add(a, b.Not(), crosses)
			}
		}
		crossing = append(crossing, crosses)
		somewhere := []sat.Lit{crosses.Not()}
		for _, c := range cells {
			somewhere = append(somewhere, f.colours[f.index(c)][p])
		}
		f.Add(somewhere...)
	}
	f.AtMost(len(cells), crossing)
}
