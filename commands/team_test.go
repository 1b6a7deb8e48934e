package commands_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// team founds one by commands.
func (a *arena) team(name string, founder standin.Seat, others ...standin.Seat) {
	a.t.Helper()
	a.begins(founder.Run("team create", standin.Opt("name", name)), "You have founded")
	for _, other := range others {
		invitation := a.Wait(founder.Run("team invite", standin.Opt("member", other.User.ID)))
		a.begins(other.Press(invitation.Message, "Join"), "You have joined")
	}
}

func (a *arena) open(seat standin.Seat, number int) standin.Answer {
	a.t.Helper()
	return a.Wait(seat.Run("contest task", standin.Opt("task", number)))
}

// fill presses a button and submits its form.
func (a *arena) fill(seat standin.Seat, m standin.Message, button string, fields ...standin.Arg) standin.Answer {
	a.t.Helper()
	return a.Wait(seat.Submit(a.Wait(seat.Press(m, button)).Form, fields...))
}

// solution is a right answer to the instance of a member's team.
func (a *arena) solution(seat standin.Seat, number int) string {
	a.t.Helper()
	instance, err := storetest.Load(a.t, a.store, a.terms).Task(number, a.terms.Player(seat.User.ID))
	if err != nil {
		a.t.Fatal(err)
	}
	return instance.Solution
}

func TestATeamEventFromTheAnnouncementToTheRecord(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		a := newArena(t, bottest.Options{DatabaseURL: url})
		ada, bo, cy, di := a.Join("Ada"), a.Join("Bo"), a.Join("Cy"), a.Join("Di")
		a.host("sprint", "rotate,solitaire", standin.Opt("teams", 2), standin.Opt("start", "in 10m"))
		poster := a.post("starts")
		a.Says(poster, "team of up to 2")

		own := a.fill(ada, a.Wait(ada.Press(poster, "Team")).Message, "Create a team", standin.Opt("name", "=Owls `@everyone`"))
		invitation := a.fill(ada, own.Message, "Invite", standin.Opt("member", bo.User.ID))
		if invitation.Private() {
			t.Fatal("the invitation cannot reach its member")
		}
		late := a.Wait(ada.Run("team invite", standin.Opt("member", cy.User.ID)))
		a.Restart()
		a.Refuses(cy.Press(invitation.Message, "Join"))
		a.begins(bo.Press(invitation.Message, "Join"), "You have joined")
		a.Refuses(cy.Press(late.Message, "Join"), "full")
		a.Refuses(cy.Run("team create", standin.Opt("name", "=Owls  `@everyone`")), "has that name")
		a.team("Larks", cy)
		a.Says(a.Wait(di.Run("team list")), "You play alone", "(Ada, Bo)", "**Larks** (Cy)")
		a.Says(a.Wait(cy.Press(a.Wait(cy.Run("team list")).Message, "Leave")), "You have left")

		a.pass(10 * time.Minute)
		a.hides(a.post("has started"), "nothing to join")
		input := func(seat standin.Seat) []byte { return a.file(a.open(seat, 1).Message, "input.txt") }
		if !bytes.Equal(input(ada), input(bo)) || bytes.Equal(input(ada), input(cy)) {
			t.Error("a team, and only a team, shares an input")
		}
		a.pass(5 * time.Minute)
		answer := a.solution(ada, 1)
		both := []*standin.Interaction{submitFile(ada, 1, answer), submitFile(bo, 1, answer)}
		verdicts := a.Wait(both[0]).Text() + a.Wait(both[1]).Text()
		if strings.Count(verdicts, "Accepted") != 1 || !strings.Contains(verdicts, "team has already solved") {
			t.Errorf("two teammates at once are told %q", verdicts)
		}
		a.Says(a.post("First solve"), "Owls")
		a.Says(a.Wait(bo.Run("team list")), "**solved** at 5:00")
		a.pass(time.Minute)
		a.solve(cy, 1)
		a.begins(submitFile(bo, 2, a.solution(bo, 2)), "Accepted")

		a.pass(time.Hour)
		results := a.post("is over")
		a.Says(results, "wins!", "(Ada, Bo)", "solved by 2", "solved by 1", "2 entrants")
		for _, seat := range []standin.Seat{ada, bo} {
			a.Says(a.Wait(seat.Run("me stats")), "won 1", "2 solved, place 1 of 2")
		}
		export := a.Wait(a.Moderator.Run("host export"))
		want := "1," + ada.User.ID + " " + bo.User.ID + ",'=Owls `@everyone`,2,11.00,\"Ada, Bo\"\n2," + cy.User.ID + ",Cy,1,6.00,\n"
		if got := string(a.file(export.Message, "standings.csv")); !strings.HasSuffix(got, "score,members\n"+want) {
			t.Errorf("standings.csv is %q", got)
		}
		a.verified(results, export.Messages...)

		if own := a.Wait(ada.Run("me export")).Attachments[0].Data; !bytes.Contains(own, []byte("Owls")) {
			t.Errorf("the founder's export lacks the team's name: %s", own)
		}
		a.Wait(ada.Press(a.Wait(ada.Run("me forget")).Message, "Forget me"))
		a.hides(a.Wait(bo.Run("contest results")), "Ada", "Owls")
		export = a.Wait(a.Moderator.Run("host export"))
		if got := string(a.file(export.Message, "standings.csv")); !strings.Contains(got, "\n1,"+bo.User.ID+",") {
			t.Errorf("after the founder is forgotten, standings.csv is %q", got)
		}
		a.verified(results, export.Messages...)
	})
}

