package automaton

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func ExampleRule_Explain() {
	var millen Rule
	told, _ := millen.Explain(context.Background(), MustParseRow("###.#......##......#.###"))
	for _, part := range told.Parts {
		fmt.Println(part.Shape, part.Period, part.Shift)
	}
	fmt.Println("never repeats:", told.Spreads())
	// Output:
	// ###.# 1 -1
	// ## 2 0
	// #.### 1 1
	// never repeats: true
}

func TestExplainTellsWhatHappensLater(t *testing.T) {
	for row, want := range map[string]Verdict{
		"####...###.##.#":            Blinking,
		"######..##...####":          Gliding,
		"..####...##.###.#..##.#.##": Vanishing,
	} {
		told, err := Rule{}.Explain(t.Context(), MustParseRow(row))
		if err != nil || told.Result.Verdict != want || told.Result.Line != 101 || told.Spreads() {
			t.Errorf("%s: got %+v, %v, want %v on line 101", row, told, err, want)
		}
	}
}

func TestExplainWaitsForADistantCollision(t *testing.T) {
	row := "###.#....#.###" + strings.Repeat(".", 5000) + "##"
	told, err := Rule{}.Explain(t.Context(), MustParseRow(row))
	if err != nil || told.Apart < 4990 {
		t.Errorf("got %+v, %v, want it to come apart only after the glider has hit the oscillator", told, err)
	}
}

func TestExplainLeavesEndlessGrowthUndecided(t *testing.T) {
	for _, spelling := range []string{"W30", "W90", "W110", "W254"} {
		e := explainer{mustParseRule(t, spelling), 1 << 20}
		told, err := e.explain(t.Context(), MustParseRow("#"))
		if err != nil || !told.Undecided() || told.Result.Line < 512 {
			t.Errorf("%s: got %+v, %v, want it undecided after many lines", spelling, told, err)
		}
	}
}

// stopsAfter is a context that is cancelled once it has been looked at so often.
type stopsAfter struct {
	context.Context
	looks *int
}

