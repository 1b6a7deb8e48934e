package solitaire

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	engine "github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/mistake"
)

func TestHeapsAsPeopleWriteThem(t *testing.T) {
	for input, want := range map[string]string{
		"3 4":                              "4 3",
		"4,3":                              "4 3",
		"[3, 4]\n":                         "4 3",
		"4+3":                              "4 3",
		"\"4\";;0;\"3\";\r\n;;;;\r\n":      "4 3",
		"4\t\t3\u00a0":                     "4 3",
		"Heaps\r4\r\r3\r":                  "4 3",
		"\uFEFF```text\n4.0, 3.00\n```":    "4 3",
		"\xFF\xFE4\x00 \x003\x00\n\x00":    "4 3",
		"1, 250":                           "250 1",
		"100,200,300":                      "300 200 100",
		"5,100,20":                         "100 20 5",
		"04 03":                            "4 3",
		"9999 1":                           "9999 1",
		strings.Repeat("0 ", 50_000) + "7": "7",
	} {
		if got, _, err := ReadHeaps(strings.NewReader(input)); err != nil || got.String() != want {
			t.Errorf("%.40q reads as %v (%v), want %s", input, got, err, want)
		}
	}
}

func TestMistakesInHeapsAreNamed(t *testing.T) {
	for input, want := range map[string]string{
		"":                       "the input is empty",
		"0 0":                    "there are no stones",
		"4 -3":                   `line 1, column 3: found "-", expected a whole number`,
		"4 2.5":                  `line 1, column 4: found "."`,
		"1.000":                  `line 1, column 2: found "."`,
		"4 3o":                   `line 1, column 4: found "o"`,
		"four three":             `line 1, column 1: found "f"`,
		"7 1,250":                `line 1, column 3: "1,250" could be one number or two`,
		"10 000":                 `"10 000" could be one number or two`,
		"1,000,000":              `"1,000" could be one number or two`,
		"4 3\n5 5":               "line 2: this looks like a second position",
		"4\n5 5":                 "line 2: this looks like a second position",
		"10000 1":                "more than the limit of 10,000 stones",
		"1 99999999999999999999": "more than the limit of 10,000 stones",
	} {
		if got, err := ParseHeaps(input); !mistake.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v and %v, want %q", input, got, err, want)
		}
	}
}

func TestOutcomeIsReadShortOrFromAListing(t *testing.T) {
	game, _ := engine.Play(4, 3)
	listing := FormatGame(game)
	for _, input := range []string{"1 4 / 3 2 2", "1 4\n2,3,2", "1 4: 3 2 2", listing, strings.ToUpper(listing)} {
		if got, err := readOutcome(strings.NewReader(input)); err != nil || got.String() != "1 4 / 3 2 2" {
			t.Errorf("%q reads as %v (%v)", input, got, err)
		}
	}
	if _, err := readOutcome(strings.NewReader("1 4")); !mistake.Is(err) {
		t.Errorf("two numbers alone give %v", err)
	}
}

func FuzzHeaps(f *testing.F) {
	for _, seed := range []string{"4 3", "Heaps\n4\n3", "1,250", "[4.0;3]", "0: 1\n1: 1\nRepetition begins: 0\nCycle length: 1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		if _, err := readOutcome(strings.NewReader(input)); err != nil && !mistake.Is(err) {
			t.Fatalf("as an outcome: %v", err)
		}
		if _, err := readStep(strings.NewReader(input), 1); err != nil && !mistake.Is(err) {
			t.Fatalf("as a step: %v", err)
		}
		heaps, _, err := ReadHeaps(strings.NewReader(input))
		if err != nil {
			if !mistake.Is(err) {
				t.Fatal(err)
			}
			return
		}
		again, err := ParseHeaps(fmt.Sprint([]int(heaps)))
		if err != nil || !slices.Equal(again, heaps) || heaps.Stones() > engine.MaxStones {
			t.Fatalf("%v reads back as %v (%v)", heaps, again, err)
		}
	})
}
