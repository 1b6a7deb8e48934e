package contest

import (
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
)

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
	case len(Answers(c.mendedProblem(e))) == 0:
		return mistake.New("give all the answers that are to count, separated by \" | \"")
	case len(c.authors) > maxMendings:
		return mistake.New("a contest's answers can be mended %d times", maxMendings)
	}
	return nil
}

func (c Contest) mendedProblem(mending history.Event) history.Problem {
	p := c.Problems[mending.Task-1]
	p.Answers = mending.Answers
	return p
}

// ChangedBy judges a task's tries again for a mending, and returns what belongs in [history.Event.Changed].
// The function eachAnswer hands over the text of every try that is not forgotten.
//
// A forgotten try that was wrong stays so. One that was right stays so if every answer that was accepted still is.
// So forgetting is no gain, and no mending can test a guess at the deleted answer.
func (c Contest) ChangedBy(
	mending history.Event, eachAnswer func(func(seq int, text string)) error,
) (changed []int, err error) {
	if c.Old() {
		return nil, nil
	}
	accepts, right := newWritten(c.mendedProblem(mending)).accepts(), map[int]bool{}
	if err := eachAnswer(func(seq int, text string) { right[seq] = accepts(text) }); err != nil {
		return nil, err
	}
	dropsOne := slices.ContainsFunc(Answers(c.Problems[mending.Task-1]), func(a string) bool { return !accepts(a) })
	for _, a := range c.attempts {
		isRight, known := right[a.seq]
		if known && isRight != a.right || !known && int(a.task) == mending.Task && a.right && dropsOne {
			changed = append(changed, a.seq)
		}
	}
	return changed, nil
}

// mended replaces a task's answers, and changes the verdicts. It copies what earlier snapshots share.
func (c Contest) mended(e history.Event) Contest {
	p, changed := c.mendedProblem(e), e.Changed
	if c.Old() {
		changed = c.oldChangedBy(e)
	}
	c.Problems, c.Tasks, c.attempts = slices.Clone(c.Problems), slices.Clone(c.Tasks), slices.Clone(c.attempts)
	c.Problems[e.Task-1], c.Tasks[e.Task-1], c.authors = p, newWritten(p), append(c.authors, e.By)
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

// CountsAsRight reports whether the answer with a Seq is right after all mendings.
func (c Contest) CountsAsRight(seq int) bool {
	a := c.attempt(seq)
	return a != nil && a.right
}

// Rejudged returns an answer's event with the verdict that holds now, as its task may have been mended since.
func (c Contest) Rejudged(e history.Event, answer string) history.Event {
	if w, ok := c.Tasks[e.Task-1].(written); ok {
		e.Right = w.accepts()(answer)
	}
	return e
}

// LostSolves lists the entrants whose solve of a task the public saw before a mending, and sees no longer.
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
