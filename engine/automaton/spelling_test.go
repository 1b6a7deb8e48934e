package automaton

import (
	"strings"
	"testing"
)

// picture writes the first lines of a row, each after its place.
func picture(rule Rule, row string, lines int) string {
	var out []string
	for n, line := range rule.Lines(MustParseRow(row)) {
		if out = append(out, strings.Repeat(" ", lines-1+line.Left)+line.Shape.String()); n == lines {
			break
		}
	}
	return strings.Join(out, "|")
}

func TestSpellingsOfMillen(t *testing.T) {
	for _, text := range []string{
		"millen", " Millen ", "R2,C0,M0,S2,S4,B2,B3", "r2, c2, m0, s2, s4, b2..3", "R2,C0,M1,S3,S5,B2,B3",
		"W2540596872R2", "R2,W976E6E88",
	} {
		if !mustParseRule(t, text).IsMillen() {
			t.Errorf("%q is not Millen's rule", text)
		}
	}
	if mustParseRule(t, "C20K2R2").IsMillen() {
		t.Error("code 20 is taken for Millen's rule")
	}
}

func TestElementaryRulesGiveTheTextbookPictures(t *testing.T) {
	for want, spellings := range map[string][]string{
		"   #|  ###| ##..#|##.####": {"W30", "30", "rule 30", "w30r1", "R1,W1E", "chaos"},
		"   #|  #.#| #...#|#.#.#.#": {"W90", "R1,C0,M0,S1,B1"},
		"   #|  ##| ###|##.#":       {"W110"},
		"   #|  ###| #.#.#|##.#.##": {"W150", "C10K2R1"},
	} {
		for _, text := range spellings {
			if got := picture(mustParseRule(t, text), "#", 4); got != want {
				t.Errorf("%s: got %q, want %q", text, got, want)
			}
		}
	}
}

func TestCode20HasPeriod22(t *testing.T) {
	for _, row := range []string{"##....##", "##.##.##"} { // 195 and 219
		got, err := Game{Rule: mustParseRule(t, "C20K2R2")}.Classify(t.Context(), MustParseRow(row))
		if err != nil || got.Period != 22 {
			t.Errorf("%s: got %v, %v", row, got, err)
		}
	}
}

func TestKnownRulesParse(t *testing.T) {
	for _, known := range KnownRules() {
		if byName, spelled := mustParseRule(t, known.Name), mustParseRule(t, known.Spelling); byName.String() != spelled.String() {
			t.Errorf("%s is %v, not %v", known.Name, byName, spelled)
		}
	}
}

func TestRefusedRules(t *testing.T) {
	for text, want := range map[string]string{
		"W1":                     "no finite patterns",
		"C21K2R2":                "no finite patterns",
		"R2,C0,M0,S2,B0":         "no finite patterns",
		"W256":                   "end at 255",
		"C64K2R2":                "end at 63",
		"R1,W100":                "end at FF",
		"C20K3R2":                "3 states",
		"R2,C5,M0,S2,B2":         "5 states",
		"C20K2R4":                "radius must be 1 to 3",
		"R0,C0,M0":               "radius must be 1 to 3",
		"R2,C0,M0,S5":            "up to 4",
		"R2,C0,M0,B3..2":         "cannot have B3..2",
		"B3/S23":                 "is not a rule",
		"":                       "is not a rule",
		strings.Repeat("2", 101): "at most 100",
	} {
		if _, err := ParseRule(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestSpreadingIsClaimedOnlyWhenTrue(t *testing.T) {
	claims := 0
	for number := 0; number < 256; number += 2 {
		fills := func(squares string) bool { return number>>pattern(squares)&1 == 1 }
		if !newRule("", 1, fills).spreads {
			continue
		}
		claims++
		for _, row := range workload(20) {
			if got := classifyPlainly(row.String()[:8]+"#", fills, 1, 20); got.Verdict != Other {
				t.Fatalf("W%d: %v", number, got)
			}
		}
	}
	if !mustParseRule(t, "W30").spreads || !mustParseRule(t, "W110").spreads || claims < 32 {
		t.Errorf("only %d rules are known to spread", claims)
	}
}

func FuzzParseRule(f *testing.F) {
	for _, seed := range []string{"W110", "C20K2R2", "R2,C0,M0,S2,S4,B2..3", "R3,WFE", "W2R2", "millen"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		rule, err := ParseRule(text)
		if err != nil {
			return
		}
		again := mustParseRule(t, rule.String())
		if rule.IsMillen() != again.IsMillen() || !rule.IsMillen() && *rule.table != *again.table {
			t.Errorf("%q is written as %q, which is another rule", text, rule)
		}
	})
}
