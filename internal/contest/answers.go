package contest

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/quiz"
)

// MaxAnswers is how many answers a written task may accept.
const MaxAnswers = 100

// spacedBar separates the answers that a host types. Any other bar may be part of one, as in P(A|B).
var spacedBar = regexp.MustCompile(`\s+\|\s+`)

// TypedAnswers splits a host's list at each bar that has a space on both sides.
// It also reports whether other bars are left, of which only the host knows the meaning.
func TypedAnswers(list string) (answers []string, unclear bool) {
	answers = spacedBar.Split(list, -1)
	return answers, slices.ContainsFunc(answers, func(answer string) bool { return strings.Contains(answer, "|") })
}

// SplitAtEveryBar reads the bars that are left in some answers as separators.
func SplitAtEveryBar(answers []string) []string {
	answers = strings.Split(strings.Join(answers, "|"), "|")
	for i, answer := range answers {
		answers[i] = strings.TrimSpace(answer)
	}
	return answers
}

// WithAnswers returns a written problem that accepts these answers, less any that are empty or repeated.
func WithAnswers(p history.Problem, answers []string) (history.Problem, error) {
	if len(answers) > 2*MaxAnswers { // Spare the work of finding out how many differ.
		return p, errTooManyAnswers
	}
	var kept []string
	for _, answer := range answers {
		answer = strings.Map(func(r rune) rune {
			if unicode.IsControl(r) && !unicode.IsSpace(r) {
				return -1
			}
			return r
		}, answer)
		if quiz.Normal(answer, p.Match == history.Exactly) != "" && !slices.Contains(kept, answer) {
			kept = append(kept, answer)
		}
	}
	p.Answers, p.UnclearBars = strings.Join(kept, history.AnswerSeparator), false
	switch {
	case len(kept) > MaxAnswers:
		return p, errTooManyAnswers
	case p.Match == "" && strings.Contains(p.Answers, "|"):
		return p, mistake.New("this contest was published when every | separated two answers, so none can hold one")
	case p.Match == "":
		p.Answers = strings.Join(kept, "|")
	}
	return p, nil
}

// WithAnswers returns the problem of one of the contest's written tasks, as it would be with other answers.
func (c Contest) WithAnswers(number int, answers []string) (history.Problem, error) {
	if err := c.hasTask(number); err != nil {
		return history.Problem{}, err
	}
	return WithAnswers(c.Problems[number-1], answers)
}

var errTooManyAnswers = mistake.New("a task accepts at most %d answers", MaxAnswers)

// WithTypedAnswers is like [WithAnswers] for the list that a host typed into a draft. It notes any unclear bars.
func WithTypedAnswers(p history.Problem, list string) (history.Problem, error) {
	answers, unclear := TypedAnswers(list)
	p, err := WithAnswers(p, answers)
	p.UnclearBars = unclear
	return p, err
}

// Answers lists those that a written problem accepts.
func Answers(p history.Problem) []string {
	switch {
	case p.Match == "":
		return slices.DeleteFunc(SplitAtEveryBar([]string{p.Answers}), func(a string) bool { return guessOf(a) == 0 })
	case p.Answers == "":
		return nil
	}
	return strings.Split(p.Answers, history.AnswerSeparator)
}

// ForDraft returns problems that release 2 stored as if their host had typed them today, and others as they are.
func ForDraft(problems history.Problems) history.Problems {
	problems = slices.Clone(problems)
	for i, p := range problems {
		if p.Written() && p.Match == "" {
			p.Match = history.Fairly
			if picture, err := PictureOf(p.Picture.Data); err == nil {
				p.Picture = picture
			}
			var err error
			if problems[i], err = WithTypedAnswers(p, p.Answers); err != nil {
				problems[i].Answers = "" // There are too many, so the preview asks for new ones.
			}
		}
	}
	return problems
}
