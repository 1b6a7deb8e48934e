package commands_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

func TestAWundernutIsEnteredWithoutACommand(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("wundernut", "connect,rotate")
	formOf := func(number int) *standin.Form {
		question := a.Wait(a.Member.Run("contest task", standin.Opt("task", number)))
		return a.Wait(a.Member.Press(question.Message, "Answer")).Form
	}
	source := standin.Attach("source", "main.go", []byte("package main"))
	if shown := fmt.Sprintf("%+v", formOf(1).Components[0]); !strings.Contains(shown, "Join each pair") {
		t.Errorf("the form begins with %s, not the question", shown)
	}
	a.Says(a.Wait(a.Member.Submit(formOf(2), source)), "does not count", "empty")

	// Each task keeps what was typed for it.
	a.Says(a.Wait(a.Member.Submit(formOf(1), source, standin.Opt("answer", "first?"))), "does not count")
	a.Says(a.Wait(a.Member.Submit(formOf(2), source, standin.Opt("answer", "second?"))), "does not count")
	for number, want := range map[int]string{1: "first?", 2: "second?"} {
		if got := formOf(number).Components[1].Component.Value; got != want {
			t.Errorf("task %d starts from %q, want %q", number, got, want)
		}
	}

	file := standin.Attach("file", "out.txt", []byte(a.right(a.Member, 1)))
	entered := a.Wait(a.Member.Submit(formOf(1), file, source, standin.Opt("consent", true)))
	a.Says(entered, "Accepted")
	if buttons := entered.Buttons(); buttons[0] != "Keep my source to the jury" {
		t.Errorf("the consent was lost: the buttons are %q", buttons)
	}
}
