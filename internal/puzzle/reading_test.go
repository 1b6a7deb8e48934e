package puzzle

import (
	"strconv"
	"testing"

	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/task/tasktest"
)

// checkReading judges an answer again as it was read, which is how a record is verified.
func checkReading(t *testing.T, made task.Task, verdict task.Verdict) {
	t.Helper()
	again, err := made.JudgeLiterally([]byte(verdict.Read))
	if err != nil || again.Accepted != verdict.Accepted || again.Score != verdict.Score || again.Read != verdict.Read {
		t.Errorf("%s: the reading %.80q is read as %.80q, and gets %q, %v",
			made.Title, verdict.Read, again.Read, again.Remark, err)
	}
}

func TestAnAnswerIsReadAlikeHoweverItIsTyped(t *testing.T) {
	for name, spec := range everySpec() {
		made := newTask(t, spec.Puzzle, spec.Kind, spec.Level, 0)
		want, _ := made.Judge([]byte(made.Solution))
		checkReading(t, made, want)
		for _, answer := range wordings(spec, made) {
			if got, _ := made.Judge([]byte(answer)); got.Read != want.Read {
				t.Errorf("%s: %.80q is read as %.80q, want %.80q", name, answer, got.Read, want.Read)
			}
		}
	}
}

func TestAWrongAnswerIsStillWrongAsItWasRead(t *testing.T) {
	for _, spec := range everySpec() {
		if spec.Level != task.Easy || spec.Kind == task.Golf {
			continue
		}
		made := newTask(t, spec.Puzzle, spec.Kind, spec.Level, 0)
		wrong := tasktest.Wrong(t, made, func(seed string) task.Task {
			number, _ := strconv.Atoi(seed)
			return newTask(t, spec.Puzzle, spec.Kind, spec.Level, number)
		})
		verdict, _ := made.Judge([]byte(wrong))
		checkReading(t, made, verdict)
	}
}
