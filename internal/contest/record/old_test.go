package record

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// Release 2 exported these. One has a written task, a correction and a forgotten member, and the other has teams.
func TestRecordsOfFormat2StillVerify(t *testing.T) {
	for _, name := range []string{"mended", "teams"} {
		data, err := os.ReadFile("testdata/" + name + ".json.gz")
		if err != nil {
			t.Fatal(err)
		}
		file, err := Read(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		report, err := Verify(t.Context(), []File{file}, Posted{file.Commitment, file.Digest})
		if err != nil || file.Format != 2 || report.Changes != nil || report.Verdicts == 0 {
			t.Errorf("%s has %d verdicts, and gives %q, %v", name, report.Verdicts, report.Changes, err)
		}
	}
}

func TestAnAnswerWhoseFirstLineRelease1SkippedStillVerifies(t *testing.T) {
	made, err := puzzle.NewTask(task.Spec{Puzzle: "rotate", Kind: task.Golf, Level: task.Easy, Seed: "1"})
	if err != nil {
		t.Fatal(err)
	}
	c := contest.Contest{Problems: history.Problems{{Puzzle: "rotate"}}}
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

func TestMastermindAnswersThatWereTakenInTheOrderWrittenStillVerify(t *testing.T) {
	made, err := puzzle.NewTask(task.Spec{Puzzle: "mastermind", Kind: task.Forward, Level: task.Easy, Seed: "1"})
	if err != nil {
		t.Fatal(err)
	}
	c := contest.Contest{Problems: history.Problems{{Puzzle: "mastermind"}}}
	lines := strings.Split(made.Solution, "\n")
	reordered, misnamed := lines[4]+"\n"+strings.Join(lines[:4], "\n"), "FFFFFF"+made.Solution[6:]
	for _, tc := range []struct {
		answer          string
		right, verifies bool
	}{
		{reordered, false, true}, {"Answer: " + reordered, false, true}, {reordered, true, true},
		{misnamed, true, true}, {"Answer: " + misnamed, true, true}, {misnamed, false, false},
		{made.Solution, false, false},
	} {
		e := SealedEvent{Event: history.Event{Task: 1, Right: tc.right}}
		e.Input, e.Content.Text = history.FingerprintOf(made.Input), tc.answer
		if finding := e.rejudge(c, made); (finding == "") != tc.verifies {
			t.Errorf("%q held as right: %t; got %q", tc.answer, tc.right, finding)
		}
	}
}
