package solitaire

import (
	"iter"
	"math/rand/v2"
	"slices"

	engine "github.com/gridbot/gridbot/engine/solitaire"
)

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
	var starts []engine.Position
	for start := range distinctHeaps(nil, stones, heaps, tallest) {
		if starts = append(starts, start); len(starts) > games {
			break
		}
	}
	if len(starts) <= games {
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
		if slices.Min(sizes) > 0 && start[0] <= tallest && len(slices.Compact(slices.Clone(start))) == heaps {
			try(start)
		}
	}
	return best.Start.String(), best.RepetitionBegins == 0 && !late
}

// distinctHeaps yields each way to go on from some heaps with so many more, of falling sizes up to the tallest.
func distinctHeaps(first engine.Position, stones, heaps, tallest int) iter.Seq[engine.Position] {
	return func(yield func(engine.Position) bool) {
		if heaps == 0 {
			yield(slices.Clone(first))
			return
		}
		stairs := heaps * (heaps - 1) / 2
		for size := min(tallest, stones-stairs); size >= heaps && size*heaps-stairs >= stones; size-- {
			for start := range distinctHeaps(append(first, size), stones-size, heaps-1, size-1) {
				if !yield(start) {
					return
				}
			}
		}
	}
}
