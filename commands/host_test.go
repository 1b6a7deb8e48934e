package commands_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

func TestHostPreviewsAndPublishesOnce(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	if a.Member.Run("host create", standin.Opt("preset", "sprint")).Err() == nil {
		t.Error("a member is offered /host")
	}
	create := func(args ...standin.Arg) *standin.Interaction {
		return a.Moderator.Run("host create", append(args, standin.Opt("preset", "sprint"))...)
	}
	a.Refuses(create(standin.Opt("puzzles", "sudoku")), "no puzzle called")
	a.Refuses(create(standin.Opt("duration", "45")), "unit")
	a.Refuses(create(standin.Opt("puzzles", fmt.Sprint(slices.Repeat([]string{"rotate"}, 26)))), "25 tasks")
	a.Refuses(create(standin.Opt("start", "18:00")), "time zone")

	stale, preview := a.begins(create(), "A preview"), a.begins(create(), "A preview")
	a.Says(preview, "Sprint · easy", "(1 hour)", "1. **Automaton**", "6. **Connect")
	a.Refuses(a.Member.Run("contest board"), "no contest yet")
	a.Says(a.Wait(a.Moderator.Press(preview.Message, "Publish")), "contest 1")
	a.Refuses(a.Moderator.Press(preview.Message, "Publish"), "already published")
	a.posted("has started")
	a.pass(31 * 24 * time.Hour)
	a.Refuses(a.Moderator.Press(stale.Message, "Publish"), "30 days old")
}

func TestHostSetupGivesAZoneAndOnePing(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	role := a.Guild.AddRole("Players")
	a.Refuses(a.Moderator.Run("host setup", standin.Opt("timezone", "Atlantis")), "no time zone")
	a.Says(a.Wait(a.Moderator.Run("host setup", standin.Opt("timezone", "berlin"), standin.Opt("ping", role.ID))), "Europe/Berlin, where it is 13:00")
	a.host("codejam", "rotate", standin.Opt("start", "tomorrow 9am"), standin.Opt("duration", "45m"))
	start := time.Date(2027, 1, 2, 8, 0, 0, 0, time.UTC)
	a.Says(a.post("starts"), fmt.Sprintf("<t:%d:f> to <t:%d:f>", start.Unix(), start.Add(45*time.Minute).Unix()))
	a.pass(21 * time.Hour)
	a.posted("starts", "has started", "is over")
	if pings := a.Discord.Pings(); len(pings) != 1 || pings[0].Mention != "<@&"+role.ID+">" {
		t.Errorf("pinged %v", pings)
	}
	a.Says(a.Wait(a.Moderator.Run("host setup", standin.Opt("clear", "ping"))), "Europe/Berlin", "ping**: none")
}

func TestHostRulingsArePostedAndRecorded(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	cheat := a.Join("Member 2")
	a.host("codejam", "rotate,voronoi")
	rule := func(command, reason string, args ...standin.Arg) {
		a.begins(a.Moderator.Run("host "+command, append(args, standin.Opt("reason", reason))...), "Recorded")
	}
	a.solve(cheat, 1)
	rule("extend", "slow start", standin.Opt("duration", "30m"))
	a.pass(70 * time.Minute)
	a.solve(a.Member, 1)
	a.solve(a.Member, 2)
	rule("void", "unclear", standin.Opt("task", 2))
	a.Refuses(a.Member.Run("contest task", standin.Opt("task", 2)), "void")
	rule("end", "all done")
	a.exports("1,Member 2,1,0.00", "2,Member 1,1,70.00")
	a.Refuses(a.Moderator.Run("host extend", standin.Opt("duration", "1h")), "already ended")
	rule("disqualify", "used the solver", standin.Opt("member", cheat.User.ID))

	a.posted("has started", "First solve of task 1", "slow start", "First solve of task 2", "unclear", "all done", "**Member 2** wins", "used the solver", "corrected")
	a.Says(a.post("corrected"), "Rotate: solved by 1; first by Member 1", "Voronoi: void")
	export := a.exports("1,Member 1,1,70.00")
	a.verified(a.post("corrected"), export.Message)
	var reasons []string
	for e := range recordParts(t, export.Message)[0].Events() {
		if e.By == a.terms.Player(a.Moderator.User.ID) {
			reasons = append(reasons, e.Content.Text)
		}
	}
	if !slices.Equal(reasons, []string{"slow start", "unclear", "all done", "used the solver"}) {
		t.Errorf("the record holds %q", reasons)
	}

	a.pass(time.Second)
	a.host("sprint", "rotate")
	rule("cancel", "wrong day")
	a.Refuses(submitFile(a.Member, 1, a.right(a.Member, 1)), "cancelled")
	a.Refuses(a.Member.Run("contest results", standin.Opt("contest", "2")), "cancelled")
}

