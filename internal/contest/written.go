package contest

import (
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/quiz"
)

// WrittenTask returns the task of a written problem, which is judged by the host's answers.
func WrittenTask(p history.Problem) (task.Task, error) {
	compare := comparerOf(p)
	judge := func(answer []byte) (task.Verdict, error) {
		text := string(answer)
		if strings.TrimSpace(text) == "" || p.Match != history.Exactly && guessOf(text) == 0 {
			return task.Verdict{}, mistake.New("the answer is empty")
		}
		read, right := compare(text)
		return task.Right(read, nil).Unless(!right, "That is not the answer."), nil
	}
	t := task.Task{
		Title: p.Title, Statement: p.Statement, Input: string(p.Input.Data),
		Placeholder: "Letter case and spacing do not matter", Judge: judge, JudgeLiterally: judge,
	}
	if p.Match == history.Exactly {
		t.Placeholder = "Every character counts, and letter case too"
	}
	if answers := Answers(p); len(answers) > 0 {
		t.Solution = answers[0]
	}
	return t, nil
}

// A comparer returns an answer without what only depends on how it was typed, and reports whether it is accepted.
type comparer func(answer string) (read string, right bool)

// comparerOf reads the host's answers only when they are first needed, since there may be megabytes of them.
func comparerOf(p history.Problem) comparer {
	prepared := sync.OnceValue(func() comparer {
		if isOld(p) {
			return oldComparer(p)
		}
		return quiz.NewKey(Answers(p), p.Match == history.Exactly).Compare
	})
	return func(answer string) (string, bool) { return prepared()(answer) }
}

// Limits on what a written task accepts.
const (
	MaxAnswers      = 100
	MaxTypedAnswers = 4000 // characters in all, unless they come in a file
)

// spacedBar separates the answers that a host types. Any other bar may be part of one, as in P(A|B).
var spacedBar = lazy.MustCompile(`\s+\|\s+`)

// splitAnswers splits a host's list at each bar that has a space on both sides. It also reports whether other bars
// remain, whose meaning only the host knows.
func splitAnswers(list string) (answers []string, unclear bool) {
	answers = spacedBar().Split(list, -1)
	return answers, slices.ContainsFunc(answers, func(answer string) bool { return strings.Contains(answer, "|") })
}

// The two meanings of a bar without spaces round it.
const (
	OneAnswer      = "One answer"
	SeveralAnswers = "Several answers"
)

