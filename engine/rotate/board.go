// Package rotate solves Rotate, from round 1A of Google Code Jam 2010.
//
// A square board holds red and blue pieces. It is turned a quarter clockwise,
// and then the pieces fall. Who has k or more in a line: across, down or on
// either diagonal?
//
// Everything here takes time linear in the cells of the board, whatever k is.
package rotate

import (
	"fmt"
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
