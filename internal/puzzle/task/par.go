package task

import (
	"fmt"

	"github.com/gridbot/gridbot/internal/english"
)

// A Par is the best entry to a golf task that a quick search finds. Unlike the task, it may change with a release.
type Par struct {
	Entry string
	Score int
	// Proven is set if no entry scores better.
	Proven     bool
	Unit       string
	HigherWins bool
}

// Par searches for a golf task's par, which is the same each time. Its score is the judge's.
func (t Task) Par() Par {
	entry, proven := t.Search()
	verdict, _ := t.Judge([]byte(entry)) // A search yields only valid entries.
	return Par{entry, verdict.Score, proven, t.Unit, t.HigherWins}
}

// String is a sentence that states the par.
func (p Par) String() string {
	if p.Proven {
		return fmt.Sprintf("Par is %s, which is proven best.", english.Count(p.Score, p.Unit))
	}
	return fmt.Sprintf("Par is %s, and better may be possible.", english.Count(p.Score, p.Unit))
}

// Against is a sentence that compares a score with the par.
func (p Par) Against(score int) string {
	switch {
	case score == p.Score && p.Proven:
		return "That is par, which is proven best."
	case score == p.Score:
		return "That is par, and better may be possible."
	case score > p.Score == p.HigherWins:
		return fmt.Sprintf("That beats the par of %s.", english.Number(p.Score))
	}
	return p.String()
}
