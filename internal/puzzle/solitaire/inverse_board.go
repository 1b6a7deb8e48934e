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

// An undoBoard turns back a step with each tap, on the heap that the step made.
type undoBoard struct {
	ancestry
	position engine.Position
	left     int // steps to turn back
}

// choices returns the sizes of heap that can have been new: those with a stone for every other heap.
func (b *undoBoard) choices() []int {
	return slices.DeleteFunc(slices.Compact(slices.Clone(b.position)), func(size int) bool {
		return size < len(b.position)-1
	})
}

func (b *undoBoard) Keys() [][]task.Key {
	const room = 10 // Eleven different heaps with a stone for each other would hold more than any task with a board.
	keys, choices := make([]task.Key, room), b.choices()
	for i := range keys {
		keys[i] = task.Key{Label: "·", Move: "none" + strconv.Itoa(i), Disabled: true}
		if i < len(choices) && b.left > 0 {
			keys[i] = task.Key{Label: strconv.Itoa(choices[i]), Move: strconv.Itoa(choices[i])}
		}
	}
	return task.KeyRows(keys)
}

func (b *undoBoard) Move(move string) {
	size, _ := strconv.Atoi(move)
	b.position = undoStep(nil, b.position, slices.Index(b.position, size))
	b.left--
}

func (b *undoBoard) Answer() string {
	if b.left > 0 {
		return ""
	}
	return b.position.String()
}

func (b *undoBoard) View(assisted bool) task.View {
	title := fmt.Sprintf("Which heap was new? %s to go", english.Count(b.left, "step"))
	detail := fmt.Sprintf("It goes back to the others. End with %s", b.shape(b.start))
	if b.left == 0 {
		title, detail = fmt.Sprintf("That makes %s", b.shape(b.position)),
			fmt.Sprintf("The task asks for %s", b.shape(b.start))
	}
	view := task.View{Picture: render.SolitaireSteps(title, detail, b.position, 0)}
	if assisted && b.left > 0 && len(b.choices()) == 0 {
		view.Note = "No heap has a stone for each of the others, so no step leads here."
	}
	return view
}

func (b *undoBoard) Hint() (task.Hint, bool) {
	if b.left == 0 || !slices.Equal(b.position, after(b.start, b.left)) {
		return task.Hint{}, slices.Equal(b.position, b.start) && b.left == 0
	}
	size := len(after(b.start, b.left-1))
	why := fmt.Sprintf("Of the heaps with a stone for each of the others, only %d leads back to %s.",
		size, b.shape(b.start))
	switch {
	case len(b.choices()) == 1:
		why = fmt.Sprintf("Only the heap of %d has a stone for each of the others, so it was new.", size)
	case b.left == 1:
		why = fmt.Sprintf("A new heap has a stone from each heap before it, so it is the %d.", size)
	}
	return task.Hint{Moves: []string{strconv.Itoa(size)}, Why: why}, true
}
