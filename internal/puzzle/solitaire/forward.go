package solitaire

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	engine "github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/render"
)

// easyForward asks for an early position. Games that can be played
// to their cycle by eye are too few to give every player their own.
func easyForward(random *rand.Rand) task.Task {
	const steps, tallest, vanishing = 4, 12, 2
	var start engine.Position
	for {
		start = deal(random, task.Between(28, 48).Pick(random), task.Between(6, 8).Pick(random))
		// Heaps that run out on the way make the new ones differ.
		if start[0] <= tallest && start[len(start)-vanishing] < steps && play(start).RepetitionBegins > steps {
			break
		}
	}
	want := after(start, steps)
	return task.Task{
		Goal: fmt.Sprintf("A step takes a stone from every heap, to make a new one. What is there **%d steps** later?",
			steps),
		Board: func() task.Board { return &stepsBoard{start: start, steps: steps} },
		Statement: rule + fmt.Sprintf("The heaps are **%v**. What are they **%d steps** later?\n\n", start, steps) +
			"Answer with the heaps, in any order, as in `3 2 1 1`.",
		Input:       start.String() + "\n",
		Placeholder: "the heaps, such as 3 2 1 1",
		Solution:    want.String(),
		Picture:     (&stepsBoard{start: start, steps: steps}).question,
		Judge: func(answer []byte) (task.Verdict, error) {
			got, err := readStep(bytes.NewReader(answer), steps)
			picture := func() render.Picture {
				if stray := without(got, want); len(stray) > 0 {
					return render.SolitaireSteps("Your heaps",
						fmt.Sprintf("These are not there at step %d: %v", steps, stray), got, 0)
				}
				return render.SolitaireSteps("The heaps, step by step",
					"Each step turns the bottom row into a new heap", start, steps)
			}
			switch {
			case err != nil:
				return task.Verdict{}, err
			case got.Stones() != start.Stones():
				return task.Verdict{}, miscount(got, start)
			case slices.Equal(got, start):
				return task.Verdict{}, task.NewNonAttempt("those are the heaps at the start, not %d steps later", steps)
			}
			return task.Right(got.String(), picture).Unless(!slices.Equal(got, want), "A new heap has as many stones "+
				"as there were heaps, and shrinks like the others from the next step on."), nil
		},
	}
}

// without returns the heaps of a position that another has no match for.
func without(position, other engine.Position) engine.Position {
	left := slices.Clone(position)
	for _, heap := range other {
		if i := slices.Index(left, heap); i >= 0 {
			left = slices.Delete(left, i, i+1)
		}
	}
	return left
}

// forward asks where a game enters its cycle. The position is asked
// for too, because two small numbers alone could be guessed.
func forward(random *rand.Rand, level task.Level) task.Task {
	if level == task.Easy {
		return easyForward(random)
	}
	return cycleTask(balancedGame(random, level))
}

const cycleTitle = "Find the cycle"

func cycleTask(game engine.Game) task.Task {
	want := outcomeOf(game)
	return task.Task{
		Title: cycleTitle,
		Statement: rule + fmt.Sprintf("Step 0 is **%v**. Play on until you reach a position that you have seen "+
			"before.\n\n", english.Shorten(game.Start.String(), 600)) +
			"Answer with the step at which you **first** saw it, how many steps later it came again, and its heaps. " +
			"From `4 3`, the position `3 2 2` comes at steps 1 and 5, so the answer would be `1 4 / 3 2 2`.",
		Input:       game.Start.String() + "\n",
		Placeholder: "step, cycle length, heaps: 1 4 / 3 2 2",
		Solution:    want.String(),
		Picture: func() render.Picture {
			return render.SolitaireSteps("Which position comes again first?",
				"This is step 0: "+words.SolitaireSize(game.Start), game.Start, 0)
		},
		Judge: func(answer []byte) (task.Verdict, error) {
			got, err := readOutcome(bytes.NewReader(answer))
			switch {
			case err != nil:
				return task.Verdict{}, err
			case got.Position.Stones() != game.Start.Stones():
				return task.Verdict{}, mistake.New("after the step and the cycle's length, "+
					"the heaps must hold all %d stones, not %d", game.Start.Stones(), got.Position.Stones())
			}
			shown, isRight := game, got.String() == want.String()
			if !isRight {
				shown = play(got.Position)
			}
			return task.Right(got.String(), func() render.Picture { return render.Solitaire(shown) }).
				Unless(!isRight && shown.RepetitionBegins > 0, "That position never comes again.").
				Unless(!isRight, "That position does come again, but it is not the first that does "+
					"in this game, or a number is wrong. The start is step 0."), nil
		},
	}
}

