package puzzle

import (
	"testing"

	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// FuzzAnswers gives every task's judge whatever a player might send.
func FuzzAnswers(f *testing.F) {
	var tasks []task.Task
	for _, spec := range everySpec() {
		made := newTask(f, spec.Puzzle, spec.Kind, spec.Level, 0)
		f.Add(uint8(len(tasks)), []byte(made.Solution))
		if worded := wordings(spec, made); spec.Level == task.Easy {
			f.Add(uint8(len(tasks)), []byte(worded[len(worded)-1]))
		}
		tasks = append(tasks, made)
	}
	f.Fuzz(func(t *testing.T, which uint8, answer []byte) {
		made := tasks[int(which)%len(tasks)]
		verdict, err := made.Judge(answer)
		switch {
		case err != nil && !mistake.Is(err):
			t.Fatalf("%s: not a mistake: %v", made.Title, err)
		case err != nil:
			return
		case !verdict.Accepted && verdict.Remark == "":
			t.Errorf("%s: rejected without a word", made.Title)
		}
		checkReading(t, made, verdict)
		if verdict.Picture().Image.Rect.Empty() {
			t.Errorf("%s: judged, but not shown", made.Title)
		}
	})
}