// SettledAnswers splits a host's list, given what unclear bars mean. If that is empty, its mistake asks for it
// as the option "bars".
func SettledAnswers(list, bars string) ([]string, error) {
	answers, unclear := splitAnswers(list)
	switch {
	case bars == SeveralAnswers:
		return SplitAtEveryBar(answers), nil
	case unclear && bars == "":
		return nil, mistake.Ambiguous(mistake.New("is the | part of an answer, or does it separate several?"),
			mistake.Reading{Label: OneAnswer, Option: "bars", Value: OneAnswer},
			mistake.Reading{Label: SeveralAnswers, Option: "bars", Value: SeveralAnswers})
	}
	return answers, nil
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
	case isOld(p):
		return withOldAnswers(p, kept)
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
// Every bar is unclear if the list replaces an answer that itself holds a spaced one, as a file's may.
func WithTypedAnswers(p history.Problem, list string) (history.Problem, error) {
	answers, unclear := splitAnswers(list)
	if len(answers) > 1 && spacedBar().MatchString(p.Answers) {
		answers, unclear = []string{list}, true
	}
	p, err := WithAnswers(p, answers)
	p.UnclearBars = unclear
	return p, err
}

// Answers lists those that a written problem accepts.
func Answers(p history.Problem) []string {
	switch {
	case isOld(p):
		return oldAnswers(p)
	case p.Answers == "":
		return nil
	}
	return strings.Split(p.Answers, history.AnswerSeparator)
}

func (c Contest) admitCorrection(e history.Event) error {
	if err := c.hasTask(e.Task); err != nil {
		return err
	}
	switch {
	case !c.Problems[e.Task-1].Written():
		return mistake.New("task %d is judged by the engine, and has no answers to correct; /host void takes it out",
			e.Task)
	case c.finalized:
		return mistake.New("the marks are final, so no other entry could get any; /host void takes the task out")
	case len(Answers(c.correctedProblem(e))) == 0:
		return mistake.New("give all the answers that are to count, separated by \" | \"")
	case len(c.authors) > maxCorrections:
		return mistake.New("a contest's answers can be corrected %d times", maxCorrections)
	}
	return nil
}

func (c Contest) correctedProblem(correction history.Event) history.Problem {
	p := c.Problems[correction.Task-1]
	p.Answers = correction.Answers
	return p
}

// ChangedBy judges a task's tries again after a correction, and returns the value for [history.Event.Changed].
// answers must call each with the Seq and the text of every try that was not forgotten.
//
// A forgotten try that was wrong stays wrong. One that was right stays right if every answer that was accepted still
// is. So nobody gains by being forgotten, and no correction can test a guess at a deleted answer.
func (c Contest) ChangedBy(correction history.Event, answers func(each func(int, string))) (changed []int) {
	if c.Old() {
		return nil
	}
	compare, right := comparerOf(c.correctedProblem(correction)), map[int]bool{}
	accepts := func(answer string) bool {
		_, accepted := compare(answer)
		return accepted
	}
	answers(func(seq int, text string) { right[seq] = accepts(text) })
	dropsOne := slices.ContainsFunc(Answers(c.Problems[correction.Task-1]), func(a string) bool { return !accepts(a) })
	for _, a := range c.attempts {
		isRight, known := right[a.seq]
		if known && isRight != a.right || !known && int(a.task) == correction.Task && a.right && dropsOne {
			changed = append(changed, a.seq)
		}
	}
	return changed
}

// withCorrection replaces a task's answers, and changes the verdicts. It copies what earlier snapshots share.
func (c Contest) withCorrection(e history.Event) Contest {
	p, changed := c.correctedProblem(e), e.Changed
	if c.Old() {
		changed = c.oldChangedBy(e)
	}
	c.Problems, c.Tasks, c.attempts = slices.Clone(c.Problems), slices.Clone(c.Tasks), slices.Clone(c.attempts)
	c.Problems[e.Task-1], c.Tasks[e.Task-1].instance, c.authors = p, makerOf(p, c.Format, ""), append(c.authors, e.By)
	for _, seq := range changed {
		if a := c.attempt(seq); a != nil && int(a.task) == e.Task {
			a.right, a.wasRight = !a.right, a.right
		}
	}
	return c
}

func (c Contest) attempt(seq int) *attempt {
	i, found := slices.BinarySearchFunc(c.attempts, seq, func(a attempt, seq int) int { return a.seq - seq })
	if !found {
		return nil
	}
	return &c.attempts[i]
}

// CountsAsRight reports whether the answer with a Seq is right after all corrections.
func (c Contest) CountsAsRight(seq int) bool {
	a := c.attempt(seq)
	return a != nil && a.right
}

// Rejudged returns an answer's event with the verdict that holds now, for a written task that may have been corrected.
func (c Contest) Rejudged(e history.Event, answer string) history.Event {
	instance, _ := c.Instance(e.Task, 0)         // A written task can always be made,
	verdict, _ := instance.Judge([]byte(answer)) // and an empty answer is not accepted.
	e.Right = verdict.Accepted
	return e
}

// LostSolves lists the entrants whose solve of a task the public saw before a correction, and sees no longer.
func (c Contest) LostSolves(before Contest, number int, now time.Time) (entrants []history.Player) {
	lost := map[history.Player]bool{}
	for _, row := range c.Standings(now) {
		lost[row.Player] = row.Cells[number-1].Lost
	}
	for _, row := range before.Standings(now) {
		if row.Cells[number-1].Solved && lost[row.Player] {
			entrants = append(entrants, row.Player)
		}
	}
	return entrants
}
