package task

import (
	"math/rand/v2"
	"slices"

	"github.com/gridbot/gridbot/engine/rotate"
)

// A rotateShape is where a board's pieces stand, whatever their colours.
// They are numbered in reading order.
type rotateShape struct {
	size          int
	before, after []rotate.Cell // by piece
}

// newRotateShape shuffles a fixed set of column heights, so that every board of a size has as many pieces.
func newRotateShape(random *rand.Rand, size int) rotateShape {
	shape := rotateShape{size: size}
	ranks := random.Perm(size)
	for row := range size {
		for column, rank := range ranks {
			if row >= rank*3/4 {
				shape.before = append(shape.before, rotate.Cell{Row: row, Col: column})
			}
		}
	}
	for _, to := range shape.board(slices.Repeat([]rotate.Piece{rotate.RedPiece}, len(shape.before))).Moves {
		shape.after = append(shape.after, to)
	}
	return shape
}

// rows writes the board before the turn, with any mark for each piece.
func (s rotateShape) rows(marks []rotate.Piece) []string {
	cells := slices.Repeat([]rotate.Piece{rotate.Empty}, s.size*s.size)
	for i, cell := range s.before {
		cells[cell.Row*s.size+cell.Col] = marks[i]
	}
	var rows []string
	for row := range slices.Chunk(cells, s.size) {
		rows = append(rows, string(row))
	}
	return rows
}

func (s rotateShape) board(colours []rotate.Piece) rotate.Board {
	board, _ := rotate.NewBoard(s.rows(colours)...) // The rows are square, and hold only pieces.
	return board
}

// windows returns every k pieces that stand in a line, given the place of each.
func (s rotateShape) windows(places []rotate.Cell, k int) (windows [][]int) {
	pieceAt := slices.Repeat([]int{-1}, s.size*s.size)
	for piece, cell := range places {
		pieceAt[cell.Row*s.size+cell.Col] = piece
	}
	window := make([]int, 0, k)
	for _, start := range places {
		for _, step := range []rotate.Cell{{Col: 1}, {Row: 1}, {Row: 1, Col: 1}, {Row: 1, Col: -1}} {
			window = window[:0]
			for row, column := start.Row, start.Col; len(window) < k; row, column = row+step.Row, column+step.Col {
				if row >= s.size || column < 0 || column >= s.size || pieceAt[row*s.size+column] < 0 {
					break
				}
				window = append(window, pieceAt[row*s.size+column])
			}
			if len(window) == k {
				windows = append(windows, slices.Clone(window))
			}
		}
	}
	return windows
}

// plant adds bans that give a colour to n pieces of a line that the turn makes.
// A line that was a row before the turn would be too easy to see.
func (s rotateShape) plant(random *rand.Rand, after [][]int, n int, colour rotate.Piece) rotateBans {
	window := after[random.IntN(len(after))]
	for s.after[window[0]].Col == s.after[window[1]].Col {
		window = after[random.IntN(len(after))]
	}
	var bans rotateBans
	for _, i := range random.Perm(len(window))[:n] {
		bans = append(bans, rotateBan{window[i : i+1], rotateOther(colour)})
	}
	return bans
}

// A rotateBan says that some pieces may not all be of one colour.
type rotateBan struct {
	pieces []int
	colour rotate.Piece
}

type rotateBans []rotateBan

// rotateUnknown marks a piece whose colour is not given.
const rotateUnknown rotate.Piece = '?'

func rotateOther(colour rotate.Piece) rotate.Piece {
	return rotate.RedPiece + rotate.BluePiece - colour
}

func rotateRandomColours(random *rand.Rand, n int) []rotate.Piece {
	colours := make([]rotate.Piece, n)
	for i := range colours {
		colours[i] = [...]rotate.Piece{rotate.RedPiece, rotate.BluePiece}[random.IntN(2)]
	}
	return colours
}

func rotateBanAll(windows [][]int, colour rotate.Piece) rotateBans {
	bans := make(rotateBans, len(windows))
	for i, window := range windows {
		bans[i] = rotateBan{window, colour}
	}
	return bans
}

func (b rotateBan) broken(colours []rotate.Piece) bool {
	return !slices.ContainsFunc(b.pieces, func(piece int) bool { return colours[piece] != b.colour })
}

// satisfy colours n pieces at random, then keeps flipping a piece of some broken
// ban, mostly the one that breaks fewest others (WalkSAT). It may give up.
func (bans rotateBans) satisfy(random *rand.Rand, n int) (colours []rotate.Piece, ok bool) {
	colours = rotateRandomColours(random, n)
	bansOn := make([]rotateBans, n)
	var suspects rotateBans // Every broken ban is here, and perhaps some that were mended since.
	for _, ban := range bans {
		for _, piece := range ban.pieces {
			bansOn[piece] = append(bansOn[piece], ban)
		}
		if ban.broken(colours) {
			suspects = append(suspects, ban)
		}
	}
	flip := func(piece int, broken rotateBans) rotateBans {
		colours[piece] = rotateOther(colours[piece])
		for _, ban := range bansOn[piece] {
			if ban.colour == colours[piece] && ban.broken(colours) {
				broken = append(broken, ban)
			}
		}
		return broken
	}

	var damage rotateBans
	for flips := 0; len(suspects) > 0 && flips < 4*n; {
		i := random.IntN(len(suspects))
		ban := suspects[i]
		if suspects = slices.Delete(suspects, i, i+1); !ban.broken(colours) {
			continue
		}
		best, least := 0, len(bans)
		for _, piece := range ban.pieces {
			damage = flip(piece, damage[:0])
			colours[piece] = ban.colour
			if cost := 2*len(damage) + random.IntN(4); cost < least {
				best, least = piece, cost
			}
		}
		suspects = flip(best, suspects)
		flips++
	}
	return colours, len(suspects) == 0
}

// deducible reports whether a piece's colour follows by repeating the one step
// that a person takes: the last piece under a ban must be of the other colour.
func (bans rotateBans) deducible(wanted int, given []rotate.Piece) bool {
	known := slices.Clone(given)
	for progress := true; progress; {
		progress = false
		for _, ban := range bans {
			last, others := 0, 0
			for _, piece := range ban.pieces {
				if known[piece] != ban.colour {
					last, others = piece, others+1
				}
			}
			if others == 1 && known[last] == rotateUnknown {
				if last == wanted {
					return true
				}
				known[last], progress = rotateOther(ban.colour), true
			}
		}
	}
	return false
}
