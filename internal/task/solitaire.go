package task

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/notation"
	"github.com/gridbot/gridbot/internal/words"
	"github.com/gridbot/gridbot/render"
)

func solitaireTasks() generators {
	return generators{Forward: solitaireForward, Inverse: solitaireInverse, Golf: solitaireGolf}
}

const solitaireRule = "In Bulgarian solitaire, a step takes one stone from every heap and makes a new heap of them. " +
	"The order of the heaps does not matter: `4 3` becomes `3 2 2`, and that becomes `3 2 1 1`.\n\n"

// solitaireDeal cuts a line of stones into so many heaps.
func solitaireDeal(random *rand.Rand, stones, heaps int) solitaire.Position {
	sizes := []int{0}
	for gaps, cuts := stones-1, heaps-1; gaps >= 0; gaps-- {
		sizes[len(sizes)-1]++
		if cuts > 0 && random.IntN(gaps) < cuts {
			sizes, cuts = append(sizes, 0), cuts-1
		}
	}
	return solitaire.Arrange(sizes...)
}

// solitaireGame plays heaps that are known to be within the engine's limits.
func solitaireGame(start solitaire.Position) solitaire.Game {
	game, err := solitaire.Play(start...)
	if err != nil {
		panic("task: " + err.Error())
	}
	return game
}

func solitaireAfter(position solitaire.Position, steps int) solitaire.Position {
	for range steps {
		position = position.Next()
	}
	return position
}

func solitaireAnswer(answer []byte) (solitaire.Position, error) {
	position, _, err := notation.ReadHeaps(bytes.NewReader(answer))
	return position, err
}

func solitaireMiscount(given, start solitaire.Position) error {
	return mistake.New("no stone is ever lost, so the heaps must hold %d, not %d", start.Stones(), given.Stones())
}

// solitaireFewSteps asks for an early position. Games that can be played
// to their cycle by eye are too few to give every player their own.
func solitaireFewSteps(random *rand.Rand) Task {
	const steps, tallest, vanishing = 4, 12, 2
	var start solitaire.Position
	for {
		start = solitaireDeal(random, span{28, 48}.pick(random), span{6, 8}.pick(random))
		// Heaps that run out on the way make the new ones differ.
		if start[0] <= tallest && start[len(start)-vanishing] < steps && solitaireGame(start).RepetitionBegins > steps {
			break
		}
	}
	want := solitaireAfter(start, steps)
	read := func(answer []byte) (solitaire.Position, error) {
		got, err := notation.ReadSolitaireStep(bytes.NewReader(answer), steps)
		if err == nil && got.Stones() != start.Stones() {
			err = solitaireMiscount(got, start)
		}
		return got, err
	}
	return Task{
		Title: "Play four steps",
		Statement: solitaireRule + fmt.Sprintf("The heaps are **%v**. What are they **%d steps** later?\n\n", start, steps) +
			"Answer with the heaps, in any order, as in `3 2 1 1`.",
		Input:    start.String() + "\n",
		Hint:     "the heaps, with spaces between them",
		Solution: want.String(),
		Picture: func() render.Picture {
			return render.SolitaireSteps(fmt.Sprintf("What is there %d steps later?", steps), "A step turns the bottom row into a new heap", start, 0)
		},
		Judge: func(answer []byte) (Verdict, error) {
			got, err := read(answer)
			switch {
			case err != nil:
				return Verdict{}, err
			case slices.Equal(got, start):
				return Verdict{}, newSlip("those are the heaps at the start, not %d steps later", steps)
			case slices.Equal(got, want):
				return Verdict{Accepted: true}, nil
			}
			return Verdict{Remark: "A new heap has as many stones as there were heaps, and shrinks like the others from the next step on."}, nil
		},
		Show: func(answer []byte) (render.Picture, error) {
			got, err := read(answer)
			if err != nil {
				return render.Picture{}, err
			}
			return render.SolitaireSteps("The heaps, step by step", fmt.Sprintf("You said %v", got), start, steps), nil
		},
	}
}

// solitaireForward asks where a game enters its cycle. The position is asked
// for too, because two small numbers alone could be guessed.
func solitaireForward(random *rand.Rand, level Level) Task {
	if level == Easy {
		return solitaireFewSteps(random)
	}
	game := solitaireBalancedGame(random, level)
	want := solitaireOutcome(game)
	return Task{
		Title: "Find the cycle",
		Statement: solitaireRule + fmt.Sprintf("Step 0 is **%v**. Play on until you reach a position that you have seen before.\n\n", game.Start) +
			"Answer with the step at which you **first** saw it, how many steps later it came again, and its heaps. " +
			"From `4 3`, the position `3 2 2` comes at steps 1 and 5, so the answer would be `1 4 / 3 2 2`.",
		Input:    game.Start.String() + "\n",
		Hint:     "step, cycle length, heaps: 1 4 / 3 2 2",
		Solution: want.String(),
		Picture: func() render.Picture {
			return render.SolitaireSteps("Which position comes again first?", "This is step 0: "+words.SolitaireSize(game.Start), game.Start, 0)
		},
		Judge: func(answer []byte) (Verdict, error) {
			got, err := notation.ReadSolitaireOutcome(bytes.NewReader(answer))
			switch {
			case err != nil:
				return Verdict{}, err
			case got.Position.Stones() != game.Start.Stones():
				return Verdict{}, mistake.New("after the step and the cycle's length, the heaps must hold all %d stones, not %d", game.Start.Stones(), got.Position.Stones())
			case got.String() == want.String():
				return Verdict{Accepted: true}, nil
			case solitaireGame(got.Position).RepetitionBegins > 0:
				return Verdict{Remark: "That position never comes again."}, nil
			}
			return Verdict{Remark: "That position does come again, but it is not the first to in this game, or a number is off. The start is step 0."}, nil
		},
		Show: func(answer []byte) (render.Picture, error) {
			if _, err := notation.ReadSolitaireOutcome(bytes.NewReader(answer)); err != nil {
				return render.Picture{}, err
			}
			return render.Solitaire(game), nil
		},
	}
}

func solitaireOutcome(game solitaire.Game) notation.SolitaireOutcome {
	return notation.SolitaireOutcome{
		RepetitionBegins: game.RepetitionBegins,
		CycleLength:      game.CycleLength,
		Position:         solitaireAfter(game.Start, game.RepetitionBegins),
	}
}

// solitaireBalancedGame deals many games and picks among their distinct
// outcomes, since most small games end in a few of them.
func solitaireBalancedGame(random *rand.Rand, level Level) solitaire.Game {
	stones, heaps, steps, deals := span{29, 44}, span{5, 10}, span{15, 19}, 8
	if level == Hard {
		stones, heaps, steps, deals = span{400, 500}, span{15, 30}, span{90, 500}, 1
	}
	var distinct []solitaire.Game
	seen := map[string]bool{}
	for deals > 0 {
		game := solitaireGame(solitaireDeal(random, stones.pick(random), heaps.pick(random)))
		if game.CycleLength < 4 || !steps.holds(game.LastStep()) {
			continue
		}
		deals--
		if outcome := solitaireOutcome(game).String(); !seen[outcome] {
			seen[outcome], distinct = true, append(distinct, game)
		}
	}
	return distinct[random.IntN(len(distinct))]
}
