package automaton

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
)

func knownRows() map[string]Result {
	return map[string]Result{
		"":                  {Vanishing, 1, 0, 0},
		".....":             {Vanishing, 1, 0, 0},
		"#":                 {Vanishing, 2, 0, 0},
		"##":                {Blinking, 3, 2, 0},
		"#.###":             {Gliding, 2, 1, 1},
		"###.#":             {Gliding, 2, 1, -1},
		"##...##.###.#":     {Blinking, 100, 6, 0},
		"####.##...##..##":  {Gliding, 100, 3, 1},
		"####...###.##.#":   {Other, 100, 0, 0}, // blinks on line 101
		"######..##...####": {Other, 100, 0, 0}, // glides on line 101

		"..####...##.###.#..##.#.##":                        {Other, 100, 0, 0}, // vanishes on line 101
		"..##..##...###..#...#...##..#.######....#.###.#.#": {Vanishing, 100, 0, 0},
	}
}

func randomRow(random *rand.Rand, minWidth, maxWidth int) Row {
	filled := make([]bool, minWidth+random.IntN(maxWidth-minWidth+1))
	for i := range filled {
		filled[i] = random.IntN(2) == 0
	}
	return NewRow(filled)
}

func mustParseRule(t testing.TB, text string) Rule {
	t.Helper()
	rule, err := ParseRule(text)
	if err != nil {
		t.Fatal(err)
	}
	return rule
}

func TestKnownRows(t *testing.T) {
	for text, want := range knownRows() {
		if got := classifyPlainly(text, millen, 2, 100); got != want {
			t.Errorf("classifyPlainly(%q) = %v, want %v", text, got, want)
		}
		if got := Classify(MustParseRow(text)); got != want {
			t.Errorf("Classify(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestMillenMatchesThePlainVersion(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		row, lines := randomRow(random, 0, 200), 1+random.IntN(200)
		got, err := Game{Lines: lines}.Classify(t.Context(), row)
		if want := classifyPlainly(row.String(), millen, 2, lines); err != nil || got != want {
			t.Fatalf("%v to line %d: got %v, %v, want %v", row, lines, got, err, want)
		}
	}
}

func TestAnyRuleMatchesThePlainVersion(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	seen := map[Verdict]int{}
	for range 400 {
		radius, density := 1+random.IntN(maxRadius), random.Float64()*0.6
		var truth [128]bool
		for i := 1; i < len(truth); i++ {
			truth[i] = random.Float64() < density
		}
		fills := func(squares string) bool { return truth[pattern(squares)] }
		game := Game{newRule("random", radius, fills), 1 + random.IntN(80)}
		for range 4 {
			row := randomRow(random, 1, 150)
			got, err := game.Classify(t.Context(), row)
			if want := classifyPlainly(row.String(), fills, radius, game.Lines); err != nil || got != want {
				t.Fatalf("%v under %v: got %v, %v, want %v", row, truth, got, err, want)
			}
			seen[got.Verdict]++
		}
	}
	if len(seen) != 4 {
		t.Errorf("the random rules gave only %v", seen)
	}
}

func TestLimits(t *testing.T) {
	wide := NewRow(make([]bool, MaxWidth+1))
	for _, c := range []struct {
		game Game
		row  Row
		want string
	}{
		{Game{Lines: MaxLines + 1}, Row{}, "1 to 100000"},
		{Game{Lines: -1}, Row{}, "1 to 100000"},
		{Game{}, wide, "at most 100000 squares"},
	} {
		_, err1 := c.game.Classify(t.Context(), c.row)
		_, err2 := c.game.Verdicts(t.Context(), []Row{c.row})
		for _, err := range []error{err1, err2} {
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got error %v, want %q", err, c.want)
			}
		}
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, game := range []Game{{}, {mustParseRule(t, "W30"), MaxLines}} {
		_, err1 := game.Classify(ctx, MustParseRow("#"))
		_, err2 := game.Verdicts(ctx, []Row{MustParseRow("#")})
		_, err3 := game.Census(ctx, MaxCensusWidth, 0, nil)
		for _, err := range []error{err1, err2, err3} {
			if !errors.Is(err, context.Canceled) {
				t.Errorf("%v: got %v, want it cancelled", game.Rule, err)
			}
		}
	}
}
