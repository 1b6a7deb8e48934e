package rotate

import (
	"fmt"
	"slices"

	engine "github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// A colourBoard has a toggle for each hidden piece.
type colourBoard struct {
	*task.Toggles
	hiddenPieces
}

func (r hiddenPieces) newBoard() task.Board {
	return colourBoard{task.NewToggles(task.Numbers(1, len(r.hidden)), "RB", "RB", string(r.solution())), r}
}

func (b colourBoard) entered() []engine.Piece {
	colours := slices.Clone(b.given)
	for i, piece := range b.hidden {
		colours[piece] = engine.Piece(b.Values[i])
	}
	return colours
}

// describe says which line a ban forbids, as in "4 blue in a column after the turn".
func (b colourBoard) describe(forbidden ban) string {
	places, when := b.before, "before"
	if forbidden.afterTurn {
		places, when = b.after, "after"
	}
	way := wayOf(places[forbidden.pieces[0]], places[forbidden.pieces[1]])
	return fmt.Sprintf("%d %s in a %s %s the turn", lineLength, colourName(forbidden.colour), way, when)
}

// wayOf names the kind of line through two cells.
func wayOf(from, to engine.Cell) string {
	switch {
	case from.Row == to.Row:
		return "row"
	case from.Col == to.Col:
		return "column"
	}
	return "diagonal"
}

func colourName(colour engine.Piece) string {
	if colour == engine.RedPiece {
		return "red"
	}
	return "blue"
}

func (b colourBoard) View(assisted bool) task.View {
	view, entered := task.View{Picture: b.draw(string(b.Values))}, b.entered()
	i := slices.IndexFunc(b.bans, func(x ban) bool { return x.broken(entered) })
	if assisted && i >= 0 {
		number := 1 + slices.IndexFunc(b.hidden, func(piece int) bool {
			return slices.Contains(b.bans[i].pieces, piece)
		})
		view.Note = fmt.Sprintf("Piece %d is one of %s.", number, b.describe(b.bans[i]))
	}
	return view
}

func (b colourBoard) Hint() task.Hint {
	entered := b.entered()
	for _, forbidden := range b.bans {
		piece, forced := forbidden.forces(entered)
		if forced {
			i := slices.Index(b.hidden, piece)
			return b.Set(i, fmt.Sprintf("Piece %d is %s, or it would make %s.",
				i+1, colourName(opposite(forbidden.colour)), b.describe(forbidden)))
		}
	}
	return task.Hint{}
}
