package record

import (
	"cmp"
	"slices"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// This file holds what only the records of releases 1 and 2 need. See [history.Terms.Old].

// lastOldFormat is that in which they are exported. In format 1, an event's seal does not tell what content stood
// beside it.
const lastOldFormat = 2

func formatOf(t history.Terms) int { return cmp.Or(t.RecordFormat, lastOldFormat) }

// rejudgeOld has only the answer as it was typed, and so takes the verdict of either release's reader.
// Release 1 took a first line with a word in it for a title, even one such as "c4 and e7", and held a slip as wrong.
func (e SealedEvent) rejudgeOld(c contest.Contest, instance task.Task) (finding string) {
	if e.Guess != c.OldGuess(e.Task, e.Content.Text) {
		return "its guess is not that of the answer"
	}
	for _, judge := range slices.Concat(instance.OldJudges, []task.Judge{instance.JudgeLiterally, instance.Judge}) {
		verdict, err := judge([]byte(e.Content.Text))
		if task.IsNonAttempt(err) {
			err = nil
		}
		if finding = e.checkVerdict(verdict, err); finding == "" {
			break
		}
	}
	return finding
}
