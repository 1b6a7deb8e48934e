package task

import (
	"bytes"
	"fmt"
	"math/rand/v2"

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

// solitaireSpan is a range of whole numbers, both ends included.
type solitaireSpan struct{ least, most int }

func (s solitaireSpan) pick(random *rand.Rand) int { return s.least + random.IntN(s.most-s.least+1) }

func (s solitaireSpan) holds(n int) bool { return s.least <= n && n <= s.most }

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

// solitaireForward asks where a game enters its cycle. The position is asked
// for too, because two small numbers alone could be guessed.
func solitaireForward(random *rand.Rand, level Level) Task {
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
	stones := byLevel(level, solitaireSpan{9, 19}, solitaireSpan{22, 27}, solitaireSpan{400, 500})
	heaps := byLevel(level, solitaireSpan{2, 8}, solitaireSpan{3, 10}, solitaireSpan{15, 30})
	steps := byLevel(level, solitaireSpan{7, 8}, solitaireSpan{14, 18}, solitaireSpan{90, 500})
	var distinct []solitaire.Game
	seen := map[string]bool{}
	for wanted := byLevel(level, 150, 50, 1); wanted > 0; {
		game := solitaireGame(solitaireDeal(random, stones.pick(random), heaps.pick(random)))
		if game.CycleLength < 4 || !steps.holds(game.LastStep()) {
			continue
		}
		wanted--
		if outcome := solitaireOutcome(game).String(); !seen[outcome] {
			seen[outcome], distinct = true, append(distinct, game)
		}
	}
	return distinct[random.IntN(len(distinct))]
}
