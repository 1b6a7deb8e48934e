package solitaire

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// A smudgeBoard has a lettered slot for each smudged heap.
type smudgeBoard struct {
	*task.Slots
	smudgedGame
}

const smudgeNames = "abcdefghij"

func (g smudgedGame) board() task.Board {
	names := strings.Split(smudgeNames[:len(g.smudges)], "")
	return smudgeBoard{task.NewSlots(names, task.Numbers(1, tallestKey), g.sizes), g}
}

func (b smudgeBoard) View(bool) task.View {
	written := b.clue.written()
	for i, at := range b.smudges {
		written[at.Y][at.X] = smudgeNames[i:i+1] + b.Values[i]
	}
	return task.View{Picture: render.SolitaireTable(smudgeTitle, smudgeDetail, written, smudgeNames[b.At:b.At+1])}
}

func (b smudgeBoard) Hint() task.Hint {
	if b.IsFull() {
		return task.Hint{}
	}
	entered := b.clue.clone()
	for i, at := range b.smudges {
		entered[at.Y][at.X], _ = strconv.Atoi(b.Values[i])
	}
	d := entered.deductions()[0]
	slot := slices.Index(b.smudges, d.at)
	return b.Fill(slot, fmt.Sprintf("Heap %c is %d: %s.", smudgeNames[slot], d.size, entered.reason(d)))
}
