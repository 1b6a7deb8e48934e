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
	return smudgeBoard{task.NewSlots(strings.Split(smudgeNames[:len(g.smudges)], ""), task.Numbers(1, tallestKey)), g}
}

func (b smudgeBoard) Answer() string { return b.Joined(" ") }

func (b smudgeBoard) View(bool) task.View {
	written := b.clue.written()
	for i, at := range b.smudges {
		written[at.Y][at.X] = smudgeNames[i:i+1] + b.Values[i]
	}
	return task.View{Picture: render.SolitaireTable(smudgeTitle, smudgeDetail, written, smudgeNames[b.At:b.At+1])}
}

func (b smudgeBoard) Hint() (task.Hint, bool) {
	if !b.Agrees(b.sizes) || b.Answer() != "" {
		return task.Hint{}, b.Agrees(b.sizes)
	}
	entered := b.clue.clone()
	for i, at := range b.smudges {
		entered[at.Y][at.X], _ = strconv.Atoi(b.Values[i])
	}
	d := entered.deductions()[0]
	slot := slices.Index(b.smudges, d.at)
	return b.Fill(slot, b.sizes[slot], fmt.Sprintf("Heap %c is %d: %s.", smudgeNames[slot], d.size, entered.reason(d))),
		true
}
