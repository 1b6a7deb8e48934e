package solve_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/testenv"
)

func TestRotateBoardAndItsAnimation(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	still := r.Wait(r.Member.Run("rotate", standin.Opt("board", ".r./.rb/rbb"), standin.Opt("k", 3)))
	r.Says(still, "**Red**", "Red has 3 diagonally from row 1, column 1.")
	if picture, _ := still.File("rotate.png"); !strings.Contains(picture.Description, "After: R.. / BR. / BBR") {
		t.Errorf("the picture is described as %q", picture.Description)
	}

	r.Refuses(r.Moderator.Press(still.Message, "Play the turn"))
	played := r.Wait(r.Member.Press(still.Message, "Play the turn"))
	if gif, _ := played.File("rotate.gif"); !played.Updated || len(played.Attachments) != 1 || !bytes.HasPrefix(gif.Data, []byte("GIF89a")) {
		t.Errorf("the button gave %+v", played.Attachments)
	}

	r.Restart()
	r.Refuses(r.Member.Press(played.Message, "Before and after"), "expired")
}

func TestRotateForm(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	form := r.Wait(r.Member.Run("rotate", standin.Opt("k", 3), standin.Opt("private", true))).Form
	answer := r.Wait(r.Member.Submit(form, standin.Opt("The board: rows of R, B and dots", "..B\n..R\nRRB")))
	if r.Says(answer, "**Neither**", "nobody has 3"); !answer.Private() {
		t.Error("the answer is public")
	}
}

func TestRotateOfficialFile(t *testing.T) {
	t.Parallel()
	input, want := testenv.ReadShared(t, "data/codejam-rotate/large.in"), testenv.ReadShared(t, "data/codejam-rotate/large.ans")
	r := bottest.Start(t, bottest.Options{})
	first := r.Wait(r.Member.Run("rotate", standin.Attach("file", "large.in", input)))
	r.Says(first, "100 cases", "Case #1:")
	second := r.Wait(r.Member.Press(first.Message, "Next"))
	r.Says(second, "Case #2:")
	for _, answer := range []standin.Answer{first, second} {
		if answers, _ := answer.File("answers.txt"); !bytes.Equal(answers.Data, want) {
			t.Errorf("answers.txt holds %.60q", answers.Data)
		}
	}
	if slices.Contains(first.Buttons(), "Previous") || !slices.Contains(second.Buttons(), "Previous") {
		t.Errorf("the buttons are %q, then %q", first.Buttons(), second.Buttons())
	}
}

func TestRotateMistakes(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	file := standin.Attach("file", "boards.txt", []byte("2\n1 1\nR\n"))
	r.Refuses(r.Member.Run("rotate", standin.Opt("board", "RB/BR")), "Give k")
	r.Refuses(r.Member.Run("rotate", standin.Opt("board", "RB/B"), standin.Opt("k", 2)), "Row 2 is 1 wide")
	r.Refuses(r.Member.Run("rotate", file), "boards.txt", "case 2 is missing")
	r.Refuses(r.Member.Run("rotate", file, standin.Opt("k", 2)), "k is for a bare board")
}
