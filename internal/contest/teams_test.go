package contest_test

import (
	"testing"

	"github.com/gridbot/gridbot/internal/contest"
)

func TestChangesOfTheLeadArePostedWithAPause(t *testing.T) {
	g := play(t, contest.Golf, "rotate")
	enter := func(minute int, user string, score int) { g.do(g.answer(minute, user, 1, true, score)) }
	enter(1, "a", 20)
	g.posts(1, "started, first-solved a")
	enter(2, "a", 19)
	enter(2, "b", 19)
	g.posts(2, "")
	enter(3, "b", 18)
	g.posts(3, "lead-changed b")
	enter(4, "a", 17)
	enter(5, "c", 16)
	g.posts(7, "")
	g.posts(8, "lead-changed c")
	enter(9, "a", 15)
	enter(10, "c", 14)
	g.posts(20, "")
	enter(97, "a", 13)
	g.posts(97, "lead-changed a")
	enter(98, "b", 12)
	g.posts(110, "results")
}
