package automaton

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// nextRingPlainly is the reference for a step on a ring.
func nextRingPlainly(ring string, fills func(string) bool, radius int) string {
	around, below := strings.Repeat(ring, 2*radius+1), []byte(strings.Repeat(".", len(ring)))
	for i := range below {
		if middle := radius*len(ring) + i; fills(around[middle-radius : middle+radius+1]) {
			below[i] = '#'
		}
	}
	return string(below)
}

// classifyRingPlainly compares each line with every rotation of every earlier one.
func classifyRingPlainly(ring string, fills func(string) bool, radius, lines int) Result {
	seen := map[string]int{}
	for line := 1; line <= lines; line++ {
		below := nextRingPlainly(ring, fills, radius)
		if !strings.Contains(ring+below, "#") {
			return Result{Vanishing, line, 0, 0}
		}
		for distance := range len(ring) {
			for _, shift := range []int{distance, -distance} {
				cut := (shift + len(ring)) % len(ring)
				if earlier, repeats := seen[ring[cut:]+ring[:cut]]; repeats {
					return Result{repeating(shift), line, line - earlier, shift}
				}
			}
		}
		seen[ring], ring = line, below
	}
	return Result{Other, lines, 0, 0}
}

func TestRingsMatchThePlainVersion(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(3, 3)), map[Verdict]int{}
	for i := range 600 {
		radius, density := 1+random.IntN(maxRadius), random.Float64()
		var truth [128]bool
		for i := range truth {
			truth[i] = random.Float64() < density
		}
		fills := func(squares string) bool { return truth[pattern(squares)] }
		if i%5 == 0 {
			fills, radius = millen, 2
		}
		game := Game{newRule("random", radius, fills).OnRing(0), 1 + random.IntN(120)}
		for _, row := range []Row{randomRow(random, 1, 12), randomRow(random, 60, 68), randomRow(random, 1, 135)} {
			got, err := game.Classify(t.Context(), row)
			verdicts, _ := game.Verdicts(t.Context(), []Row{row})
			want := classifyRingPlainly(row.String(), fills, radius, game.Lines)
			if err != nil || got != want || verdicts[0] != want.Verdict {
				t.Fatalf("%v under %v: got %v, %v, %v, want %v", row, truth, got, verdicts, err, want)
			}
			seen[got.Verdict]++
		}
	}
	if len(seen) != 4 {
		t.Errorf("the random rules gave only %v", seen)
	}
}

// The periods are those of OEIS A205599. A glider is back when its shifts add up to a symmetry of the ring.
func TestLongestPeriodsOfCode20OnRings(t *testing.T) {
	game, got := Game{mustParseRule(t, "C20K2R2").OnRing(0), 5000}, []int{}
	for width := 1; width <= 12; width++ {
		longest := 1
		for cells := range uint64(1) << width {
			ring := Row{[]uint64{cells}, width}
			result, err := game.Classify(t.Context(), ring)
			if err != nil || result.Verdict == Other {
				t.Fatalf("%v: got %v, %v", ring, result, err)
			}
			for range result.Line {
				game.Rule.advanceRing(&ring)
			}
			text, turns := ring.String(), 1
			for symmetry := strings.Index(text[1:]+text, text) + 1; turns*result.Shift%symmetry != 0; {
				turns++
			}
			longest = max(longest, turns*result.Period)
		}
		got = append(got, longest)
	}
	if want := []int{1, 2, 2, 2, 1, 2, 14, 4, 22, 2, 121, 5}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestGollysRings(t *testing.T) {
	for spelling, width := range map[string]int{"W1": 0, "W110:T500,500": 500, "W110:t7": 7, "C20K2R2:T9,0": 9} {
		if rule, err := ParseRingRule(spelling); err != nil || !rule.IsRing() || rule.RingWidth() != width {
			t.Errorf("%s: got a ring of %d, %v", spelling, rule.RingWidth(), err)
		}
	}
	for _, grid := range []string{"", "P500,500", "T0,500", "T500+1,500", "T500,500+1", "T100001,1", "K5*,5"} {
		if _, err := ParseRingRule("W110:" + grid); err == nil || !strings.Contains(err.Error(), "not a ring") {
			t.Errorf("%s: got %v", grid, err)
		}
	}
}

func TestARowLiesInTheMiddleOfItsRing(t *testing.T) {
	var lefts []int
	for n, line := range (mustParseRule(t, "W170").OnRing(5)).Lines(MustParseRow("#")) {
		if lefts = append(lefts, line.Left); n == 4 {
			break
		}
	}
	if want := []int{2, 1, 0, 4}; !slices.Equal(lefts, want) {
		t.Errorf("got %v, want %v", lefts, want)
	}
}

func TestWhatARingRefuses(t *testing.T) {
	game := Game{Rule: Rule{}.OnRing(4)}
	if _, err := game.Classify(t.Context(), MustParseRow("#.###")); err == nil {
		t.Error("5 cells fitted a ring of 4")
	}
	_, explainErr := game.Rule.Explain(t.Context(), MustParseRow("##"))
	_, censusErr := game.Census(t.Context(), 4, 1, nil)
	_, findErr := Search{Rule: game.Rule}.Find(t.Context(), 2, 0)
	for _, err := range []error{explainErr, censusErr, findErr} {
		if !errors.Is(err, errRing) {
			t.Errorf("got %v", err)
		}
	}
}

func BenchmarkRing(b *testing.B) {
	game := Game{Rule: Rule{}.OnRing(0)}
	for seed := uint64(0); b.Loop(); seed++ {
		_, _ = game.Classify(b.Context(), RandomRow(10+int(seed%51), seed))
	}
}
