package words

import (
	"strings"
	"testing"

	"github.com/gridbot/gridbot/engine/automaton"
)

func TestAutomatonExplanation(t *testing.T) {
	for row, want := range map[string]string{
		"###.#......##.##........##.#.#.#": "From line 1 it is 3 objects: a glider going left a cell per line, an oscillator of period 6, " +
			"a glider going right a cell per 3 lines. They never meet again, so it never repeats.",
		"#.###":           "From line 1 it is a glider going right a cell per line. It glides on line 2.",
		"########":        "It vanishes on line 5.",
		"##........##.##": "From line 1 it is 2 objects: an oscillator of period 2, an oscillator of period 6. It blinks on line 7, when they repeat together.",
		"###.#......" + strings.Repeat("##......", 9): "From line 1 it is 10 objects: a glider going left a cell per line, 9 oscillators of period 2. " +
			"They never meet again, so it never repeats.",
		strings.Repeat("##........##.##........", 5) + "##": "From line 1 it is 11 objects: 6 oscillators of period 2, 5 oscillators of period 6. " +
			"It blinks on line 7, when they repeat together.",
	} {
		e, err := automaton.Rule{}.Explain(t.Context(), automaton.MustParseRow(row))
		if got := AutomatonExplanation(e); err != nil || got != want {
			t.Errorf("%s: got %q, %v, want %q", row, got, err, want)
		}
	}
}

func TestAutomatonExplanationClaimsNoMoreThanIsProven(t *testing.T) {
	unrepeated := automaton.Result{Line: 4096}
	for want, e := range map[string]automaton.Explanation{
		"undecided after 4,096 lines": {Result: unrepeated},
		"over a billion lines":        {Result: unrepeated, Apart: 1, Parts: []automaton.Part{{Period: 40_000}, {Period: 40_001}}},
	} {
		if got := AutomatonExplanation(e); !strings.Contains(got, want) || strings.Contains(got, "never") {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAutomatonPhrases(t *testing.T) {
	for _, c := range [][2]string{
		{automatonSpeed(1, -2), "left 2 cells per line"},
		{automatonSpeed(6, 2), "right 2 cells per 6 lines"},
		{AutomatonShare(1, 8), "12.5%"},
		{AutomatonShare(0, 8), "0%"},
		{AutomatonShare(8, 8), "100%"},
		{AutomatonShare(99_999, 100_000), "over 99.9%"},
		{AutomatonShare(3, 12_000), "1 in 4,000"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestAutomatonEnding(t *testing.T) {
	for want, kinds := range map[string][][2]int{
		"It ends as 2 × p2, p6 and a c/3 glider.":     {{3, -1}, {2, 0}, {6, 0}, {2, 0}},
		"It ends as 2 × c gliders and a 2c/5 glider.": {{1, -1}, {5, 2}, {1, 1}},
	} {
		var e automaton.Explanation
		for _, kind := range kinds {
			e.Parts = append(e.Parts, automaton.Part{Period: kind[0], Shift: kind[1]})
		}
		if got := AutomatonEnding(e); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
