package voronoi

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// An areaBoard is a keypad for the area of each cell. Assisted, it draws the borders too.
type areaBoard struct {
	diagram engine.Diagram
	areas   []string
	at      int
	// typing is set once the cell in hand has a digit. The first replaces what the cell had.
	typing bool
}

func cellName(i int) string { return string(rune('A' + i)) }

func (b *areaBoard) Keys() [][]task.Key {
	var cells, digits []task.Key
	for i := range b.areas {
		cells = append(cells, task.Key{Label: cellName(i), Move: cellName(i), Chosen: i == b.at})
	}
	area := b.areas[b.at]
	hasHalf := b.typing && strings.Contains(area, ".")
	isFull := hasHalf || b.typing && len(area) == len("100")
	for digit := range strings.SplitSeq("1234567890", "") {
		digits = append(digits, task.Key{Label: digit, Move: digit, Disabled: isFull})
	}
	cells = append(cells, task.Key{Label: "½", Move: ".5", Disabled: hasHalf || !b.typing})
	return append(task.KeyRows(cells), task.KeyRows(digits)...)
}

func (b *areaBoard) Move(move string) {
	switch {
	case move[0] >= 'A':
		b.at, b.typing = int(move[0]-'A'), false
	case b.typing:
		b.areas[b.at] += move
	default:
		b.areas[b.at], b.typing = move, true
	}
}

func (b *areaBoard) Answer() string {
	if slices.Contains(b.areas, "") {
		return ""
	}
	return strings.Join(b.areas, " ")
}

func (b *areaBoard) View(assisted bool) task.View {
	picture := render.Voronoi{
		Diagram: b.diagram, Squared: true, NoCells: !assisted, Short: true,
		Title: "How large is cell " + cellName(b.at) + "?", Detail: "Count its squares, then tap the next letter",
	}
	total := 0.0
	for i, area := range b.areas {
		picture.Labels = append(picture.Labels, strings.TrimSpace(cellName(i)+" "+area))
		value, _ := strconv.ParseFloat(area, 64)
		total += value
	}
	view := task.View{Picture: picture.Picture()}
	square := float64(b.diagram.Size * b.diagram.Size)
	if assisted && b.Answer() != "" && total != square {
		view.Note = fmt.Sprintf("Your areas add up to %v, and the square has %v.", total, square)
	}
	return view
}

func (b *areaBoard) Wrong() (cells []string) {
	for i, right := range formatAreas(b.diagram, 2) {
		if b.areas[i] != "" && b.areas[i] != right {
			cells = append(cells, cellName(i))
		}
	}
	return cells
}

func (b *areaBoard) Erase(cell string) { b.areas[cell[0]-'A'], b.typing = "", false }

func (b *areaBoard) Hint() task.Hint {
	i := slices.Index(b.areas, "")
	if i < 0 {
		return task.Hint{}
	}
	cell, area := b.diagram.Cells[i], formatAreas(b.diagram, 2)[i]
	halves := 0
	for j, from := range cell.Polygon {
		to := cell.Polygon[(j+1)%len(cell.Polygon)]
		halves += round(min(math.Abs(to.X-from.X), math.Abs(to.Y-from.Y)), 1)
	}
	hint := task.Hint{Why: fmt.Sprintf("%s has %s and %s: %s.", cellName(i),
		english.Count((round(cell.Area, 2)-halves)/2, "whole square"), english.Count(halves, "half square"),
		area)}
	if i != b.at {
		hint.Moves = []string{cellName(i)}
	}
	digits, hasHalf := strings.CutSuffix(area, ".5")
	hint.Moves = append(hint.Moves, strings.Split(digits, "")...)
	if hasHalf {
		hint.Moves = append(hint.Moves, ".5")
	}
	return hint
}
