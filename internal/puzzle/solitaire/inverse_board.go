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

// A backBoard turns back a step with each tap, on the heap that the step made.
type backBoard struct {
	ancestry
	tapped []int // the size of the new heap, for each step that is turned back
}

// newHeaps returns the sizes of heap that can have been new: those with a stone for every other heap.
func newHeaps(position engine.Position) []int {
	return slices.DeleteFunc(slices.Compact(slices.Clone(position)), func(size int) bool {
		return size < len(position)-1
	})
}

// before returns the position from which a step made the heap of this size.
func before(position engine.Position, size int) engine.Position {
	return undoStep(nil, position, slices.Index(position, size))
}

// mostNewHeaps is the most choices that a player can meet in turning back so many steps.
func mostNewHeaps(position engine.Position, steps int) (most int) {
	if steps == 0 {
		return 0
	}
	sizes := newHeaps(position)
	for _, size := range sizes {
		most = max(most, len(sizes), mostNewHeaps(before(position, size), steps-1))
	}
	return most
}

func (b *backBoard) stepsLeft() int { return b.steps - len(b.tapped) }

func (b *backBoard) position() engine.Position {
	position := b.goal
	for _, size := range b.tapped {
		position = before(position, size)
	}
	return position
}

func (b *backBoard) Keys() [][]task.Key {
	keys, sizes := make([]task.Key, mostNewHeaps(b.goal, b.steps)), newHeaps(b.position())
	for i := range keys {
		keys[i] = task.Key{Label: "·", Move: "none" + strconv.Itoa(i), Disabled: true}
		if i < len(sizes) && b.stepsLeft() > 0 {
			keys[i] = task.Key{Label: strconv.Itoa(sizes[i]), Move: strconv.Itoa(sizes[i])}
		}
	}
	return task.KeyRows(keys)
}

func (b *backBoard) Move(move string) {
	size, _ := strconv.Atoi(move)
	b.tapped = append(b.tapped, size)
}

func (b *backBoard) Answer() string {
	if b.stepsLeft() > 0 || b.shape(b.position()) != b.shape(b.start) {
		return ""
	}
	return b.position().String()
}

func (b *backBoard) View(bool) task.View {
	position, wanted := b.position(), b.shape(b.start)
	title := fmt.Sprintf("Which heap was new? %s to go", english.Count(b.stepsLeft(), "step"))
	detail := fmt.Sprintf("It gives a stone back to each. End with %s", wanted)
	switch {
	case b.Answer() != "":
		title, detail = fmt.Sprintf("That makes %s", wanted), "Press Check"
	case b.stepsLeft() == 0:
		title, detail = fmt.Sprintf("That makes %s", b.shape(position)), fmt.Sprintf("Undo, and end with %s", wanted)
	case len(newHeaps(position)) == 0:
		title, detail = "No step leads here", "No heap has a stone for each of the others. Undo"
	}
	return task.View{Picture: render.SolitaireSteps(title, detail, position, 0)}
}

// rightHeap returns the size of the new heap once so many steps are turned back.
func (b *backBoard) rightHeap(turnedBack int) int { return len(after(b.start, b.steps-turnedBack-1)) }

// Wrong names the first wrong tap and all that followed it.
func (b *backBoard) Wrong() (sizes []string) {
	for i, size := range b.tapped {
		if len(sizes) > 0 || size != b.rightHeap(i) {
			sizes = append(sizes, strconv.Itoa(size))
		}
	}
	return sizes
}

// Erase takes back the last tap, since the wrong ones are the last.
func (b *backBoard) Erase(string) { b.tapped = b.tapped[:len(b.tapped)-1] }

func (b *backBoard) Hint() task.Hint {
	if b.stepsLeft() == 0 {
		return task.Hint{}
	}
	size := b.rightHeap(len(b.tapped))
	why := fmt.Sprintf("Of the heaps with a stone for each of the others, only %d leads back to %s.",
		size, b.shape(b.start))
	switch {
	case len(newHeaps(b.position())) == 1:
		why = fmt.Sprintf("Only the heap of %d has a stone for each of the others, so it was new.", size)
	case b.stepsLeft() == 1:
		why = fmt.Sprintf("A new heap has a stone from each heap before it, so it is the %d.", size)
	}
	return task.Hint{Moves: []string{strconv.Itoa(size)}, Why: why}
}
