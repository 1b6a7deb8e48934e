package rotate

import (
	"fmt"
	"strings"

	engine "github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// A dropBoard shows one rescue at a time, with a key for each column.
// It never shows what a drop does, or trying each key would solve it.
type dropBoard struct {
	*task.Slots
	rescues []rescue
}

func newDropBoard(size int, rescues []rescue) task.Board {
	var solution []string
	for _, r := range rescues {
		solution = append(solution, columnName(r.column))
	}
	columns := strings.Split("abcdefg"[:size], "")
	return dropBoard{task.NewSlots(task.Numbers(1, len(rescues)), columns, solution), rescues}
}

func (b dropBoard) View(bool) task.View {
	r := b.rescues[b.At]
	return task.View{Picture: render.RotateNamed(
		fmt.Sprintf("Board %d of %d: drop a red piece to win", b.At+1, len(b.rescues)),
		"After the turn, it lies under the pieces to its left", r.Board, r.K)}
}

func (b dropBoard) Hint() task.Hint {
	return b.FillNext(func(i int) string {
		r := b.rescues[i]
		dropped, at := drop(r.Board, r.column)
		lifted := 0
		for column := range at.Col {
			if r.Board.At(engine.Cell{Row: at.Row, Col: column}) != engine.Empty {
				lifted++
			}
		}
		line := dropped.Rotated().Longest(r.K)[0]
		return fmt.Sprintf("On board %d, only %s break Blue's line. In %s the piece lands in row %d and lifts %s, "+
			"so that Red has %d in a %s.", i+1, english.List(columnNames(r.blocks), "and"), b.Solution[i], at.Row+1,
			english.Count(lifted, "piece"), line.Len(), wayOf(line.From, line.To))
	})
}
