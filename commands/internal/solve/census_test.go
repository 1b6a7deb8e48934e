package solve_test

import (
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

func TestCensus(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	take := func(args ...standin.Arg) standin.Answer {
		return r.WaitFor(r.Member.Run("census", args...), func(a standin.Answer) bool { return len(a.Attachments) > 0 })
	}
	first := take(standin.Opt("width", 12))
	r.Says(first, "**1,024 rows of width 12**: 818 blinking, 88 gliding, 86 vanishing and 32 other. No row stays undecided.", "`##` an oscillator of period 2")
	bottest.OnePicture(t, first.Message, "census.png")
	if table, _ := first.File("census.txt"); !strings.Contains(string(table.Data), "right a cell per 3 lines") {
		t.Errorf("census.txt lacks a glider:\n%s", table.Data)
	}

	next := r.Wait(r.Member.Press(first.Message, "Next"))
	r.Says(next, "\n10. ")
	if alt := bottest.OnePicture(t, next.Message, "census.png"); next.ID != first.ID || !strings.Contains(alt, "Objects 10 to") {
		t.Errorf("Next shows %q, want the second page in the same message", alt)
	}

	r.Says(take(standin.Opt("width", 1)), "**1 row of width 1**: 1 vanishing.", "No oscillator or glider")
	r.Says(take(standin.Opt("width", 5), standin.Opt("rule", "W30")), "8 rows stay undecided")
	r.Says(take(standin.Opt("width", 5), standin.Opt("rule", "W184")), "under W184", "8 gliding")
	r.Refuses(r.Member.Run("census", standin.Opt("width", 5), standin.Opt("rule", "life")), "is not a rule")
	r.Restart()
	r.Refuses(r.Member.Press(next.Message, "Previous"), "expired")
}
