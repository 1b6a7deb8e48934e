package mastermind_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridbot/gridbot/engine/mastermind"
)

func TestScore(t *testing.T) {
	for _, c := range []struct {
		secret, guess    mastermind.Code
		exact, misplaced int
	}{
		{"ABCD", "AABB", 1, 1},
		{"ABCD", "AAAA", 1, 0},
		{"AAAA", "ABCD", 1, 0},
		{"ABCD", "DCBA", 0, 4},
		{"DADA", "ACAC", 0, 2},
		{"JJJJJJ", "JJJJJJ", 6, 0},
	} {
		if got := mastermind.Score(c.secret, c.guess); got != (mastermind.Answer{Exact: c.exact, Misplaced: c.misplaced}) {
			t.Errorf("%s against %s scores %v, want %d %d", c.guess, c.secret, got, c.exact, c.misplaced)
		}
	}
}

func TestPublishedTotals(t *testing.T) {
	for _, c := range []struct {
		strategy     mastermind.Strategy
		total, worst int
	}{
		{mastermind.First, 7471, 9},
		{mastermind.Knuth, 5801, 5},
		{mastermind.Parts, 5668, 6},
		{mastermind.Entropy, 5722, 6},
		{mastermind.Optimal, 5625, 6},
	} {
		book, err := c.strategy.PlayAll(t.Context(), mastermind.Classic(), nil)
		if err != nil {
			t.Fatal(err)
		}
		if book.Total != c.total || book.Worst != c.worst {
			t.Errorf("%s takes %d, at worst %d; want %d and %d", c.strategy, book.Total, book.Worst, c.total, c.worst)
		}
		games := make([]int, c.worst+1)
		for _, secret := range newPlain(mastermind.Classic()).codes {
			turns, _ := book.Play(secret)
			games[len(turns)]++
		}
		if !slices.Equal(games, book.Games) {
			t.Errorf("%s: its games have lengths %v, but it counts %v", c.strategy, games, book.Games)
		}
	}
}

func TestBookAndPlayMatchThePlainStrategies(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {3, 1}, {1, 6}, {2, 4}, {3, 3}, {4, 2}} {
		rules := mastermind.Rules{Length: size[0], Colors: size[1]}
		plain := newPlain(rules)
		for _, strategy := range mastermind.Strategies() {
			book, err := strategy.PlayAll(t.Context(), rules, nil)
			if err != nil {
				t.Fatal(err)
			}
			for _, secret := range plain.codes {
				var want []mastermind.Turn
				for len(want) == 0 || !want[len(want)-1].Won() {
					guess, _ := plain.choose(strategy, plain.fitting(want))
					want = append(want, mastermind.Turn{Guess: guess, Answer: mastermind.Score(secret, guess)})
				}
				played, _ := strategy.Play(t.Context(), rules, secret)
				looked, _ := book.Play(secret)
				if !slices.Equal(played, want) || !slices.Equal(looked, want) {
					t.Fatalf("%s under %v plays %v and its book says %v, want %v", strategy, rules, played, looked, want)
				}
			}
		}
	}
}

// Guesses that no strategy would make leave symmetries that no strategy meets.
func TestNextMatchesThePlainStrategiesAfterAnyGuesses(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range [][2]int{{2, 10}, {3, 5}, {4, 4}, {5, 3}, {6, 2}} {
		rules := mastermind.Rules{Length: size[0], Colors: size[1]}
		plain := newPlain(rules)
		pick := func() mastermind.Code { return plain.codes[random.IntN(len(plain.codes))] }
		for range 25 {
			secret := pick()
			var turns []mastermind.Turn
			for range 1 + random.IntN(2) {
				guess := pick()
				turns = append(turns, mastermind.Turn{Guess: guess, Answer: mastermind.Score(secret, guess)})
			}
			secrets := plain.fitting(turns)
			if got, _ := rules.Fitting(turns...); !slices.Equal(got, secrets) {
				t.Fatalf("after %v, %v fit, want %v", turns, got, secrets)
			}
			for _, strategy := range mastermind.Strategies() {
				if strategy == mastermind.Optimal && len(secrets) > 10 {
					continue // too many for the plain search
				}
				want, _ := plain.choose(strategy, secrets)
				if got, err := strategy.Next(t.Context(), rules, turns...); got != want {
					t.Fatalf("after %v under %v, %s guesses %q (%v), want %s", turns, rules, strategy, got, err, want)
				}
			}
		}
	}
}

