package solitaire

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	engine "github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/render"
)

// golf asks for the most steps before the cycle, under limits that rule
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
			switch {
			case err != nil:
				return task.Verdict{}, err
			case start.Stones() != stones || len(start) != heaps:
				return task.Verdict{}, task.NewNonAttempt("that is %s, and the task asks for %s",
					words.SolitaireSize(start), words.SolitaireSize(example.Start))
			}
			game := play(start)
			return task.Right(start.String(), func() render.Picture { return render.Solitaire(game) }).
				Scoring(game.RepetitionBegins, english.Sentence(words.SolitaireCycle(game))).
				Unless(start[0] > tallest, "A heap of %d is over the limit of %d.", start[0], tallest).
				Unless(!allDiffer(start), "Two of the heaps have the same size."), nil
		},
	}
	if tallest <= task.MaxKeys && late {
		t.Goal = fmt.Sprintf("Share **%d stones** among **%d heaps** of different sizes, "+
			"so that the cycle begins as late as it can.", stones, heaps)
		t.Board = func() task.Board { return &sizesBoard{example: example.Start, tallest: tallest} }
	}
	return t
}

func allDiffer(heaps engine.Position) bool {
	return len(slices.Compact(slices.Clone(heaps))) == len(heaps)
}

// A sizesBoard has a key for each size of heap, since no two may be the same.
type sizesBoard struct {
	example engine.Position
	tallest int
	chosen  []int
}

func (b *sizesBoard) Keys() [][]task.Key {
	return task.NumberKeys(b.tallest, func(size int) bool { return slices.Contains(b.chosen, size) })
}

func (b *sizesBoard) Move(move string) {
	size, _ := strconv.Atoi(move)
	b.chosen = slice.Toggle(b.chosen, size)
}

func (b *sizesBoard) Answer() string {
	position := engine.Arrange(b.chosen...)
	if len(position) != len(b.example) || position.Stones() != b.example.Stones() {
		return ""
	}
	return position.String()
}

func (b *sizesBoard) View(assisted bool) task.View {
	position, detail := engine.Arrange(b.chosen...), "Your heaps"
	view := task.View{Text: fmt.Sprintf("Tap the sizes of your heaps. One way is **%v**.", b.example)}
	if len(position) > 0 {
		view.Text = fmt.Sprintf("Yours: **%v**, which is %s.", position, words.SolitaireSize(position))
	} else {
		position, detail = b.example, "Here is one way"
	}
	view.Snapshot = func() render.Picture {
		return render.SolitaireSteps("Pick "+words.SolitaireSize(b.example), detail, position, 0)
	}
	if assisted && b.Answer() != "" {
		view.Text += fmt.Sprintf(" They score **%d**.", play(position).RepetitionBegins)
	}
	return view
}

// searchedStones bounds a search: the games that it plays, times their stones.
const searchedStones = 150_000

// searchStarts plays every start where they are few. Otherwise it moves a stone at a time, while that does no harm.
func searchStarts(best engine.Game, tallest int, late bool) (entry string, proven bool) {
	try := func(start engine.Position) {
		game := play(start)
		if game.RepetitionBegins == best.RepetitionBegins || game.RepetitionBegins > best.RepetitionBegins == late {
			best = game
		}
	}
	stones, heaps := best.Start.Stones(), len(best.Start)
	games := searchedStones / stones
	if starts := appendStarts(nil, nil, stones, heaps, tallest, games+1); len(starts) <= games {
		for _, start := range starts {
			try(start)
		}
		return best.Start.String(), true
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range games {
		sizes := slices.Clone(best.Start)
		sizes[random.IntN(heaps)]--
		sizes[random.IntN(heaps)]++
		start := engine.Arrange(sizes...)
		if slices.Min(sizes) > 0 && start[0] <= tallest && allDiffer(start) {
			try(start)
		}
	}
	return best.Start.String(), best.RepetitionBegins == 0 && !late
}

// appendStarts appends each way to go on from some heaps with so many more, of falling sizes up to the tallest,
// until there are enough.
func appendStarts(starts []engine.Position, first []int, stones, heaps, tallest, enough int) []engine.Position {
	if heaps == 0 {
		return append(starts, slices.Clone(first))
	}
	stairs := heaps * (heaps - 1) / 2
	fits := func(size int) bool { return size >= heaps && size*heaps-stairs >= stones }
	for size := min(tallest, stones-stairs); fits(size) && len(starts) < enough; size-- {
		starts = appendStarts(starts, append(first, size), stones-size, heaps-1, size-1, enough)
	}
	return starts
}
