package contest

import (
	"cmp"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// This file holds what only the contests of releases 1 and 2 need. See [history.Terms.Old].

// lastOldFormat is that in which they are exported. In format 1, an event's seal does not tell what content stood
// beside it.
const lastOldFormat = 2

func recordFormat(t history.Terms) int { return cmp.Or(t.RecordFormat, lastOldFormat) }

// oldGuess returns the [history.Event.Guess] of an answer, which is 0 unless the contest is old and the task written.
func (c Contest) oldGuess(number int, answer string) history.Fingerprint {
	if !c.Old() || !c.Problems[number-1].Written() {
		return 0
	}
	return guessOf(answer)
}

// oldChangedBy works out from the guesses which verdicts a mending changes, as its event does not list them.
func (c Contest) oldChangedBy(mending history.Event) (changed []int) {
	accepted := acceptedGuesses(c.mendedProblem(mending))
	for _, a := range c.attempts {
		if int(a.task) == mending.Task && a.right != accepted[a.guess] {
			changed = append(changed, a.seq)
		}
	}
	return changed
}

// rejudgeOld has only the answer as it was typed, and so takes the verdict of either release's reader.
// Release 1 took a first line with a word in it for a title, even one such as "c4 and e7", and held a slip as wrong.
func (e SealedEvent) rejudgeOld(c Contest, instance task.Task) (finding string) {
	if e.Guess != c.oldGuess(e.Task, e.Content.Text) {
		return "its guess is not that of the answer"
	}
	for _, judge := range []func([]byte) (task.Verdict, error){instance.JudgeLiterally, instance.Judge} {
		verdict, err := judge([]byte(e.Content.Text))
		if task.IsSlip(err) {
			err = nil
		}
		if finding = e.checkVerdict(verdict, err); finding == "" {
			break
		}
	}
	return finding
}
