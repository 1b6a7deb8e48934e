package automaton

import (
	"context"
	"fmt"
	"strconv"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

// A rowBoard has a key for each cell in a window on an endless row. It serves golf and Tinker.
type rowBoard struct {
	game   engine.Game
	target lifespan // 0 in Tinker
	filled map[int]bool
	left   int // the place of the window's first cell
}

const (
	windowCells = 15
	// MaxTinkerWidth bounds a row that is changed by tapping.
	MaxTinkerWidth = 60
)

// Tinker returns a board on which a row can be changed at will. It is always finished.
func Tinker(game engine.Game, row engine.Row) task.Board {
	b := &rowBoard{game: game, filled: map[int]bool{}}
	shape := row.Line().Shape
	b.left = min(0, (shape.Width()-windowCells)/2)
	for i := range shape.Width() {
		b.filled[i] = shape.Filled(i)
	}
	return b
}

func (l lifespan) board() task.Board {
	return &rowBoard{game: engine.Game{Lines: 2 * int(l)}, target: l, filled: map[int]bool{}}
}

func (b *rowBoard) Keys() [][]task.Key {
	cells := task.NumberKeys(windowCells, func(number int) bool { return b.filled[b.left+number-1] })
	return append(cells, []task.Key{
		{Label: "← More", Move: "left", Disabled: b.left <= -windowCells},
		{Label: "Clear", Move: "clear"},
		{Label: "More →", Move: "right", Disabled: b.left >= MaxTinkerWidth},
	})
}

func (b *rowBoard) Move(move string) {
	switch move {
	case "left":
		b.left -= task.KeysPerRow
	case "right":
		b.left += task.KeysPerRow
	case "clear":
		clear(b.filled)
	default:
		number, _ := strconv.Atoi(move)
		b.filled[b.left+number-1] = !b.filled[b.left+number-1]
	}
}

// cells returns so many cells from a place on.
func (b *rowBoard) cells(from, count int) engine.Row {
	return rowOf(count, func(i int) bool { return b.filled[from+i] })
}

// firstPlace is where the row starts: further left than the window can go.
const firstPlace = -2 * windowCells

// row returns all that the window can reach.
func (b *rowBoard) row() engine.Row { return b.cells(firstPlace, MaxTinkerWidth+4*windowCells) }

func (b *rowBoard) Answer() string { return b.row().Line().Shape.String() }

func (b *rowBoard) View(assisted bool) task.View {
	return task.View{Picture: func() render.Picture { return b.draw(assisted) }, Shows: fmt.Sprint(b.row(), b.left)}
}

func (b *rowBoard) draw(assisted bool) render.Picture {
	const columns, depth = 56, 30
	window := render.AutomatonPaper{Lines: []string{b.cells(b.left, windowCells).String()}, Numbers: map[int]int{}}
	for i := range windowCells {
		window.Numbers[i] = i + 1
	}
	row, from := b.row(), b.left-firstPlace-(columns-windowCells)/2
	run := render.AutomatonPaper{Lines: []string{cellsOf(row.Line(), from, from+columns)}, Shaded: int(b.target)}
	for line := row.Line(); assisted && len(run.Lines) < depth; {
		line = b.game.Rule.Next(line)
		run.Lines = append(run.Lines, cellsOf(line, from, from+columns))
	}
	title, detail := b.heading(row, assisted)
	return render.AutomatonPapers(title, detail, !assisted, window, run)
}

func (b *rowBoard) heading(row engine.Row, assisted bool) (title, detail string) {
	result, _ := b.game.Classify(context.Background(), row) // The row is far within the limits.
	if b.target == 0 {
		return english.Capital(result.Verdict.String()), english.Capital(words.AutomatonEvidence(result))
	}
	title = fmt.Sprintf("Vanish on line %d, from a narrow row", b.target)
	width := rowWidth(row)
	switch {
	case width == 0:
		return title, "Tap a number to fill that cell of line 1"
	case !assisted:
		return title, "Your row is " + english.Count(width, "cell") + " wide"
	}
	return title, fmt.Sprintf("%s wide, and %s: %s",
		english.Count(width, "cell"), result.Verdict, words.AutomatonGist(result))
}

// How a key writes a cell.
const filledLabel, blankLabel = "#", "_"

func cellToggles(names []string, solution string) *task.Toggles {
	filled := task.Choice{Value: '#', Offer: " " + filledLabel, Set: " ⬛", Brush: "⬛"}
	blank := task.Choice{Value: '.', Offer: " " + blankLabel, Set: " ⬜", Brush: "⬜"}
	return task.NewToggles(names, filled, blank, solution)
}

// fiveAround returns the cell at a place with its four neighbours.
func fiveAround(cells string, place int) string { return ("...." + cells + "....")[place+2 : place+7] }

func filledOrBlank(filled bool) string {
	if filled {
		return "filled"
	}
	return "blank"
}
