package task

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/words"
	"github.com/gridbot/gridbot/render"
)

// solitaireGolf asks for the longest lead-in to the cycle, under limits that rule
// out the positions known in theory. Among many stones nearly any start comes
// close to the longest, so the hard level asks for the shortest.
func solitaireGolf(random *rand.Rand, level Level) Task {
	stones := byLevel(level, span{26, 35}, span{52, 75}, span{280, 340}).pick(random)
	heaps := byLevel(level, span{4, 5}, span{6, 7}, span{16, 18}).pick(random)
	tallest := 2*stones/heaps + random.IntN(3)
	late := level != Hard

	// The example is the worst of a few, which leaves room to do better.
	var example solitaire.Game
	for wanted := 8; wanted > 0; {
		start := solitaireDeal(random, stones-heaps*(heaps-1)/2, heaps)
		for i := range start {
			start[i] += heaps - 1 - i
		}
		if start[0] > tallest {
			continue
		}
		wanted--
		if game := solitaireGame(start); example.Start == nil || game.RepetitionBegins < example.RepetitionBegins == late {
			example = game
		}
	}

	return Task{
		Title: byLevel(level, "Put off the cycle", "Put off the cycle", "Hurry to the cycle"),
		Statement: solitaireRule + "Sooner or later the positions cycle. The start is step 0, and the repetition begins at the first step whose position comes again.\n\n" +
			fmt.Sprintf("Share **%d stones** among exactly **%d heaps**, all of different sizes and none above **%d**, so that the repetition begins as **%s** as it can. That step is your score.\n\n",
				stones, heaps, tallest, byLevel(level, "late", "late", "early")) +
			fmt.Sprintf("Answer with the heaps. The picture shows one way, `%v`, and `/solitaire` plays any other.", example.Start),
		Input:      example.Start.String() + "\n",
		Hint:       example.Start.String(),
		Solution:   example.Start.String(),
		Unit:       "step",
		HigherWins: late,
		Picture: func() render.Picture {
			return render.SolitaireSteps(fmt.Sprintf("This scores %d. Can you beat it?", example.RepetitionBegins),
				fmt.Sprintf("%s, all different, none above %d", words.SolitaireSize(example.Start), tallest), example.Start, 0)
		},
		Judge: func(answer []byte) (Verdict, error) {
			start, err := solitaireAnswer(answer)
			switch {
			case err != nil:
				return Verdict{}, err
			case start.Stones() != stones || len(start) != heaps:
				return Verdict{}, newSlip("that is %s, and the task asks for %s",
					words.SolitaireSize(start), words.SolitaireSize(example.Start))
			case start[0] > tallest:
				return Verdict{Remark: fmt.Sprintf("A heap of %d is over the limit of %d.", start[0], tallest)}, nil
			case len(slices.Compact(slices.Clone(start))) < heaps:
				return Verdict{Remark: "Two of the heaps have the same size."}, nil
			}
			game := solitaireGame(start)
			return Verdict{Accepted: true, Score: game.RepetitionBegins, Remark: words.Sentence(words.SolitaireOutcome(game))}, nil
		},
		Show: func(answer []byte) (render.Picture, error) {
			start, err := solitaireAnswer(answer)
			if err != nil {
				return render.Picture{}, err
			}
			return render.Solitaire(solitaireGame(start)), nil
		},
	}
}
