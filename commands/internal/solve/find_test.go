package solve_test

import (
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

// find waits past any progress for the search's last reply.
func find(r *bottest.Rig, args ...standin.Arg) standin.Answer {
	return r.WaitFor(r.Member.Run("find", args...), func(a standin.Answer) bool { return strings.Contains(a.Text(), "ule ") })
}

func TestFindOneObject(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	found := find(r, standin.Opt("period", 1), standin.Opt("shift", -1))
	r.Says(found, "Rule millen has an object of period 1 and shift -1, 5 cells wide.", "`###.#`", "gliding")
	r.Says(find(r, standin.Opt("period", 7)), "no object of period 7 and shift 0, at any width")

	r.Refuses(r.Member.Run("find", standin.Opt("shift", 1)), "Give a period")
	r.Refuses(r.Member.Run("find", standin.Opt("period", 22), standin.Opt("rule", "code88")), "1 to 21")
	r.Refuses(r.Member.Run("find", standin.Opt("rule", "W1")), "fills blank space")
}

func TestFindTable(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	table := find(r)
	r.Says(table, "To period 10", "3 oscillators and 3 gliders", "one example of its period and shift")
	if alt := bottest.OnePicture(t, table.Message, "objects.png"); !strings.Contains(alt, "period 5, 1 right") {
		t.Errorf("the picture is described as %q", alt)
	}
	r.Says(r.Wait(r.Moderator.Pick(table.Message, "Period 6 (5 cells wide)")), "`##.##`", "blinking")
	r.Restart()
	r.Refuses(r.Member.Pick(table.Message, "0"), "expired")
}

func TestFindCanBeStopped(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	search := r.Member.Run("find", standin.Opt("rule", "C148K2R3"))
	progress := r.WaitFor(search, func(a standin.Answer) bool { return strings.Contains(a.Text(), "cases settled") })
	r.Member.Press(progress.Message, "Stop")
	r.Says(r.WaitFor(search, func(a standin.Answer) bool { return len(a.Attachments) > 0 }), "undecided")
}
