package task

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/words"
	"github.com/gridbot/gridbot/render"
)

// A solitaireRiddle asks for the position some steps before a goal. One habit or
// another nearly always finds some way back, so the start's shape is given too.
type solitaireRiddle struct {
	start, goal  solitaire.Position
	steps        int
	tellsLargest bool
}

func solitaireInverse(random *rand.Rand, level Level) Task {
	r := solitairePlant(random, level)
	earlier := words.Count(r.steps, "step") + " earlier"
	return Task{
		Title: "Turn back the steps",
		Statement: solitaireRule + fmt.Sprintf("The heaps are now **%v**. Just **%s** there were **%s**. What were they?\n\n", r.goal, earlier, r.shape(r.start)) +
			"To undo a step, choose the heap that was new and hand one of its stones to every other heap; each stone left over was a heap of 1. " +
			"Its size is how many heaps there were before. Not every choice leads where you want.\n\n" +
			"Answer with the heaps, in any order, as in `4 3`.",
		Input:    r.goal.String() + "\n",
		Hint:     words.Count(len(r.start), "number") + ", with spaces between them",
		Solution: r.start.String(),
		Picture: func() render.Picture {
			return render.SolitaireSteps("What was there "+earlier+"?", fmt.Sprintf("This is now. Then there were %s.", r.shape(r.start)), r.goal, 0)
		},
		Judge: r.judge,
		Show: func(answer []byte) (render.Picture, error) {
			given, err := solitaireAnswer(answer)
			if err != nil {
				return render.Picture{}, err
			}
			return render.SolitaireSteps("Your heaps, step by step", fmt.Sprintf("The goal at step %d: %v", r.steps, r.goal), given, r.steps), nil
		},
	}
}

func (r solitaireRiddle) judge(answer []byte) (Verdict, error) {
	given, err := solitaireAnswer(answer)
	if err != nil {
		return Verdict{}, err
	}
	if given.Stones() != r.goal.Stones() {
		return Verdict{}, solitaireMiscount(given, r.goal)
	}
	switch reached := solitaireAfter(given, r.steps); {
	case slices.Equal(given, r.goal):
		return Verdict{}, newSlip("those are the heaps now, not %s earlier", words.Count(r.steps, "step"))
	case len(given) != len(r.start):
		return Verdict{}, newSlip("found %s, but there were %d", words.Count(len(given), "heap"), len(r.start))
	case !slices.Equal(reached, r.goal):
		return Verdict{Remark: fmt.Sprintf("After %s your heaps are %v.", words.Count(r.steps, "step"), reached)}, nil
	case r.shape(given) != r.shape(r.start):
		return Verdict{Remark: fmt.Sprintf("That does lead to the goal, but from %s. Take another way back.", r.shape(given))}, nil
	}
	return Verdict{Accepted: true}, nil
}

// A solitaireShape is what a riddle tells of a position. The largest heap is 0 if untold.
type solitaireShape struct{ heaps, largest int }

func (r solitaireRiddle) shape(p solitaire.Position) solitaireShape {
	if r.tellsLargest {
		return solitaireShape{len(p), p[0]}
	}
	return solitaireShape{heaps: len(p)}
}

func (s solitaireShape) String() string {
	if s.largest > 0 {
		return fmt.Sprintf("%s, the largest of %d", words.Count(s.heaps, "heap"), s.largest)
	}
	return words.Count(s.heaps, "heap")
}

// solitairePlant draws a goal with a set number of ways back, and picks one whose
// shape is rare. Always undoing the largest heap, or always the smallest, misses it.
func solitairePlant(random *rand.Rand, level Level) solitaireRiddle {
	stones := byLevel(level, span{40, 60}, span{60, 84}, span{100, 130})
	heaps := byLevel(level, span{6, 10}, span{8, 14}, span{10, 22})
	ways := byLevel(level, span{4, 7}, span{12, 24}, span{80, 500})
	r := solitaireRiddle{steps: byLevel(level, 3, 5, 9), tellsLargest: level == Hard}
	for {
		r.goal = solitaireAfter(solitaireDeal(random, stones.pick(random), heaps.pick(random)), r.steps)
		var shapes []solitaireShape
		for start := range solitaireAncestors(r.goal, r.steps) {
			if shapes = append(shapes, r.shape(start)); len(shapes) > ways.most {
				break
			}
		}
		if !ways.holds(len(shapes)) {
			continue
		}
		alike := map[solitaireShape]int{}
		for _, shape := range shapes {
			alike[shape]++
		}
		rare := slices.DeleteFunc(slices.Clone(shapes), func(s solitaireShape) bool {
			return s == shapes[0] || s == shapes[len(shapes)-1] || alike[s] > max(1, len(shapes)/50) || !heaps.holds(s.heaps)
		})
		// From inside the cycle, playing on would lead back too.
		if len(rare) == 0 || solitaireGame(r.goal).RepetitionBegins == 0 {
			continue
		}
		chosen := rare[random.IntN(len(rare))]
		for r.start = range solitaireAncestors(r.goal, r.steps) {
			if r.shape(r.start) == chosen {
				return r
			}
		}
	}
}

// solitaireAncestors yields the positions so many steps earlier, undoing the
// largest heap first. It writes each over the last, as most are only counted.
func solitaireAncestors(goal solitaire.Position, steps int) iter.Seq[solitaire.Position] {
	return func(yield func(solitaire.Position) bool) {
		earlier := make([]solitaire.Position, steps)
		var undo func(solitaire.Position, int) bool
		undo = func(position solitaire.Position, left int) bool {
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
				before := append(append(earlier[left-1][:0], position[:i]...), position[i+1:]...)
				before = append(before, make([]int, newHeap-len(before))...)
				for j := range before {
					before[j]++
				}
				if earlier[left-1] = before; !undo(before, left-1) {
					return false
				}
			}
			return true
		}
		undo(goal, steps)
	}
}
