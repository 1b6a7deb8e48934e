package contest

import (
	"github.com/gridbot/gridbot/internal/contest/history"
)

// This file holds what only the contests of releases 1 and 2 need. See [history.Terms.Old].

// OldGuess returns the [history.Event.Guess] of an answer, which is 0 unless the contest is old and the task written.
func (c Contest) OldGuess(number int, answer string) history.Fingerprint {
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
