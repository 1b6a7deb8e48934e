package task

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/mistake"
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
		return Verdict{}, mistake.New("no stone is ever lost, so the heaps must hold %d, not %d", r.goal.Stones(), given.Stones())
	}
	switch reached := solitaireAfter(given, r.steps); {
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
	stones := byLevel(level, solitaireSpan{24, 34}, solitaireSpan{40, 52}, solitaireSpan{100, 130})
	heaps := byLevel(level, solitaireSpan{6, 9}, solitaireSpan{7, 13}, solitaireSpan{10, 22})
	ways := byLevel(level, solitaireSpan{4, 7}, solitaireSpan{12, 24}, solitaireSpan{80, 500})
	r := solitaireRiddle{steps: byLevel(level, 3, 5, 9), tellsLargest: level == Hard}
	for {
		r.goal = solitaireAfter(solitaireDeal(random, stones.pick(random), heaps.pick(random)), r.steps)
		starts := solitaireAncestors(nil, r.goal, r.steps, ways.most+1)
		// From inside the cycle, playing on would lead back too.
		if !ways.holds(len(starts)) || solitaireGame(r.goal).RepetitionBegins == 0 {
			continue
		}
		alike := map[solitaireShape]int{}
		for _, start := range starts {
			alike[r.shape(start)]++
		}
		delete(alike, r.shape(starts[0]))
		delete(alike, r.shape(starts[len(starts)-1]))
		for _, i := range random.Perm(len(starts)) {
			r.start = starts[i]
			if n := alike[r.shape(r.start)]; n >= 1 && n <= max(1, len(starts)/50) && heaps.holds(len(r.start)) {
				return r
			}
		}
	}
}

// solitaireAncestors appends the positions so many steps earlier, until there
// are enough. At each step it undoes the largest heap first.
func solitaireAncestors(found []solitaire.Position, position solitaire.Position, steps, enough int) []solitaire.Position {
	if steps == 0 {
		return append(found, position)
	}
	for i, newHeap := range position {
		if newHeap < len(position)-1 || len(found) == enough {
			break
		}
		if i > 0 && newHeap == position[i-1] {
			continue
		}
		before := append(append(make(solitaire.Position, 0, newHeap), position[:i]...), position[i+1:]...)[:newHeap]
		for j := range before {
			before[j]++
		}
		found = solitaireAncestors(found, before, steps-1, enough)
	}
	return found
}
