package contest

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
)

// This file holds what only the contests of releases 1 and 2 need. See [history.Terms.Old].

// OldGuess returns the [history.Event.Guess] of an answer, which is 0 unless the contest is old and the task written.
func (c Contest) OldGuess(number int, answer string) history.Fingerprint {
	if !c.Old() || !c.Problems[number-1].Written() {
		return 0
	}
	return guessOf(answer)
}

// oldChangedBy works out from the guesses which verdicts a correction changes, as its event does not list them.
func (c Contest) oldChangedBy(correction history.Event) (changed []int) {
	accepted := acceptedGuesses(c.correctedProblem(correction))
	for _, a := range c.attempts {
		if int(a.task) == correction.Task && a.right != accepted[a.guess] {
			changed = append(changed, a.seq)
		}
	}
	return changed
}

// isOld reports whether a written problem is of release 2, which separates answers by any bar, and compares guesses.
func isOld(p history.Problem) bool { return p.Match == "" }

func oldAnswers(p history.Problem) []string {
	return slices.DeleteFunc(SplitAtEveryBar([]string{p.Answers}), func(a string) bool { return guessOf(a) == 0 })
}

func withOldAnswers(p history.Problem, answers []string) (history.Problem, error) {
	if strings.Contains(strings.Join(answers, ""), "|") {
		return p, mistake.New("this contest was published when every | separated two answers, so none can hold one")
	}
	p.Answers = strings.Join(answers, "|")
	return p, nil
}

func oldComparer(p history.Problem) comparer {
	accepted := acceptedGuesses(p)
	return func(answer string) (string, bool) {
		guess := guessOf(answer)
		return guess.String(), accepted[guess]
	}
}

func acceptedGuesses(p history.Problem) map[history.Fingerprint]bool {
	guesses := map[history.Fingerprint]bool{}
	for _, answer := range Answers(p) {
		guesses[guessOf(answer)] = true
	}
	return guesses
}

var fenceWithLanguage = lazy.MustCompile("^\\s*```\\w+\r?\n(\\s*[^`\\s])")

// guessOf is the same for answers that differ only in letter case, spacing, the style of their quotes or a code
// fence, and 0 for an empty one. A gap between digits counts, or "1 23" would be "12 3".
// Records of past contests depend on it.
func guessOf(answer string) history.Fingerprint {
	answer = cases.Fold().String(norm.NFC.String(fenceWithLanguage().ReplaceAllString(answer, "$1")))
	var plain []rune
	gap := false
	for _, r := range strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`).Replace(answer) {
		switch {
		case unicode.IsSpace(r):
			gap = true
		case r == '`', unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector):
		case gap && len(plain) > 0 && unicode.IsDigit(plain[len(plain)-1]) && unicode.IsDigit(r):
			plain, gap = append(plain, ' ', r), false
		default:
			plain, gap = append(plain, r), false
		}
	}
	if plain == nil {
		return 0
	}
	return history.FingerprintOf(string(plain))
}

// UpgradeProblems converts the written problems of release 2, as if their host had entered them today.
func UpgradeProblems(problems history.Problems) history.Problems {
	problems = slices.Clone(problems)
	for i, p := range problems {
		if !p.Written() || !isOld(p) {
			continue
		}
		p.Match = history.Fairly
		if picture, err := PictureOf(p.Picture.Data); err == nil {
			p.Picture = picture
		}
		var err error
		if utf8.RuneCountInString(p.Answers) > MaxTypedAnswers { // It came in a file, which holds one answer.
			problems[i], err = WithAnswers(p, []string{p.Answers})
		} else {
			problems[i], err = WithTypedAnswers(p, p.Answers)
		}
		if err != nil {
			problems[i].Answers = "" // There are too many, so the preview asks for new ones.
		}
	}
	return problems
}
