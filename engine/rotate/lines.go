package rotate

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
)

// An Outcome says who has a line.
type Outcome uint8

// The four outcomes. Both is Red|Blue.
const (
	Neither Outcome = iota
	Red
	Blue
	Both
)

// String returns the word that the puzzle prints.
func (o Outcome) String() string {
	if o > Both {
		return fmt.Sprintf("Outcome(%d)", uint8(o))
	}
	return [...]string{"Neither", "Red", "Blue", "Both"}[o]
}

// A Line is an unbroken run of one colour that cannot be made longer.
// From is the end that comes first in reading order.
type Line struct {
	Piece    Piece
	From, To Cell
}

// Len returns the number of pieces in the line.
func (l Line) Len() int { return max(l.To.Row-l.From.Row, l.To.Col-l.From.Col) + 1 }

// Cells yields the line's cells, from From to To.
func (l Line) Cells(yield func(Cell) bool) {
	down, across := cmp.Compare(l.To.Row, l.From.Row), cmp.Compare(l.To.Col, l.From.Col)
	for i := range l.Len() {
		if !yield(Cell{l.From.Row + i*down, l.From.Col + i*across}) {
			return
		}
	}
}

// Solve says who has k or more in a line once b is turned and its pieces have fallen.
func Solve(b Board, k int) Outcome { return b.Rotated().Winner(k) }

// Winner says who has k or more in a line on the board as it stands.
func (b Board) Winner(k int) Outcome {
	outcome := Neither
	for line := range b.Lines(k) {
		if line.Piece == RedPiece {
			outcome |= Red
		} else {
			outcome |= Blue
		}
		if outcome == Both {
			break
		}
	}
	return outcome
}

// Lines yields the lines of k or more pieces on the board as it stands, in the
// reading order of their first cells. With k at 1 or less, a piece that is part
// of no longer line is a line by itself.
func (b Board) Lines(k int) iter.Seq[Line] {
	steps := [...]Cell{{0, 1}, {1, 0}, {1, 1}, {1, -1}}
	return func(yield func(Line) bool) {
		for r := range b.size {
			for c, piece := range b.row(r) {
				if piece == Empty {
					continue
				}
				from, alone := Cell{r, c}, true
				for _, step := range steps {
					// Each run is walked once, from its start: that keeps the time linear.
					if b.At(Cell{r - step.Row, c - step.Col}) == piece {
						alone = false
						continue
					}
					line := Line{piece, from, b.runEnd(from, step)}
					if line.To == from {
						continue
					}
					alone = false
					if line.Len() >= k && !yield(line) {
						return
					}
				}
				if alone && k <= 1 && !yield(Line{piece, from, from}) {
					return
				}
			}
		}
	}
}

// Longest returns the longest line of each colour that has k or more: Red's, then Blue's.
func (b Board) Longest(k int) []Line {
	var longest [2]Line
	for line := range b.Lines(k) {
		best := &longest[0]
		if line.Piece == BluePiece {
			best = &longest[1]
		}
		if best.Piece != line.Piece || line.Len() > best.Len() {
			*best = line
		}
	}
	return slices.DeleteFunc(longest[:], func(l Line) bool { return l == Line{} })
}

// runEnd returns the last cell of the run that goes on from c by steps.
func (b Board) runEnd(c, step Cell) Cell {
	for piece := b.At(c); ; {
		next := Cell{c.Row + step.Row, c.Col + step.Col}
		if b.At(next) != piece {
			return c
		}
		c = next
	}
}
