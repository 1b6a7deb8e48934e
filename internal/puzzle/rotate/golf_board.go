package rotate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// A recolourBoard changes a piece with two taps: its column, and then its row.
type recolourBoard struct {
	layout
	given, colours []engine.Piece
	column         int // -1 until one is chosen
}

func (b *recolourBoard) Keys() [][]task.Key {
	var columns, rows []task.Key
	for i := range b.size {
		letter, number := string(rune('a'+i)), strconv.Itoa(i+1)
		hasPiece := slices.Contains(b.before, engine.Cell{Row: i, Col: b.column})
		columns = append(columns, task.Key{Label: letter, Move: letter, Chosen: i == b.column})
		rows = append(rows, task.Key{Label: number, Move: number, Disabled: !hasPiece})
	}
	return append(task.KeyRows(columns), task.KeyRows(rows)...)
}

func (b *recolourBoard) Move(move string) {
	row, err := strconv.Atoi(move)
	if err != nil {
		b.column = int(move[0] - 'a')
		return
	}
	piece := slices.Index(b.before, engine.Cell{Row: row - 1, Col: b.column})
	b.colours[piece] = opposite(b.colours[piece])
}

func (b *recolourBoard) Answer() string {
	var names []string
	for piece, cell := range b.before {
		if b.colours[piece] != b.given[piece] {
			names = append(names, cellName(cell))
		}
	}
	return strings.Join(names, " ")
}

// View names a line once play has begun, since tracing a piece back through the turn is slow.
func (b *recolourBoard) View(assisted bool) (view task.View) {
	board, changed := b.board(b.colours), b.Answer()
	detail, marked := "Tap a column, then a row, to recolour a piece", 0
	if assisted {
		marked = lineLength
	}
	if changed != "" {
		detail = "Changed: " + changed
	}
	if assisted && changed != "" {
		view.Note = cmp.Or(lineLeft(b.layout, board), "No line is left: press Check.")
	}
	view.Picture = render.RotateNamed("Leave no 4 in a line after the turn", detail, board, marked)
	return view
}
