package commands_test

import (
	"testing"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func TestConsentBelongsToTheMemberAndTheTask(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	other := a.Join("Member 2")
	a.host("wundernut", "rotate,rotate")
	enter := func(seat standin.Seat, task int, source string, consent bool) standin.Message {
		file := standin.Attach("source", "a.go", []byte(source))
		return a.solve(seat, task, file, standin.Opt("consent", consent)).Message
	}
	shared := func(want string) {
		t.Helper()
		var got []byte
		for seq := range 20 {
			content := storetest.Read(t, a.store, func(tx *store.Tx) history.Content {
				return tx.Content(a.terms, seq)
			})
			if content.Consent {
				got = append(got, content.Source...)
			}
		}
		if string(got) != want {
			t.Errorf("the shared sources are %q, want %q", got, want)
		}
	}
	enter(other, 1, "x", true)
	enter(a.Member, 2, "y", true)
	first, second := enter(a.Member, 1, "a", true), enter(a.Member, 1, "b", true)
	for _, entry := range []standin.Message{second, first} {
		shared("xyab")
		a.Wait(a.Member.Press(entry, "Keep my source to the jury"))
		shared("xy")
		kept := a.Wait(a.Member.Press(first, "Keep my source to the jury"))
		a.Wait(a.Member.Press(kept.Message, "Share my source at the end"))
	}
	enter(a.Member, 1, "c", false)
	shared("xy")
}
