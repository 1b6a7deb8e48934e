package solitaire

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	engine "github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// An ancestry asks for the position some steps before a goal. One habit or
// another nearly always finds some way back, so the start's shape is given too.
type ancestry struct {
	start, goal  engine.Position
	steps        int
	tellsLargest bool
}

func inverse(random *rand.Rand, level task.Level) task.Task {
	r := plant(random, level)
	earlier := english.Count(r.steps, "step") + " earlier"
	t := task.Task{
		Statement: rule + fmt.Sprintf("The heaps are now **%v**. Just **%s** there were **%s**. What were they?\n\n",
			r.goal, earlier, r.shape(r.start)) +
			"To undo a step, choose the heap that was new and hand one of its stones to every other heap; " +
			"each stone left over was a heap of 1. " +
			"Its size is how many heaps there were before. Not every choice leads where you want.\n\n" +
			"Answer with the heaps, in any order, as in `4 3`.",
		Input:       r.goal.String() + "\n",
		Placeholder: english.Count(len(r.start), "number") + ", such as 9 4 4 …",
		Solution:    r.start.String(),
		Picture: func() render.Picture {
			return render.SolitaireSteps("What was there "+earlier+"?",
				fmt.Sprintf("This is now. Then there were %s.", r.shape(r.start)), r.goal, 0)
		},
		Judge: r.judge,
	}
	if level != task.Hard {
		t.Goal = fmt.Sprintf("Each step took a stone from every heap, to make a new one. "+
			"Turn back **%s**, and end with **%s**.", english.Count(r.steps, "step"), r.shape(r.start))
		t.Board = func() task.Board { return &backBoard{ancestry: r} }
	}
	return t
}

func (r ancestry) judge(answer []byte) (task.Verdict, error) {
	given, err := readAnswer(answer)
	if err != nil {
		return task.Verdict{}, err
	}
	if given.Stones() != r.goal.Stones() {
		return task.Verdict{}, miscount(given, r.goal)
	}
	picture := func() render.Picture {
		detail := fmt.Sprintf("The goal at step %d: %v", r.steps, r.goal)
		return render.SolitaireSteps("Your heaps, step by step", detail, given, r.steps)
	}
	read := given.String()
	switch reached := after(given, r.steps); {
	case slices.Equal(given, r.goal):
		return task.Verdict{}, task.NewSlip("those are the heaps now, not %s earlier", english.Count(r.steps, "step"))
	case len(given) != len(r.start):
		return task.Verdict{}, task.NewSlip("found %s, but there were %d",
			english.Count(len(given), "heap"), len(r.start))
	case !slices.Equal(reached, r.goal):
		return task.Wrong(picture, "After %s your heaps are %v.", english.Count(r.steps, "step"), reached).For(read), nil
	case r.shape(given) != r.shape(r.start):
		return task.Wrong(picture, "That does lead to the goal, but from %s. Take another way back.",
			r.shape(given)).For(read), nil
	}
	return task.Right(picture).For(read), nil
}

// A shape is what the task tells of a position. The largest heap is 0 if untold.
type shape struct{ heaps, largest int }

func (r ancestry) shape(p engine.Position) shape {
	if r.tellsLargest {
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
func plant(random *rand.Rand, level task.Level) ancestry {
	stones := task.ByLevel(level, task.Between(40, 60), task.Between(60, 84), task.Between(100, 130))
	heaps := task.ByLevel(level, task.Between(6, 10), task.Between(8, 14), task.Between(10, 22))
	ways := task.ByLevel(level, task.Between(4, 7), task.Between(12, 24), task.Between(80, 500))
	r := ancestry{steps: task.ByLevel(level, 3, 5, 9), tellsLargest: level == task.Hard}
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
