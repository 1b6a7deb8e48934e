package contest_test

import (
	"testing"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

func TestTheBudgetHoldsEveryTryAtTheLongestAnswers(t *testing.T) {
	for _, p := range puzzle.All() {
		for _, preset := range []contest.Preset{contest.Sprint, contest.CodeJam, contest.Golf} {
			if !p.Has(preset.Kind()) {
				continue
			}
			terms := contest.Terms{Preset: preset, Puzzles: []string{p.Name}, Level: task.Hard, Secret: "secret"}
			made, err := terms.Task(1, 1)
			if size := len(made.Solution); err != nil || size*contest.MaxTries*contest.MaxTasks > contest.MemberBudget {
				t.Errorf("an answer to %s in a %s has %d bytes, %v", p.Name, preset, size, err)
			}
		}
	}
}
