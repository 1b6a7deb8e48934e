package commands_test

import (
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

func TestStatsAndResultsAgreeOnWhoWon(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	other := a.Join("Member 2")
	stats := func(want ...string) {
		t.Helper()
		a.Says(a.Wait(a.Member.Run("me stats")), want...)
	}
	play := func(answers func(), ruling, post string) {
		t.Helper()
		a.host("sprint", "rotate")
		answers()
		a.pass(time.Minute)
		a.begins(a.Moderator.Run(ruling), "Recorded")
		a.post(post)
		a.pass(time.Minute)
	}
	lead := func() {
		a.solve(a.Member, 1)
		a.miss(other, 1)
	}

	play(func() {
		a.miss(a.Member, 1)
		a.miss(other, 1)
	}, "host end", "There is no winner")
	stats("Played 1 and won 0", "place 1 of 2")
	play(func() { a.solve(a.Member, 1) }, "host end", "**Member 1** played alone")
	play(lead, "host cancel", "is cancelled")
	stats("Played 3 and won 0", "1 solved, cancelled")
	play(lead, "host end", "**Member 1** wins!")
	stats("Played 4 and won 1")

	a.begins(a.Moderator.Run("host void", standin.Opt("task", 1), standin.Opt("contest", 4)), "Recorded")
	a.post("corrected")
	stats("Played 3 and won 0")
}
