package contest

import (
	"regexp"
	"slices"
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
	switch text := string(answer); {
	case w.Match != history.Exactly && guessOf(text) == 0, strings.TrimSpace(text) == "":
		return task.Verdict{}, mistake.New("the answer is empty")
	case w.accepts()(text):
		return task.Right(nil), nil
	}
	return task.Wrong(nil, "That is not the answer."), nil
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

// guess returns what an answer's event keeps so that it can be judged again, which is 0 unless the task is written.
func (c Contest) guess(number int, answer string) history.Fingerprint {
	if !c.Problems[number-1].Written() {
		return 0
	}
	return guessOf(answer)
}

// Rejudged returns an answer's event with the verdict that holds now, as its task may have been mended since.
func (c Contest) Rejudged(e history.Event) history.Event {
	if w, ok := c.Tasks[e.Task-1].(written); ok && w.Answers != c.published[e.Task-1].Answers {
		e.Right = acceptedGuesses(w.Problem)[e.Guess]
	}
	return e
}

func (c Contest) admitMending(e history.Event) error {
	if err := c.hasTask(e.Task); err != nil {
		return err
	}
	switch {
	case !c.Problems[e.Task-1].Written():
		return mistake.New("task %d is judged by the engine, and has no answers to mend; /host void strikes it out",
			e.Task)
	case c.finalized:
		return mistake.New("the marks are final, so no other entry could get any; /host void strikes the task out")
	case len(Answers(history.Problem{Answers: e.Answers, Match: c.Problems[e.Task-1].Match})) == 0:
		return mistake.New("give all the answers that are to count, separated by \" | \"")
	case len(c.authors) > maxMendings:
		return mistake.New("a contest's answers can be mended %d times", maxMendings)
	}
	return nil
}

// mended replaces a task's answers, and judges every try again. It copies what earlier snapshots share.
func (c Contest) mended(e history.Event) Contest {
	c.Problems, c.Tasks, c.attempts = slices.Clone(c.Problems), slices.Clone(c.Tasks), slices.Clone(c.attempts)
	c.Problems[e.Task-1].Answers = e.Answers
	w := newWritten(c.Problems[e.Task-1])
	c.Tasks[e.Task-1], c.authors = w, append(c.authors, e.By)
	accepted := acceptedGuesses(w.Problem)
	for i, a := range c.attempts {
		if int(a.task) == e.Task {
			c.attempts[i].right = accepted[a.guess]
		}
	}
	return c
}
