package commands_test

import (
	"slices"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

// Public posts stay in their channels through an upgrade, so these tests spell out the IDs that earlier releases gave
// their buttons. Do not change an ID here to make a test pass.

// postKey ends the ID of each button of a post.
const postKey = "~ABCDEFGHIJKLMNOPQRST"

func (a *arena) pressOld(seat standin.Seat, id string) standin.Answer {
	a.t.Helper()
	id += postKey
	return a.Wait(seat.Press(a.Wait(seat.Run("help")).WithButton(id), id))
}

func TestButtonsOfOldContestPostsStillWork(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("sprint", "rotate,voronoi", standin.Opt("season", "Spring"))
	a.Says(a.pressOld(a.Member, "!contest-task:1:2"), "Task 2")
	form := a.pressOld(a.Member, "!submit:1:0").Form
	a.begins(a.Member.Submit(form, standin.Opt("task", "Task 2 · Voronoi"), standin.Opt("answer", a.right(a.Member, 2))), "Accepted")
	a.Says(a.pressOld(a.Member, "!contest-board:1"), "Member 1")
	if a.pressOld(a.Member, "!contest-ask-form:1:0").Form == nil {
		t.Error("Ask opens no form")
	}
	a.pass(2 * time.Hour)
	a.post("is over")
	a.Says(a.pressOld(a.Member, "!leaderboard:season:1"), "Spring")
}

func TestButtonsOfOldDailyPostsStillWork(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.Says(a.pressOld(a.Member, "!daily-show"), "1 January")
	a.Says(a.pressOld(a.Member, "!daily-show:2026-12-31"), "31 December")
	if board := a.pressOld(a.Member, "!daily-play:2027-01-01"); !slices.Contains(board.Buttons(), "Check") {
		t.Errorf("Play opens no board: %s", board.Text())
	}
	a.Says(a.pressOld(a.Member, "!leaderboard:daily:"), "Nobody is ranked")
}

func TestButtonsOfOldDuelPostsStillWork(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	d := a.challenge(a.Member, against(a.Moderator))
	a.Says(a.pressOld(a.Moderator, "!duel-accept:-1"), "The duel is on!")
	a.Says(a.pressOld(a.Member, "!duel-play:-1"), "Task 1")
	a.Says(a.Wait(a.Member.Press(a.pressOld(a.Member, "!duel-give-up:-1").Message, "Yes, give up")), "You gave up")
	d.shows("gave up")
	a.pressOld(a.Member, "!duel-rematch:-1")
	duel{a, 2}.shows("challenges")
	a.Says(a.pressOld(a.Moderator, "!duel-decline:-2"), "You declined")
	a.challenge(a.Moderator)
	a.Says(a.pressOld(a.Moderator, "!duel-withdraw:-3"), "You withdrew")
}
