// Package rotate solves Rotate, from round 1A of Google Code Jam 2010.
//
// A square board holds red and blue pieces. It is turned a quarter clockwise,
// and then the pieces fall. Who has k or more in a line: across, down or on
// either diagonal?
//
// Everything here takes time linear in the cells of the board, whatever k is.
package rotate

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// MaxSize is the most rows, and so the most columns, that a board may have.
const MaxSize = 1000

// A Piece is what a cell holds. Its value is its letter in the puzzle's files.
type Piece byte

// The three things that a cell can hold.
const (
	Empty     Piece = '.'
	RedPiece  Piece = 'R'
	BluePiece Piece = 'B'
)

// A Cell is a place on a board, counted from 0 at the top left.
type Cell struct{ Row, Col int }

// A Board is a square of cells, in which pieces may float. It never changes:
// its methods return new boards.
type Board struct {
	size  int
	cells []Piece // row by row
}

// NewBoard makes a board from its rows, top first, written with R, B and a dot.
func NewBoard(rows ...string) (Board, error) {
	size := len(rows)
	if size < 1 || size > MaxSize {
		return Board{}, fmt.Errorf("a board has 1 to %d rows, not %d", MaxSize, size)
	}
	cells := make([]Piece, 0, size*size)
	for i, row := range rows {
		for _, r := range row {
			if r != rune(Empty) && r != rune(RedPiece) && r != rune(BluePiece) {
				return Board{}, fmt.Errorf("row %d holds %q, which is not R, B or a dot", i+1, r)
			}
			cells = append(cells, Piece(r))
		}
		if len(row) != size {
			return Board{}, fmt.Errorf("row %d is %d wide, but the board is %d high", i+1, len(row), size)
		}
	}
	return Board{size, cells}, nil
}

// Size returns the number of rows, which is also the number of columns.
func (b Board) Size() int { return b.size }

// At returns what a cell holds. Cells off the board are empty.
func (b Board) At(c Cell) Piece {
	if c.Row < 0 || c.Row >= b.size || c.Col < 0 || c.Col >= b.size {
		return Empty
	}
	return b.cells[c.Row*b.size+c.Col]
}

// String returns the rows, top first, with newlines between them.
func (b Board) String() string {
	rows := make([]string, b.size)
	for r := range rows {
		rows[r] = string(b.row(r))
	}
	return strings.Join(rows, "\n")
}

// Rotated returns the board after a quarter turn clockwise and the fall.
func (b Board) Rotated() Board {
	after := emptyBoard(b.size)
	b.Moves(func(from, to Cell) bool {
		after.row(to.Row)[to.Col] = b.row(from.Row)[from.Col]
		return true
	})
	return after
}

// Moves yields each piece's cell, in reading order, with the cell where the
// turn and the fall leave it. Range over it: for from, to := range b.Moves.
func (b Board) Moves(yield func(from, to Cell) bool) {
	for r := range b.size {
		// A row becomes a column, its leftmost piece on top.
		to := Cell{Row: b.size, Col: b.size - 1 - r}
		for _, piece := range b.row(r) {
			if piece != Empty {
				to.Row--
			}
		}
		for c, piece := range b.row(r) {
			if piece == Empty {
				continue
			}
			if !yield(Cell{r, c}, to) {
				return
			}
			to.Row++
		}
	}
}

func (b Board) row(r int) []Piece { return b.cells[r*b.size : (r+1)*b.size] }

func emptyBoard(size int) Board {
	return Board{size, slices.Repeat([]Piece{Empty}, size*size)}
}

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
