// Package rotate holds the file formats and the tasks of Rotate.
package rotate

import (
	"math/rand/v2"
	"slices"

	engine "github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/internal/text"
)

// Puzzle returns the puzzle with its tasks.
func Puzzle() task.Puzzle {
	return task.Puzzle{
		Name: "rotate", Title: "Rotate", Syntax: syntax(), FromFile: given, Labels: labels,
		Forward: forward, Inverse: inverse, Golf: golf, Logic: logic,
	}
}

func labels(task.Level) map[task.Kind]task.Label {
	return map[task.Kind]task.Label{
		task.Forward: {Title: "Who wins after the turn?"},
		task.Inverse: {Title: "Colour the hidden pieces"},
		task.Golf:    {Title: "Break every line", Unit: "change"},
		task.Logic:   {Title: "The winning drop"},
	}
}

const rule = "A board of red (R) and blue (B) pieces is turned a quarter clockwise, and then the pieces fall. " +
	"Lines run across, down or diagonally."

// lineLength is the length of a line in the inverse and golf tasks.
const lineLength = 4

// A layout is where a board's pieces stand, whatever their colours.
// They are numbered in reading order.
type layout struct {
	size          int
	before, after []engine.Cell // by piece
}

// randomLayout shuffles a fixed set of column heights, so that every board of a size has as many pieces.
func randomLayout(random *rand.Rand, size int) layout {
	shape := layout{size: size}
	ranks := random.Perm(size)
	for row := range size {
		for column, rank := range ranks {
			if row >= rank*3/4 {
				shape.before = append(shape.before, engine.Cell{Row: row, Col: column})
			}
		}
	}
	for _, to := range shape.board(slices.Repeat([]engine.Piece{engine.RedPiece}, len(shape.before))).Moves {
		shape.after = append(shape.after, to)
	}
	return shape
}

// rows writes the board before the turn, with any mark for each piece.
func (s layout) rows(marks []engine.Piece) []string {
	cells := slices.Repeat([]engine.Piece{engine.Empty}, s.size*s.size)
	for i, cell := range s.before {
		cells[cell.Row*s.size+cell.Col] = marks[i]
	}
	return rowsOf(cells, s.size)
}

func (s layout) board(colours []engine.Piece) engine.Board { return boardOf(s.rows(colours)) }

func rowsOf(cells []engine.Piece, size int) []string {
	rows := make([]string, size)
	for row := range rows {
		rows[row] = string(cells[row*size:][:size])
	}
	return rows
}

// boardOf takes rows that are known to be square, and to hold only pieces.
func boardOf(rows []string) engine.Board {
	board, _ := engine.NewBoard(rows...)
	return board
}

// windows returns every k pieces that stand in a line, given the place of each.
func (s layout) windows(places []engine.Cell, k int) (windows [][]int) {
	pieceAt := slices.Repeat([]int{-1}, s.size*s.size)
	for piece, cell := range places {
		pieceAt[cell.Row*s.size+cell.Col] = piece
	}
	window := make([]int, 0, k)
	for _, start := range places {
		for _, step := range []engine.Cell{{Col: 1}, {Row: 1}, {Row: 1, Col: 1}, {Row: 1, Col: -1}} {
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
func (s layout) plant(random *rand.Rand, after [][]int, n int, colour engine.Piece) banList {
	window := after[random.IntN(len(after))]
	for s.after[window[0]].Col == s.after[window[1]].Col {
		window = after[random.IntN(len(after))]
	}
	return slice.Map(random.Perm(len(window))[:n], func(i int) ban {
		return ban{pieces: window[i : i+1], colour: opposite(colour)}
	})
}

// A ban says that some pieces may not all be of one colour.
type ban struct {
	pieces []int
	colour engine.Piece
	// afterTurn says when the pieces stand in a line, for a hint.
	afterTurn bool
}

type banList []ban

// unknown marks a piece whose colour is not given.
const unknown engine.Piece = '?'

func opposite(colour engine.Piece) engine.Piece {
	return engine.RedPiece + engine.BluePiece - colour
}

func randomColours(random *rand.Rand, n int) []engine.Piece {
	colours := make([]engine.Piece, n)
	for i := range colours {
		colours[i] = [...]engine.Piece{engine.RedPiece, engine.BluePiece}[random.IntN(2)]
	}
	return colours
}

func banAll(windows [][]int, colour engine.Piece) banList {
	return slice.Map(windows, func(window []int) ban { return ban{pieces: window, colour: colour} })
}

func (b ban) broken(colours []engine.Piece) bool {
	return !slices.ContainsFunc(b.pieces, func(piece int) bool { return colours[piece] != b.colour })
}

// satisfy colours n pieces at random, then keeps flipping a piece of some broken
// ban, mostly the one that breaks fewest others (WalkSAT). It may give up.
func (bans banList) satisfy(random *rand.Rand, n int) (colours []engine.Piece, ok bool) {
	colours = randomColours(random, n)
	bansOn := make([]banList, n)
	var suspects banList // Every broken ban is here, and perhaps some that have been fixed since.
	for _, ban := range bans {
		for _, piece := range ban.pieces {
			bansOn[piece] = append(bansOn[piece], ban)
		}
		if ban.broken(colours) {
			suspects = append(suspects, ban)
		}
	}
	flip := func(piece int, broken banList) banList {
		colours[piece] = opposite(colours[piece])
		for _, ban := range bansOn[piece] {
			if ban.colour == colours[piece] && ban.broken(colours) {
				broken = append(broken, ban)
			}
		}
		return broken
	}

	var damage banList
	for flips := 0; len(suspects) > 0 && flips < 4*n; {
		i := random.IntN(len(suspects))
		ban := suspects[i]
		suspects = slices.Delete(suspects, i, i+1)
		if !ban.broken(colours) {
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

// forces returns the one unknown piece under a ban, if all the others have the banned colour.
func (b ban) forces(known []engine.Piece) (last int, ok bool) {
	others := 0
	for _, piece := range b.pieces {
		if known[piece] != b.colour {
			last, others = piece, others+1
		}
	}
	return last, others == 1 && known[last] == unknown
}

// deducible reports whether a piece's colour follows by repeating the one step
// that a person takes: the last piece under a ban must be of the other colour.
func (bans banList) deducible(wanted int, given []engine.Piece) bool {
	known := slices.Clone(given)
	for progress := true; progress; {
		progress = false
		for _, ban := range bans {
			if last, ok := ban.forces(known); ok {
				if last == wanted {
					return true
				}
				known[last], progress = opposite(ban.colour), true
			}
		}
	}
	return false
}

var (
	pieceNumber = lazy.MustCompile(`(?i)\b(\d+ ?[:=.)-]?) *(?:[a-jr]\b|red|blue|[🔴🟥🔵🟦])`)
	outcomeName = lazy.MustCompile(`(?i)\b(?:r(ed)|b(lue)|n(one|obody))\b`)
	verb        = lazy.MustCompile(`(?i)\b(recolou?r|change|flip|case|wins?)\b`)
)

// syntax shortens "red", "blue" and "nobody" to initials, which serve as outcomes, and the colours as pieces too.
func syntax() task.Syntax {
	return task.Syntax{
		Strip: func(answer string) string {
			answer = task.WithoutLabels(task.StripList(text.Blank(answer, verb())), pieceNumber())
			return text.Blank(answer, outcomeName())
		},
		Word: task.Words(`\d*[rb]+|[a-z]?\d+|case\d*|neither|both|n|bo|bl`),
	}
}
