package commands_test

import (
	"slices"
	"strings"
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
	r.Refuses(r.Member.Press(refusal.Message, "Edit"), "send it again")
}

func TestATypoInAnOptionCanBeEdited(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	for _, private := range []bool{false, true} {
		answer := r.Wait(r.Member.Run("rotate",
			standin.Opt("board", "RX/RB"), standin.Opt("k", 2), standin.Opt("private", private)))
		for _, step := range [][2]string{{"RX/RB", "RY/RB"}, {"RY/RB", "RR\nBB"}} {
			form := r.Wait(r.Member.Press(answer.Message, "Edit")).Form
			if typed := form.Components[0].Component.Value; !answer.Private() || typed != step[0] {
				t.Fatalf("the form starts with %q, want %q", typed, step[0])
			}
			answer = r.Wait(r.Member.Submit(form, standin.Opt("board", step[1])))
		}
		r.Says(answer, "Both")
		if answer.Private() != private {
			t.Errorf("a command with private:%v got an answer with private:%v", private, answer.Private())
		}
	}

	form := r.Wait(r.Member.Press(r.Wait(r.Member.Run("solitaire", standin.Opt("heaps", "4 x"))).Message, "Edit")).Form
	r.Restart()
	r.Refuses(r.Member.Submit(form, standin.Opt("heaps", "4 3")), "send it again")
}

func TestEditKeepsOrReplacesAFile(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	answer := r.Wait(r.Member.Run("connect", standin.Attach("file", "first.txt", []byte("A.B"))))
	edit := func(file ...standin.Arg) standin.Answer {
		answer = r.Wait(r.Member.Submit(r.Wait(r.Member.Press(answer.Message, "Edit")).Form, file...))
		return answer
	}
	r.Says(edit(), "first.txt", "A appears once")
	r.Says(edit(standin.Attach("file", "second.txt", []byte("A.AC"))), "second.txt", "C appears once")
	r.Says(edit(), "second.txt")
	r.Says(edit(standin.Attach("file", "third.txt", []byte("A.A"))), "the only pair")
}

func TestAnEditedOptionKeepsItsLimit(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	answer := r.Wait(r.Moderator.Run("host create",
		standin.Opt("preset", "sprint"), standin.Opt("title", "Cup"), standin.Opt("start", "soonish")))
	edit := func(title string) {
		form := r.Wait(r.Moderator.Press(answer.Message, "Edit")).Form
		answer = r.Wait(r.Moderator.Submit(form, standin.Opt("title", title), standin.Opt("start", "in 2h")))
	}
	edit(strings.Repeat("x", 81))
	r.Says(answer, "up to 80 characters")
	edit("Spring cup")
	r.Says(answer, "A preview", "Spring cup")
}

func TestAnEditedGuessLeavesTheGameWhereItIs(t *testing.T) {
	t.Parallel()
	m := startMastermindMatch(t)
	answer := m.Wait(m.typeGuess("AAXX"))
	for _, guess := range []string{"AAYY", string(m.secret)} {
		form := m.Wait(m.Member.Press(answer.Message, "Edit")).Form
		answer = m.Wait(m.Member.Submit(form, standin.Opt("guess", guess)))
	}
	m.Says(answer, "The earlier message shows it")
	messages := m.Member.Messages()
	m.Says(messages[slices.IndexFunc(messages, func(sent standin.Message) bool { return sent.ID == m.board.ID })],
		"broke the code")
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
