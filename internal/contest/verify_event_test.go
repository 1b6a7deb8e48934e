package contest

import (
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

func TestAnAnswerWhoseFirstLineRelease1SkippedStillVerifies(t *testing.T) {
	made, err := puzzle.NewTask(task.Spec{Puzzle: "rotate", Kind: task.Golf, Level: task.Easy, Seed: "1"})
	if err != nil {
		t.Fatal(err)
	}
	c := Contest{Problems: history.Problems{{Puzzle: "rotate"}}}
	e := SealedEvent{Event: history.Event{Task: 1}}
	e.Input, e.Content.Text = history.FingerprintOf(made.Input), "c4 and e7\n"+made.Solution
	e.Right, e.Score = true, len(strings.Fields(made.Solution))
	if today, err := made.Judge([]byte(e.Content.Text)); err == nil && today.Score == e.Score {
		t.Fatal("the first line is still skipped")
	}
	if finding := e.rejudge(c, made); finding != "" {
		t.Error(finding)
	}
	e.Score--
	if e.rejudge(c, made) == "" {
		t.Error("a lowered score verifies")
	}
}
