package solitaire

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"

	engine "github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// An inverseTask asks for the position some steps before a goal. A simple rule of
// thumb nearly always finds some way back, so the start's shape is given too.
type inverseTask struct {
	start, goal  engine.Position
	steps        int
	givesLargest bool
}

func inverse(random *rand.Rand, level task.Level) task.Task {
	r := plant(random, level)
	earlier := english.Count(r.steps, "step") + " earlier"
	return task.Task{
		Statement: rule + fmt.Sprintf("The heaps are now **%v**. Just **%s** there were **%s**. What were they?\n\n",
			r.goal, earlier, r.shape(r.start)) +
			"To undo a step, choose the heap that was new and give one of its stones to every other heap; " +
			"each stone left over was a heap of 1. " +
			"Its size is how many heaps there were before. Not every choice leads where you want.\n\n" +
			"Answer with the heaps, in any order, as in `4 3`.",
		Input:       r.goal.String() + "\n",
		Placeholder: english.Count(len(r.start), "number") + ", such as 9 4 4 …",
		Solution:    r.start.String(),
		Picture:     r.question,
		Judge:       r.judge,
		Goal: fmt.Sprintf("Each step took a stone from every heap, to make a new one. "+
			"Turn back **%s**, and end with **%s**.", english.Count(r.steps, "step"), r.shape(r.start)),
		Board: func() task.Board { return &backBoard{inverseTask: r} },
	}
}

func (r inverseTask) question() render.Picture {
	return render.SolitaireSteps("What was there "+english.Count(r.steps, "step")+" earlier?",
		fmt.Sprintf("This is now. Then there were %s.", r.shape(r.start)), r.goal, 0)
}

func (r inverseTask) judge(answer []byte) (task.Verdict, error) {
	given, err := readAnswer(answer)
	steps := english.Count(r.steps, "step")
	switch {
	case err != nil:
		return task.Verdict{}, err
	case given.Stones() != r.goal.Stones():
		return task.Verdict{}, miscount(given, r.goal)
	case slices.Equal(given, r.goal):
		return task.Verdict{}, task.NewNonAttempt("those are the heaps now, not %s earlier", steps)
	case len(given) != len(r.start):
		return task.Verdict{}, task.NewNonAttempt("found %s, but there were %d",
			english.Count(len(given), "heap"), len(r.start))
	}
	picture := func() render.Picture {
		detail := fmt.Sprintf("The goal at step %d: %v", r.steps, r.goal)
		return render.SolitaireSteps("Your heaps, step by step", detail, given, r.steps)
	}
	reached, shape := after(given, r.steps), r.shape(given)
	return task.Right(given.String(), picture).
		Unless(!slices.Equal(reached, r.goal), "After %s your heaps are %v.", steps, reached).
		Unless(shape != r.shape(r.start), "That does lead to the goal, but from %s. Take another way back.", shape), nil
}

// A shape is what the task says about a position. The largest heap is 0 if it is not given.
type shape struct{ heaps, largest int }

func (r inverseTask) shape(p engine.Position) shape {
	if r.givesLargest {
		return shape{len(p), p[0]}
	}
	return shape{heaps: len(p)}
}

func (s shape) String() string {
	if s.largest > 0 {
		return fmt.Sprintf("%s, the largest of %d", english.Count(s.heaps, "heap"), s.largest)
	}
	return english.Count(s.heaps, "heap")
}

// plant draws a goal with a set number of ways back, and picks one whose
// shape is rare. Always undoing the largest heap, or always the smallest, misses it.
func plant(random *rand.Rand, level task.Level) inverseTask {
	stones := task.ByLevel(level, task.Between(40, 60), task.Between(60, 84), task.Between(100, 130))
	heaps := task.ByLevel(level, task.Between(6, 10), task.Between(8, 14), task.Between(10, 22))
	ways := task.ByLevel(level, task.Between(4, 7), task.Between(12, 24), task.Between(80, 500))
	r := inverseTask{steps: task.ByLevel(level, 3, 5, 9), givesLargest: level == task.Hard}
	for {
		r.goal = after(deal(random, stones.Pick(random), heaps.Pick(random)), r.steps)
		var shapes []shape
		for start := range ancestors(r.goal, r.steps) {
			shapes = append(shapes, r.shape(start))
			if len(shapes) > ways.Most {
				break
			}
		}
		if !ways.Holds(len(shapes)) {
			continue
		}
		alike := map[shape]int{}
		for _, shape := range shapes {
			alike[shape]++
		}
		rare := slices.DeleteFunc(slices.Clone(shapes), func(s shape) bool {
			return s == shapes[0] || s == shapes[len(shapes)-1] || alike[s] > max(1, len(shapes)/50) ||
				!heaps.Holds(s.heaps)
		})
		// From inside the cycle, playing on would lead back too.
		if len(rare) == 0 || play(r.goal).RepetitionBegins == 0 {
			continue
		}
		chosen := rare[random.IntN(len(rare))]
		for r.start = range ancestors(r.goal, r.steps) {
			if r.shape(r.start) == chosen {
				return r
			}
		}
	}
}

// ancestors yields the positions so many steps earlier, undoing the
// largest heap first. It writes each over the last, as most are only counted.
func ancestors(goal engine.Position, steps int) iter.Seq[engine.Position] {
	return func(yield func(engine.Position) bool) {
		earlier := make([]engine.Position, steps)
		var undo func(engine.Position, int) bool
		undo = func(position engine.Position, left int) bool {
			if left == 0 {
				return yield(position)
			}
			for i, newHeap := range position {
				if newHeap < len(position)-1 {
					break
				}
				if i > 0 && newHeap == position[i-1] {
					continue
				}
				earlier[left-1] = undoStep(earlier[left-1], position, i)
				if !undo(earlier[left-1], left-1) {
					return false
				}
			}
			return true
		}
		undo(goal, steps)
	}
}

// undoStep returns the position before the step that made heap i, in the memory of spare.
func undoStep(spare, position engine.Position, i int) engine.Position {
	before := append(append(spare[:0], position[:i]...), position[i+1:]...)
	before = append(before, make([]int, position[i]-len(before))...)
	for j := range before {
		before[j]++
	}
	return before
}

// A backBoard turns back a step with each tap, on the heap that the step made.
type backBoard struct {
	inverseTask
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

// View has no picture, since the keys offer the heaps of the last line, and not those of the question.
func (b *backBoard) View(bool) task.View {
	position, text := b.goal, fmt.Sprintf("Now: **%v**\n", b.goal)
	for i, size := range b.tapped {
		position = before(position, size)
		text += fmt.Sprintf("Back %d: **%v**\n", i+1, position)
	}
	title, detail := "Which heap was new?", "It gives a stone back to each."
	switch {
	case b.Answer() != "":
		title, detail = fmt.Sprintf("That makes %s.", b.shape(position)), "Press Check."
	case b.stepsLeft() == 0:
		title, detail = fmt.Sprintf("That makes %s.", b.shape(position)), "Undo, and try another way."
	case len(newHeaps(position)) == 0:
		title, detail = "No step leads here.", "No heap has a stone for each of the others. Undo."
	}
	return task.View{
		Text:     text + title + " " + detail,
		Snapshot: func() render.Picture { return render.SolitaireSteps(title, detail, position, 0) },
	}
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
