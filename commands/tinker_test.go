package commands_test

import (
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

func TestTinkerOpensOnItsRowAndKeepsItsLines(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	press := func(m standin.Answer, label string) standin.Answer { return r.Wait(r.Member.Press(m.Message, label)) }
	reply := r.Wait(r.Member.Run("classify", standin.Opt("rows", "#.###"), standin.Opt("lines", 1)))
	press(press(reply, "Tinker"), "7")
	board := press(reply, "Tinker")
	r.Says(press(board, "Post it"), "`#.###` is **other")
	r.Says(press(press(board, "Undo"), "Post it"), "`#####` is **other")
	if alt := bottest.OnePicture(t, board.Message, "board-*.png"); !strings.HasPrefix(alt, "Other") {
		t.Errorf("the board is %q", alt)
	}
}