func (s stopsAfter) Err() error {
	if *s.looks--; *s.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestExplainIsCancelledAndLimited(t *testing.T) {
	for _, looks := range []int{0, 3} {
		_, err := mustParseRule(t, "W30").Explain(stopsAfter{t.Context(), &looks}, MustParseRow("#"))
		if !errors.Is(err, context.Canceled) || looks != -1 {
			t.Errorf("got %v with %d looks left, want it cancelled at once", err, looks)
		}
	}
	if _, err := (Rule{}).Explain(t.Context(), NewRow(make([]bool, MaxWidth+1))); err == nil {
		t.Error("a row past the limit was explained")
	}
}

// stepPlainly returns the filled places of the next line.
func stepPlainly(places []int, fills func(string) bool, radius int) (next []int) {
	if len(places) == 0 {
		return nil
	}
	left := places[0] - 2*radius
	squares := []byte(strings.Repeat(".", places[len(places)-1]+2*radius+1-left))
	for _, x := range places {
		squares[x-left] = '#'
	}
	for above, i := string(squares), 0; i+2*radius < len(above); i++ {
		if fills(above[i : i+2*radius+1]) {
			next = append(next, left+i+radius)
		}
	}
	return next
}

func filledPlaces(line Line) (places []int) {
	for x := line.Left; x < line.Right(); x++ {
		if line.Filled(x) {
			places = append(places, x)
		}
	}
	return places
}

// checkExplanation holds each claim against the plain version, for many lines past the proof.
func checkExplanation(t *testing.T, row Row, told Explanation, fills func(string) bool, radius int) {
	t.Helper()
	const beyond = 200
	want := classifyPlainly(row.String(), fills, radius, told.Result.Line+beyond)
	if told.Result != want && (want.Verdict != Other || !told.Spreads()) {
		t.Fatalf("%v: got %+v, want %+v", row, told, want)
	}
	var parts [][]int
	for _, part := range told.Parts {
		alone := Result{repeating(part.Shift), 1 + part.Period, part.Period, part.Shift}
		for _, phase := range []Row{part.Shape, part.Start.Shape} {
			if got := classifyPlainly(phase.String(), fills, radius, alone.Line); got != alone {
				t.Fatalf("%v: its part %v gives %+v, want %+v", row, phase, got, alone)
			}
		}
		parts = append(parts, filledPlaces(part.Start))
	}
	whole := filledPlaces(row.Line())
	for n := 1; len(parts) > 0 && n < told.Apart+beyond; n++ {
		if n >= told.Apart {
			var together []int
			for i, part := range parts {
				together = append(together, part...)
				parts[i] = stepPlainly(part, fills, radius)
			}
			if !slices.Equal(together, whole) {
				t.Fatalf("%v: line %d is %v, but its parts make %v", row, n, whole, together)
			}
		}
		whole = stepPlainly(whole, fills, radius)
	}
}

func TestExplainMatchesPlainSimulation(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	spreading := 0
	for range 200 {
		row := randomRow(random, 1, 120)
		told, err := Rule{}.Explain(t.Context(), row)
		if err != nil || told.Undecided() {
			t.Fatalf("%v: got %+v, %v, want it decided", row, told, err)
		}
		checkExplanation(t, row, told, millen, 2)
		if told.Spreads() {
			spreading++
		}
	}
	if spreading < 20 {
		t.Errorf("only %d rows spread", spreading)
	}
}

func TestExplainMatchesPlainSimulationUnderAnyRule(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	several, spreading := 0, 0
	for range 1000 {
		radius, density := 1+random.IntN(maxRadius), 0.15+random.Float64()*0.3
		var truth [128]bool
		for i := 1; i < len(truth); i++ {
			truth[i] = random.Float64() < density
		}
		fills := func(squares string) bool { return truth[pattern(squares)] }
		row := randomRow(random, 1, 100)
		e := explainer{newRule("random", radius, fills), 1 << 15}
		told, err := e.explain(t.Context(), row)
		if err != nil {
			t.Fatal(err)
		}
		if !told.Undecided() {
			checkExplanation(t, row, told, fills, radius)
		}
		if len(told.Parts) > 1 {
			several++
		}
		if told.Spreads() {
			spreading++
		}
	}
	if several < 50 || spreading < 10 {
		t.Errorf("only %d rows came apart and %d spread", several, spreading)
	}
}

// Oscillators side by side may come within lookUp of each other only once in a common period.
func TestExplainNeighboursInEveryPhase(t *testing.T) {
	phases := func(row string, period int) (shapes []string) {
		for line := MustParseRow(row).Line(); len(shapes) < period; line = (Rule{}).Next(line) {
			shapes = append(shapes, line.Shape.String())
		}
		return shapes
	}
	for _, left := range phases("###......####......###", 13) {
		for _, right := range phases("##.##", 6) {
			for gap := 4; gap <= 12; gap++ {
				row := MustParseRow(left + strings.Repeat(".", gap) + right)
				told, err := Rule{}.Explain(t.Context(), row)
				if err != nil {
					t.Fatal(err)
				}
				want, _ := Game{Lines: told.Result.Line + 200}.Classify(t.Context(), row)
				if told.Result != want && (want.Verdict != Other || !told.Spreads()) {
					t.Fatalf("%v: got %+v, want %+v", row, told.Result, want)
				}
			}
		}
	}
}

func BenchmarkExplain(b *testing.B) {
	random := rand.New(rand.NewPCG(5, 5))
	for _, c := range []struct {
		name, rule string
		row        Row
	}{
		{"other", "millen", MustParseRow("####.##...##..##.#.###.#..##")},
		{"widest", "millen", randomRow(random, MaxWidth, MaxWidth)},
		{"undecided", "W30", MustParseRow("#")},
	} {
		b.Run(c.name, func(b *testing.B) {
			rule := mustParseRule(b, c.rule)
			for b.Loop() {
				told, err := rule.Explain(b.Context(), c.row)
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(len(told.Parts)), "parts")
				b.ReportMetric(float64(told.Result.Line), "lines")
			}
		})
	}
}
