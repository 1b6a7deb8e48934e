package contest

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/quiz"
)

// A written task is the host's own, and is judged by the host's answers.
type written struct {
	history.Problem
	// accepts reads the host's answers when it is first called, since there may be megabytes of them.
	accepts func() func(answer string) bool
}

func newWritten(p history.Problem) written {
	return written{p, sync.OnceValue(func() func(string) bool {
		if p.Match != "" {
			return quiz.NewKey(Answers(p), p.Match == history.Exactly).Accepts
		}
		guesses := acceptedGuesses(p)
		return func(answer string) bool { return guesses[guessOf(answer)] }
	})}
}

func acceptedGuesses(p history.Problem) map[history.Fingerprint]bool {
	guesses := map[history.Fingerprint]bool{}
	for _, answer := range Answers(p) {
		guesses[guessOf(answer)] = true
	}
	return guesses
}

func (w written) Name() string { return w.Title }

func (w written) Instance(history.Player) (task.Task, error) {
	t := task.Task{
		Title:          w.Title,
		Statement:      w.Statement,
		Input:          string(w.Input.Data),
		Placeholder:    "Letter case and spacing do not matter",
		Judge:          w.judge,
		JudgeLiterally: w.judge,
	}
	if w.Match == history.Exactly {
		t.Placeholder = "Every character counts, and letter case too"
	}
	if answers := Answers(w.Problem); len(answers) > 0 {
		t.Solution = answers[0]
	}
	return t, nil
}

func (w written) judge(answer []byte) (task.Verdict, error) {
	text := string(answer)
	read := quiz.Normal(text, w.Match == history.Exactly)
	if w.Match == "" {
		read = guessOf(text).String()
	}
	switch {
	case w.Match != history.Exactly && guessOf(text) == 0, strings.TrimSpace(text) == "":
		return task.Verdict{}, mistake.New("the answer is empty")
	case w.accepts()(text):
		return task.Right(nil).For(read), nil
	}
	return task.Wrong(nil, "That is not the answer.").For(read), nil
}

var fenceWithLanguage = regexp.MustCompile("^\\s*```\\w+\r?\n(\\s*[^`\\s])")

// guessOf is the same for answers that differ only in letter case, spacing, the style of their quotes or a code
// fence, and 0 for an empty one. A gap between digits counts, or "1 23" would be "12 3".
// Records of past contests depend on it.
func guessOf(answer string) history.Fingerprint {
	answer = cases.Fold().String(norm.NFC.String(fenceWithLanguage.ReplaceAllString(answer, "$1")))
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
