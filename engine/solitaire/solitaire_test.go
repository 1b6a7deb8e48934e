package solitaire_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridbot/gridbot/engine/solitaire"
)

// plainPlay is the rule as the puzzle states it, with every position remembered.
func plainPlay(heaps []int) (steps []string, begins int) {
	seen := map[string]int{}
	for p := solitaire.Arrange(heaps...); ; {
		steps = append(steps, p.String())
		if step, ok := seen[p.String()]; ok {
			return steps, step
		}
		seen[p.String()] = len(steps) - 1
		next := []int{len(p)}
		for _, heap := range p {
			next = append(next, heap-1)
		}
		p = solitaire.Arrange(next...)
	}
}

func checkAgainstPlain(t *testing.T, heaps []int) {
	t.Helper()
	game, err := solitaire.Play(heaps...)
	if err != nil {
		t.Fatalf("Play(%v): %v", heaps, err)
	}
	var steps []string
	for _, p := range game.Steps() {
		steps = append(steps, p.String())
	}
	want, begins := plainPlay(heaps)
	if game.RepetitionBegins != begins || !slices.Equal(steps, want) {
		t.Fatalf("Play(%v) repeats from %d with steps %q, want %d and %q", heaps, game.RepetitionBegins, steps, begins, want)
	}
}

func TestEverySmallPositionMatchesThePlainRule(t *testing.T) {
	var grow func(heaps []int, largest, left int)
	grow = func(heaps []int, largest, left int) {
		for heap := 1; heap <= min(largest, left); heap++ {
			checkAgainstPlain(t, append(heaps, heap))
			grow(append(heaps, heap), heap, left-heap)
		}
	}
	grow(nil, 22, 22)
}

func TestLargerPositionsMatchThePlainRule(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		heaps := []int{1}
		for range random.IntN(30) {
			heaps = append(heaps, random.IntN(40))
		}
		checkAgainstPlain(t, heaps)
	}
}

// slowest is the position of k(k+1)/2 stones that takes longest: k(k-1) steps.
func slowest(k int) []int {
	heaps := []int{k - 1, 1}
	for heap := 1; heap < k; heap++ {
		heaps = append(heaps, heap)
	}
	return heaps
}

func TestKnownGames(t *testing.T) {
	for _, c := range []struct {
		heaps         []int
		begins, cycle int
	}{
		{[]int{4, 3}, 1, 4},
		{[]int{5, 5, 4, 3, 2, 1, 1}, 30, 1},
		{[]int{1}, 0, 1},
		{[]int{0, 1, 0, 2}, 0, 1},
		{slowest(140), 140 * 139, 1},
	} {
		game, err := solitaire.Play(c.heaps...)
		if err != nil || game.RepetitionBegins != c.begins || game.CycleLength != c.cycle {
			t.Errorf("Play(%v) = %v, %v; want %d and %d", c.heaps, game, err, c.begins, c.cycle)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, c := range []struct {
		heaps []int
		want  string
	}{
		{nil, "there are no stones"},
		{[]int{0, 0}, "there are no stones"},
		{[]int{3, -1}, "a heap cannot be negative"},
		{[]int{solitaire.MaxStones}, "<nil>"},
		{[]int{solitaire.MaxStones, 1}, "there are more than 10000 stones"},
		{[]int{5, math.MaxInt}, "there are more than 10000 stones"},
	} {
		if _, err := solitaire.Play(c.heaps...); fmt.Sprint(err) != c.want {
			t.Errorf("Play(%v): %v, want %v", c.heaps, err, c.want)
		}
	}
}

func BenchmarkSlowestGame(b *testing.B) {
	heaps := slowest(140)
	for b.Loop() {
		if _, err := solitaire.Play(heaps...); err != nil {
			b.Fatal(err)
		}
	}
}
