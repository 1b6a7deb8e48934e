package solitaire

import (
	"fmt"
	"math/rand/v2"
	"slices"

	engine "github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

// golf asks for the longest lead-in to the cycle, under limits that rule
// out the positions known in theory. Among many stones nearly any start comes
// close to the longest, so the hard level asks for the shortest.
func golf(random *rand.Rand, level task.Level) task.Task {
	stones := task.ByLevel(level, task.Between(26, 35), task.Between(52, 75), task.Between(280, 340)).Pick(random)
	heaps := task.ByLevel(level, task.Between(4, 5), task.Between(6, 7), task.Between(16, 18)).Pick(random)
	tallest := 2*stones/heaps + random.IntN(3)
	late := level != task.Hard

	// The example is the worst of a few, which leaves room to do better.
	var example engine.Game
	for wanted := 8; wanted > 0; {
		start := deal(random, stones-heaps*(heaps-1)/2, heaps)
		for i := range start {
			start[i] += heaps - 1 - i
		}
		if start[0] > tallest {
			continue
		}
		wanted--
		if game := play(start); example.Start == nil || game.RepetitionBegins < example.RepetitionBegins == late {
			example = game
		}
	}

	t := task.Task{
		Statement: rule + "Sooner or later the positions cycle. The start is step 0, " +
			"and the repetition begins at the first step whose position comes again.\n\n" +
			fmt.Sprintf("Share **%d stones** among exactly **%d heaps**, "+
				"all of different sizes and none above **%d**, so that the repetition begins as **%s** as it can. "+
				"That step is your score.\n\n",
				stones, heaps, tallest, task.ByLevel(level, "late", "late", "early")) +
			fmt.Sprintf("Answer with the heaps. The picture shows one way, `%v`, and `/solitaire` plays any other.",
				example.Start),
		Input:       example.Start.String() + "\n",
		Placeholder: example.Start.String(),
		Solution:    example.Start.String(),
		Picture: func() render.Picture {
			return render.SolitaireSteps(fmt.Sprintf("This scores %d. Can you beat it?", example.RepetitionBegins),
				fmt.Sprintf("%s, all different, none above %d", words.SolitaireSize(example.Start), tallest),
				example.Start, 0)
		},
		Search: func() (string, bool) { return searchStarts(example, tallest, late) },
		Judge: func(answer []byte) (task.Verdict, error) {
			start, err := readAnswer(answer)
			picture := func() render.Picture { return render.Solitaire(play(start)) }
			switch {
			case err != nil:
				return task.Verdict{}, err
			case start.Stones() != stones || len(start) != heaps:
				return task.Verdict{}, task.NewSlip("that is %s, and the task asks for %s",
					words.SolitaireSize(start), words.SolitaireSize(example.Start))
			case start[0] > tallest:
				return task.Wrong(picture, "A heap of %d is over the limit of %d.",
					start[0], tallest).For(start.String()), nil
			case len(slices.Compact(slices.Clone(start))) < heaps:
				return task.Wrong(picture, "Two of the heaps have the same size.").For(start.String()), nil
			}
			game := play(start)
			remark := english.Sentence(words.SolitaireOutcome(game))
			return task.Verdict{
				Accepted: true, Score: game.RepetitionBegins, Read: start.String(), Remark: remark, Picture: picture,
			}, nil
		},
	}
	if tallest <= task.MaxKeys && late {
		t.Goal = fmt.Sprintf("Share **%d stones** among **%d heaps** of different sizes, "+
			"so that the cycle begins as late as it can.", stones, heaps)
		t.Board = func() task.Board { return &sizesBoard{example: example.Start, tallest: tallest} }
	}
	return t
}
