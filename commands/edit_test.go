package commands_test

import (
	"testing"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

func TestEditReopensAFormWithWhatWasTyped(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	for _, private := range []bool{false, true} {
		form := r.Wait(r.Member.Run("rotate", standin.Opt("private", private))).Form
		refusal := r.Wait(r.Member.Submit(form, standin.Opt("board", "RX\nRB"), standin.Opt("k", "2")))
		r.Wait(r.Moderator.Run("classify")) // Another member's form is another form.
		again := r.Wait(r.Member.Press(refusal.Message, "Edit")).Form
		board, was := again.Components[0], form.Components[0]
		if !refusal.Private() || again.Title != form.Title || board.Label != was.Label || board.Component.Value != "RX\nRB" {
			t.Fatalf("Edit opened %+v", again)
		}
		answer := r.Wait(r.Member.Submit(again, standin.Opt("board", "RR\nBB")))
		r.Says(answer, "Both")
		if answer.Private() != private {
			t.Errorf("a form with private:%v got an answer with private:%v", private, answer.Private())
		}
	}
}

func TestEditServesAFormFromBeforeARestartButNotAForgottenMember(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	form := r.Wait(r.Member.Run("classify")).Form
	r.Restart()
	refusal := r.Wait(r.Member.Submit(form, standin.Opt("rows", "##o#")))
	again := r.Wait(r.Member.Press(refusal.Message, "Edit")).Form
	if typed := again.Components[0].Component.Value; typed != "##o#" {
		t.Errorf("the form starts with %q", typed)
	}
	question := r.Wait(r.Member.Run("me forget"))
	r.Wait(r.Member.Press(question.Message, question.Buttons()[0]))
	r.Refuses(r.Member.Press(refusal.Message, "Edit"), "open this one again")
}

func TestThePreviewSaysHowABareLengthOfTimeWasRead(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	create := func(start string) standin.Answer {
		return r.Wait(r.Moderator.Run("host create", standin.Opt("preset", "sprint"), standin.Opt("start", start)))
	}
	r.Says(create("20h"), "in 20 hours")
	r.Wait(r.Moderator.Run("host setup", standin.Opt("timezone", "UTC+5:30")))
	r.Restart()
	r.Says(r.Wait(r.Moderator.Run("host setup")), "UTC+5:30")
	r.Says(create("18:00"), "A preview")
}