func TestWhoeverHasSeenAnInputCannotChangeTeams(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("sprint", "rotate,connect", standin.Opt("teams", 10))
	a.team("Larks", a.Member)
	for name, look := range map[string]func(standin.Seat){
		"task":   func(seat standin.Seat) { a.open(seat, 1) },
		"form":   func(seat standin.Seat) { a.Wait(seat.Run("submit", standin.Opt("task", 2))) },
		"answer": func(seat standin.Seat) { a.Wait(submitFile(seat, 2, "unreadable")) },
	} {
		spy, loner := a.Join(name), a.Join(name+" alone")
		a.team(name, spy)
		invitation := a.Wait(a.Member.Run("team invite", standin.Opt("member", loner.User.ID)))
		look(spy)
		look(loner)
		a.Refuses(spy.Run("team leave"), "is fixed")
		a.Refuses(loner.Press(invitation.Message, "Join"), "is fixed")
		a.Refuses(loner.Run("team create", standin.Opt("name", "Late")), "is fixed")
	}
}

func TestTeamCommandsMeanTheContestThatHasTeams(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("sprint", "rotate")
	a.Refuses(a.Member.Run("team list"), "no teams")
	a.Refuses(a.Member.Run("team create", standin.Opt("name", "Owls")), "no teams")
	a.host("golf", "rotate", standin.Opt("teams", 10))
	long := func(i int) string { return strings.Repeat("*", 30) + string(rune('a'+i/26)) + string(rune('a'+i%26)) }
	var seats []standin.Seat
	for i := range 40 {
		seats = append(seats, a.Join(long(i)))
	}
	for team := range slices.Chunk(seats, 10) {
		a.team(team[0].User.Name, team[0], team[1:]...)
	}
	page := a.Wait(seats[0].Run("team list"))
	if len(page.Attachments) > 0 {
		t.Error("the page does not fit a message")
	}
	a.Says(a.Wait(seats[0].Press(page.Message, "Next")), "bn)", "4 teams")

	a.Wait(a.Moderator.Run("host disqualify", standin.Opt("member", seats[1].User.ID), standin.Opt("contest", "2")))
	a.post("with their team")
	a.Refuses(submitFile(seats[0], 1, a.right(seats[0], 1), standin.Opt("contest", "2")), "disqualified")
}

func TestATeamPaysForAHintOnce(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	var team []standin.Seat
	for i := range 6 {
		team = append(team, a.Join(fmt.Sprint("Owl ", i)))
	}
	a.draft("create", standin.Opt("preset", "custom"), standin.Opt("teams", len(team)))
	a.publish(a.draft("add", riddle("Keys", "piano", standin.Opt("hint", "Music"))...))
	a.team("Owls", team[0], team[1:]...)
	var cards []standin.Message
	for _, seat := range team {
		cards = append(cards, a.open(seat, 1).Message)
	}
	var presses []*standin.Interaction
	for i, seat := range team {
		presses = append(presses, seat.Press(cards[i], "Hint (adds 15 minutes)"))
	}
	for _, press := range presses {
		a.Says(a.Wait(press), "Music")
	}
	a.begins(submitFile(team[0], 1, "organ"), "Rejected")
	a.Says(a.Wait(submitFile(team[1], 1, "piano")), "10 minutes of penalty", "The hint adds 15 minutes")
	a.Says(a.Wait(team[2].Run("contest board")), "25:00 >Owls")
}