func TestTheLargestGame(t *testing.T) {
	turns, err := mastermind.First.Play(t.Context(), mastermind.Rules{Length: 6, Colors: 10}, "JJJJJJ")
	if err != nil || len(turns) != 10 || turns[8].String() != "IIIIII 0 0" {
		t.Errorf("got %v, %v; want one guess for each letter", turns, err)
	}
}

func TestNoCodeFits(t *testing.T) {
	for _, answer := range []mastermind.Answer{{Exact: 3, Misplaced: 1}, {Exact: 5}, {Exact: -1}, {Misplaced: 32}} {
		_, err := mastermind.Knuth.Next(t.Context(), mastermind.Classic(), mastermind.Turn{Guess: "ABCD", Answer: answer})
		if err == nil || err.Error() != "no code fits these answers" {
			t.Errorf("after %v: %v", answer, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		strategy mastermind.Strategy
		rules    mastermind.Rules
		secret   mastermind.Code
		want     string
	}{
		{"first", mastermind.Rules{Length: 7, Colors: 6}, "AAAAAAA", "the length must be from 1 to 6, not 7"},
		{"first", mastermind.Rules{Length: 4, Colors: 11}, "AAAA", "the number of colors must be from 1 to 10, not 11"},
		{"first", mastermind.Classic(), "AGAA", `"AGAA" is not 4 letters from A to F`},
		{"first", mastermind.Classic(), "AAA", `"AAA" is not 4 letters from A to F`},
		{"lucky", mastermind.Classic(), "AAAA", `there is no strategy "lucky"`},
		{"optimal", mastermind.Rules{Length: 4, Colors: 7}, "AAAA", "at length 4 the optimal strategy takes up to 6 colors, not 7"},
	} {
		if _, err := c.strategy.Play(t.Context(), c.rules, c.secret); err == nil || err.Error() != c.want {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, strategy := range mastermind.Strategies() {
		if _, err := strategy.PlayAll(ctx, mastermind.Classic(), nil); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", strategy, err)
		}
	}
}

func BenchmarkPlayAll(b *testing.B) {
	for _, strategy := range mastermind.Strategies() {
		b.Run(string(strategy), func(b *testing.B) {
			for b.Loop() {
				book, err := strategy.PlayAll(b.Context(), mastermind.Classic(), nil)
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(book.Total), "guesses")
			}
		})
	}
}

func TestPlayAllReportsEachSecret(t *testing.T) {
	heard := 0
	_, err := mastermind.Knuth.PlayAll(t.Context(), mastermind.Classic(), func(done, total int) {
		if heard++; done != heard || total != 1296 {
			t.Fatalf("report %d is %d of %d", heard, done, total)
		}
	})
	if err != nil || heard != 1296 {
		t.Errorf("got %d reports, %v", heard, err)
	}
}

func TestFirstPlaysAsItsBookDoes(t *testing.T) {
	for _, rules := range []mastermind.Rules{{Length: 1, Colors: 10}, {Length: 3, Colors: 10}, {Length: 6, Colors: 4}, mastermind.Classic()} {
		book, _ := mastermind.First.PlayAll(t.Context(), rules, nil)
		secrets, _ := rules.Fitting()
		for _, secret := range secrets {
			want, _ := book.Play(secret)
			if got, err := mastermind.First.Play(t.Context(), rules, secret); !slices.Equal(got, want) {
				t.Fatalf("%s: got %v (%v), want %v", secret, got, err, want)
			}
		}
	}
}
