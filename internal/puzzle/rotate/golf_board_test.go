package rotate

import (
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/task/tasktest"
)

func TestTheGolfBoardNamesALineUntilNoneIsLeft(t *testing.T) {
	made := tasktest.New(t, Puzzle(), task.Golf, task.Easy, 0)
	game := task.Resume(made.Board, "")
	for piece := range strings.FieldsSeq(made.Solution) {
		game.Step(piece[:1], piece[1:])
		verdict, err := made.Judge([]byte(game.Answer()))
		want := verdict.Remark
		if verdict.Accepted {
			want = "No line is left: press Check."
		}
		if note := game.View(true).Note; err != nil || note != want {
			t.Fatalf("after %q the note is %q, not %q (%v)", game, note, want, err)
		}
	}
}
