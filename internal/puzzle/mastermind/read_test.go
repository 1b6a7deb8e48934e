package mastermind

import (
	"slices"
	"strings"
	"testing"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/mistake"
)

func TestSecretsAsPeopleWriteThem(t *testing.T) {
	for _, input := range []string{
		"DADA", "4141", "4 1 4 1", "dada\r\n", " Dada. ", "D A D A", "d,a,d,a,,", `"D";"A";"D";"A"`, "`DADA`", "```\ndada\n```", "```dada\n```",
		"\uFEFFMy secret\n\nDADA\n\n", "\xFE\xFF\x00D\x00A\x00D\x00A",
	} {
		if got, _, err := ReadSecret(strings.NewReader(input), engine.Rules{Colors: 6}); err != nil || got != "DADA" {
			t.Errorf("%q reads as %q (%v)", input, got, err)
		}
	}
}

func TestMistakesInASecretAreNamed(t *testing.T) {
	for input, want := range map[string]string{
		"":                    "the input is empty",
		"--":                  "there is no code",
		"DADX":                `line 1, column 4: found "X", expected a letter from A to F`,
		"\n gada":             `line 2, column 2: found "g"`,
		"DАDA":                `line 1, column 2: found "А" (U+0410)`,
		"RGBY":                "reads as a title, and no puzzle follows it; a code is made of the letters A to F",
		"1127":                "found the number 1127, expected a code of the letters A to F or the digits 1 to 6",
		"0 1 2 3":             "found the number 0",
		"DADA was mine\nABCD": `line 1, column 6: found "w"`,
		"ABCDEFA":             "ABCDEFA has 7 letters, and the limit is 6",
		"DA DA":               "line 1, column 4: found DA after DA",
		"DADA\nABCD":          "line 2, column 1: found ABCD after DADA",
	} {
		if got, _, err := ReadSecret(strings.NewReader(input), engine.Rules{Colors: 6}); !mistake.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %q and %v, want %q", input, got, err, want)
		}
	}
}

func listing(guesses []Guess) string {
	var lines []string
	for _, guess := range guesses {
		if lines = append(lines, string(guess.Guess)); guess.Answered {
			lines[len(lines)-1] = guess.String()
		}
	}
	return strings.Join(lines, ", ")
}

func TestGuessesAsPeopleWriteThem(t *testing.T) {
	for want, inputs := range map[string][]string{
		"AABB 1 1, ACAC 0 2": {
			"AABB 1 1\nACAC 0 2\n2\n", "aabb 1 1 acac 0 2", "AABB11 ACAC02", "AABB: 1-1; ACAC: 0-2", "AABB (1,1) ACAC (0,2)",
			"AABB 1B 1W, ACAC 0B 2W", "1122 1b1w 1313 2W", "AABB: 1 white, 1 black\nACAC: 2 whites", "1122 11 1313 0 2",
			"AABB -> 1/1 | ACAC → 0/2", "1. AABB 1 1 2. ACAC 0 2", "1) AABB 1 1\n2) ACAC 0 2", "A,A,B,B,1,1\nA,C,A,C,0,2",
		},
		"AABB, ACAC":         {"AABB ACAC", "aabb/acac/2", "1. AABB 2. ACAC", "A A B B\nA C A C"},
		"AABB 0 2, ACAC 1 1": {"AABB (0,2) ACAC (1,1)", "AABB 0 2. ACAC 1 1."},
		"AABB 1 1":           {"AABB 1 1", "AABB 11", "AABB 1 1 1"},
	} {
		for _, input := range inputs {
			if got, err := ParseGuesses(input, engine.Rules{Colors: 6}); err != nil || listing(got) != want {
				t.Errorf("%q reads as %q (%v), want %q", input, listing(got), err, want)
			}
		}
	}
}

func TestMistakesInGuessesAreNamed(t *testing.T) {
	for input, want := range map[string]string{
		"AABB 1 1 ACA 0 2":           "column 10: ACA has 3 letters, expected 4",
		"AABB 1 ACAC 0 2":            "column 6: an answer is two digits",
		"AABB 1 1 ACAC 2":            "column 15: an answer is two digits",
		"AABB 3 2":                   "the answer 3 2 counts more than the code's 4 letters",
		"AABB -1 1":                  `column 6: found "-"`,
		"AABB 1 1 0 ACAC":            "column 10: found the number 0",
		"AABB 1 1\n7":                "line 2, column 1: found the number 7",
		"AABX 1 1\nACAC 0 2":         `line 1, column 4: found "X"`,
		strings.Repeat("AABB\n", 21): "line 21, column 1: there are more than the limit of 20 guesses",
		strings.Repeat("A\n", 1e5):   "more than the limit of 20 guesses",
	} {
		if got, err := ReadGuesses(strings.NewReader(input), engine.Classic()); !mistake.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v and %v, want %q", input, got, err, want)
		}
	}
}

func FuzzGuesses(f *testing.F) {
	for _, seed := range []string{"DADA", "d a d a", "1122 1B 1W, 1313 2 white", "1. AABB (1,1)\n2. ACAC 02\n2"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		rules := engine.Rules{Colors: 6}
		secret, _, err := ReadSecret(strings.NewReader(input), rules)
		if !mistake.Is(err) && (engine.Rules{Length: len(secret), Colors: 6}).Check(secret) != nil {
			t.Fatalf("the secret reads as %q (%v)", secret, err)
		}
		if _, err := readAnswers(strings.NewReader(input), engine.Classic()); err != nil && !mistake.Is(err) {
			t.Fatalf("as answers: %v", err)
		}
		guesses, err := ReadGuesses(strings.NewReader(input), rules)
		if mistake.Is(err) {
			return
		}
		rules.Length = len(guesses[0].Guess)
		if err := rules.Check(Codes(guesses)...); err != nil {
			t.Fatal(err)
		}
		if again, err := ParseGuesses(listing(guesses), rules); err != nil || !slices.Equal(again, guesses) {
			t.Fatalf("%v reads back as %v (%v)", guesses, again, err)
		}
	})
}