func outcomeOf(game engine.Game) outcome {
	return outcome{
		RepetitionBegins: game.RepetitionBegins,
		CycleLength:      game.CycleLength,
		Position:         after(game.Start, game.RepetitionBegins),
	}
}

// balancedGame deals many games and picks among their distinct
// outcomes, since most small games end in a few of them.
func balancedGame(random *rand.Rand, level task.Level) engine.Game {
	stones, heaps, steps, deals := task.Between(29, 44), task.Between(5, 10), task.Between(15, 19), 8
	if level == task.Hard {
		stones, heaps, steps, deals = task.Between(400, 500), task.Between(15, 30), task.Between(90, 500), 1
	}
	var distinct []engine.Game
	seen := map[string]bool{}
	for deals > 0 {
		game := play(deal(random, stones.Pick(random), heaps.Pick(random)))
		if game.CycleLength < 4 || !steps.Holds(game.LastStep()) {
			continue
		}
		deals--
		if outcome := outcomeOf(game).String(); !seen[outcome] {
			seen[outcome], distinct = true, append(distinct, game)
		}
	}
	return distinct[random.IntN(len(distinct))]
}

// given asks where a host's position enters its cycle.
func given(_ context.Context, file []byte, _ string) (task.Task, error) {
	start, notes, err := ReadHeaps(bytes.NewReader(file))
	if err != nil {
		return task.Task{}, err
	}
	game, err := engine.Play(start...)
	if err != nil {
		return task.Task{}, mistake.From(err)
	}
	t := cycleTask(game)
	t.Notes = notes
	return t, nil
}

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

func (b *stepsBoard) draw(detail string) render.Picture {
	return render.SolitaireSteps(fmt.Sprintf("What is there %d steps later?", b.steps), detail, b.start, 0)
}

func (b *stepsBoard) question() render.Picture {
	return b.draw("A step turns the bottom row into a new heap")
}

func (b *stepsBoard) View(bool) task.View {
	text := "Tap the size of each heap, in any order"
	if len(b.entered) > 0 {
		text = fmt.Sprintf("Yours: %v, with %s to go", engine.Position(b.entered), english.Count(b.left(), "stone"))
	}
	return task.View{
		Text: "**" + text + ".**", Picture: b.question, Snapshot: func() render.Picture { return b.draw(text) },
	}
}

func (b *stepsBoard) Wrong() []string {
	return slice.Map(without(b.entered, after(b.start, b.steps)), strconv.Itoa)
}

func (b *stepsBoard) Erase(name string) {
	size, _ := strconv.Atoi(name)
	i := slices.Index(b.entered, size)
	b.entered = slices.Delete(b.entered, i, i+1)
}

// Hint follows each heap to the last step, those of the start first, until one ends as a size that is not entered.
func (b *stepsBoard) Hint() (hint task.Hint) {
	var ends engine.Position
	follow := func(size int, why string) {
		ends = append(ends, size)
		if hint.Moves == nil && len(without(engine.Arrange(ends...), b.entered)) > 0 {
			hint = task.Hint{Moves: []string{strconv.Itoa(size)}, Why: fmt.Sprintf("%s, and ends as %d.", why, size)}
		}
	}
	for _, heap := range b.start {
		follow(heap-b.steps, fmt.Sprintf("A heap of %d loses a stone at every step", heap))
	}
	for step := range b.steps {
		heaps := len(after(b.start, step))
		follow(heaps-(b.steps-step-1),
			fmt.Sprintf("Step %d takes from %d heaps, so its new heap starts as %[2]d", step+1, heaps))
	}
	return hint
}
