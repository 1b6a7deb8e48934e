package solitaire

import (
	"fmt"
	"slices"
	"strconv"

	engine "github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// A stepsBoard takes the heaps one at a time, until they hold all the stones.
type stepsBoard struct {
	start   engine.Position
	steps   int
	entered []int
}

func (b *stepsBoard) left() int { return b.start.Stones() - engine.Position(b.entered).Stones() }

func (b *stepsBoard) Keys() [][]task.Key {
	const tallest = 10 // No heap of an easy task grows past this.
	var keys []task.Key
	for i, size := range task.Numbers(1, tallest) {
		keys = append(keys, task.Key{Label: size, Move: size, Disabled: i >= b.left()})
	}
	return task.KeyRows(keys)
}

func (b *stepsBoard) Move(move string) {
	size, _ := strconv.Atoi(move)
	b.entered = append(b.entered, size)
}

func (b *stepsBoard) Answer() string {
	if b.left() > 0 {
		return ""
	}
	return engine.Arrange(b.entered...).String()
}

func (b *stepsBoard) View(bool) task.View {
	detail := "Tap the size of each heap, in any order"
	if len(b.entered) > 0 {
		detail = fmt.Sprintf("Yours: %v, with %s to go", engine.Position(b.entered), english.Count(b.left(), "stone"))
	}
	return task.View{
		Picture: render.SolitaireSteps(fmt.Sprintf("What is there %d steps later?", b.steps), detail, b.start, 0),
	}
}

// compare returns a hint for each heap that is still due, and the entries that are no heap.
func (b *stepsBoard) compare() (due []task.Hint, wrong []string) {
	add := func(size int, why string) {
		if size > 0 {
			due = append(due, task.Hint{
				Moves: []string{strconv.Itoa(size)}, Why: fmt.Sprintf("%s, and ends as %d.", why, size),
			})
		}
	}
	for _, heap := range b.start {
		add(heap-b.steps, fmt.Sprintf("A heap of %d loses a stone at every step", heap))
	}
	for step := range b.steps {
		heaps := len(after(b.start, step))
		add(heaps-(b.steps-step-1),
			fmt.Sprintf("Step %d takes from %d heaps, so its new heap starts as %[2]d", step+1, heaps))
	}
	for _, size := range b.entered {
		i := slices.IndexFunc(due, func(h task.Hint) bool { return h.Moves[0] == strconv.Itoa(size) })
		if i < 0 {
			wrong = append(wrong, strconv.Itoa(size))
		} else {
			due = slices.Delete(due, i, i+1)
		}
	}
	return due, wrong
}

func (b *stepsBoard) Wrong() []string {
	_, wrong := b.compare()
	return wrong
}

func (b *stepsBoard) Erase(name string) {
	size, _ := strconv.Atoi(name)
	i := slices.Index(b.entered, size)
	b.entered = slices.Delete(b.entered, i, i+1)
}

func (b *stepsBoard) Hint() task.Hint {
	due, _ := b.compare()
	if len(due) == 0 {
		return task.Hint{}
	}
	return due[0]
}
