package contest_test

import (
	"testing"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

func TestTheBudgetHoldsEveryTryAtTheLongestAnswers(t *testing.T) {
	const tasks = 9
	for _, p := range puzzle.All() {
		for _, preset := range []history.Preset{contest.Sprint, contest.CodeJam, contest.Golf} {
			if !p.Has(contest.FormatOf(preset).Kind) {
				continue
			}
			made, err := p.New(contest.FormatOf(preset).Kind, task.Hard, "seed")
			if size := len(made.Solution); err != nil || size*contest.MaxTries*tasks > contest.MemberBudget {
				t.Errorf("an answer to %s in a %s has %d bytes, %v", p.Name, preset, size, err)
			}
		}
	}
}