func TestPostersFollowARuling(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("sprint", "rotate,rotate", title("Other"), standin.Opt("start", "in 1d"))
	other := a.post("**Other** starts")
	a.host("sprint", "rotate,rotate", title("Ours"), standin.Opt("start", "in 1h"))
	a.post("**Ours** starts")
	a.pass(70 * time.Minute)
	a.post("has started")
	a.Restart()
	a.pass(time.Minute)

	ours := standin.Opt("contest", "Ours")
	bothShow := func(phrase string) {
		a.Until("both posts show "+phrase, func() bool {
			posts := a.Channel.Posts()
			return strings.Contains(posts[1].Text(), phrase) && strings.Contains(posts[2].Text(), phrase)
		})
	}
	a.Wait(a.Moderator.Run("host extend", standin.Opt("duration", "30m"), ours))
	bothShow(fmt.Sprint("<t:", a.terms.End.Add(30*time.Minute).Unix()))
	a.Discord.Fail(standin.EditMessage, 2, standin.Fault{Status: 404}) // as if the posts had just been deleted
	a.Wait(a.Moderator.Run("host extend", standin.Opt("duration", "1m"), ours))
	a.Until("both edits are tried", func() bool { return a.Discord.Counts().Requests[standin.EditMessage] >= 4 })
	a.Wait(a.Moderator.Run("host void", standin.Opt("task", 1), ours))
	bothShow("(void)")
	a.posted("**Other** starts", "**Ours** starts", "has started", "extended", "extended", "is void")
	if a.post("**Other** starts").Text() != other.Text() {
		t.Error("another contest's post was edited")
	}
}

func TestAPosterPromisesNoFreezeAfterAnEarlyEnd(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("sprint", "rotate")
	a.Says(a.post("has started"), "standings freeze")
	a.Wait(a.Moderator.Run("host end"))
	a.Until("the poster drops the freeze", func() bool {
		return !strings.Contains(a.Channel.Posts()[0].Text(), "freeze")
	})
}

func TestTheWorkbookKeepsNamesAndIDsAsText(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("sprint", "rotate")
	var want [][]string
	for i, name := range []string{"Päivi 雪", "=1+1", "007", "_x0041_"} {
		seat := a.Join(name)
		a.pass(time.Minute)
		a.solve(seat, 1)
		want = append(want, []string{fmt.Sprint(i + 1), seat.User.ID, name, "1", fmt.Sprint(i + 1)})
	}
	export := a.exports("1,Päivi 雪,1,1.00", "2,'=1+1,1,2.00", "3,007,1,3.00", "4,_x0041_,1,4.00")
	file, err := excelize.OpenReader(bytes.NewReader(a.file(export.Message, "standings.xlsx")))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := file.GetRows("Standings")
	if err != nil || !slices.EqualFunc(rows[1:], want, slices.Equal) {
		t.Errorf("the workbook has %q, %v; want %q", rows, err, want)
	}
	for cell, text := range map[string]bool{"A2": false, "B2": true, "C3": true, "C4": true, "E2": false} {
		kind, _ := file.GetCellType("Standings", cell)
		if (kind == excelize.CellTypeInlineString) != text {
			t.Errorf("%s has the type %v", cell, kind)
		}
	}
}