func TestAJurorCostsNoTeamItsRankUnawares(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	ada, bo, jo, jury := a.Join("Ada"), a.Join("Bo"), a.Join("Jo"), a.Guild.AddRole("Jury")
	appoint := func(seat standin.Seat) { a.Guild.SetMember(seat.User, standin.Member{Roles: []*standin.Role{jury}}) }
	enter := func() standin.Answer {
		return a.Wait(submitFile(ada, 1, a.solution(ada, 1), standin.Attach("source", "main.go", []byte("package main"))))
	}
	a.Wait(a.Moderator.Run("host setup", standin.Opt("jury", jury.ID)))
	appoint(jo)
	a.host("wundernut", "classify", standin.Opt("teams", 3))
	a.team("Owls", ada, bo)
	a.Refuses(jo.Press(a.Wait(ada.Run("team invite", standin.Opt("member", jo.User.ID))).Message, "Join"), "alone")
	a.Refuses(jo.Run("team create", standin.Opt("name", "Judges")), "alone")

	appoint(bo)
	a.Wait(bo.Run("jury next"))
	a.Says(enter(), "Your team has a juror")
	a.Wait(bo.Run("team leave"))
	a.Says(enter(), "goes to the jury")
	a.pass(2 * time.Hour)
	a.post("the jury has")
	a.fill(jo, a.Wait(jo.Run("jury next")).Message, "Score",
		standin.Opt("elegance", "8"), standin.Opt("performance", "7"), standin.Opt("comment", "Neat"))
	a.Wait(jo.Run("jury finalize"))
	results := a.post("**Owls** played alone")
	a.Says(a.Wait(ada.Press(results, "My comments")), "Neat")
	a.verified(results, a.Wait(a.Moderator.Run("host export")).Messages...)
}

func TestATeammatesFirstActMayBeAnUploadThatOutlastsTheContest(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{Faulty: true})
	ada, bo := a.Join("Ada"), a.Join("Bo")
	a.host("codejam", "rotate", standin.Opt("teams", 2))
	a.team("Owls", ada, bo)
	a.open(ada, 1)
	a.pass(time.Hour - time.Second)
	a.Discord.Fail(standin.Download, 1, standin.Fault{Status: 429, RetryAfter: time.Second})
	upload := submitFile(bo, 1, a.solution(bo, 1))
	a.pass(10 * time.Second)
	a.begins(upload, "Accepted")
	a.verified(a.post("**Owls** played alone"), a.Wait(a.Moderator.Run("host export")).Messages...)
}

func TestATeamsBestGolfEntryCountsAndLeads(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	ada, bo := a.Join("Ada"), a.Join("Bo")
	a.host("golf", "rotate", standin.Opt("teams", 2))
	par, _ := storetest.Load(t, a.store, a.terms).Par(1)
	a.team("Owls", ada, bo)
	a.solve(a.Member, 1)
	a.post("First solve")
	a.begins(submitFile(ada, 1, par.Entry), "Accepted")
	a.post("**Owls** takes the lead")
	a.Says(a.solve(bo, 1), "still counts")
	a.pass(2 * time.Hour)
	a.verified(a.post("**Owls** wins"), a.Wait(a.Moderator.Run("host export")).Messages...)
}

func TestATeamNeedsANameOfItsOwn(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("sprint", "rotate", standin.Opt("teams", 2))
	ada, bo := a.Join("Ada"), a.Join("Bo")
	a.team("Owls", ada)
	a.solve(a.Member, 1)
	for name, why := range map[string]string{
		"owls": "another team", "ＯＷＬＳ\u200B": "another team", "member 1": "a player", "\u200B\u3164": "is empty",
	} {
		a.Refuses(bo.Run("team create", standin.Opt("name", name)), why)
	}
	a.team("\u202Ediscord.gg/abc", bo)
	invitation := a.Wait(bo.Run("team invite", standin.Opt("member", a.Join("Cy").User.ID)))
	a.hides(invitation, "discord.gg")

	a.begins(submitFile(ada, 1, a.solution(ada, 1)), "Accepted")
	a.begins(submitFile(bo, 1, a.solution(bo, 1)), "Accepted")
	a.solve(a.Join("OWLS\u2066"), 1)
	a.Says(a.Wait(ada.Run("contest board")), "Owls (team)")
	table := a.file(a.Wait(a.Moderator.Run("host export")).Messages[0], "standings.csv")
	if !bytes.Contains(table, []byte(",discord.gg/abc,")) || bytes.ContainsAny(table, "\u202E\u2066") {
		t.Errorf("standings.csv is %q", table)
	}
}
