package commands_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func TestContestSprintByButtonsAlone(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		a := newArena(t, bottest.Options{DatabaseURL: url})
		first, second := a.Member, a.Join("Member 2")
		a.host("sprint", "rotate,voronoi")
		start := a.post("has started")
		a.hides(start, a.terms.Secret)

		task := a.Wait(first.Press(start, "Task 2"))
		other := a.Wait(second.Press(start, "Task 2"))
		if a.file(task.Message, "task.png"); !task.Private() || bytes.Equal(a.file(task.Message, "input.txt"), a.file(other.Message, "input.txt")) {
			t.Error("a task is public, or two players share an input")
		}
		a.pass(5 * time.Minute)
		form := a.Wait(first.Press(task.Message, "Answer")).Form
		rejected := a.begins(first.Submit(form, standin.Opt("answer", a.wrong(first, 2))), "Rejected")
		form = a.Wait(first.Press(rejected.Message, "Try again")).Form
		a.Says(a.begins(first.Submit(form, standin.Opt("answer", a.right(first, 2))), "Accepted"), "5:00", "10 minutes of penalty")
		a.post("First solve of task 2")

		a.pass(time.Minute)
		form = a.Wait(second.Press(start, "Submit")).Form
		a.begins(second.Submit(form, standin.Opt("task", "Task 2 · Voronoi"), standin.Opt("answer", a.right(second, 2))), "Accepted")
		board := a.Wait(first.Press(start, "Standings"))
		a.Says(board, "1  . +  6:00  Member 2\n2  . + 15:00 >Member 1")
		a.file(board.Message, "leaders.png")
		a.Refuses(first.Run("contest results"), "still running")
		if running := a.exports("1,Member 2,1,6.00", "2,Member 1,1,15.00"); recordParts(t, running.Message) != nil {
			t.Error("the record, and so the secret, was exported before the end")
		}

		a.pass(time.Hour)
		a.posted("has started", "First solve", "frozen", "**Member 2** wins!")
		a.Says(a.Wait(first.Run("contest results")), "Rotate: unsolved", "Voronoi: solved by 2; first by Member 1, at 5:00")
		a.Refuses(submitFile(first, 1, a.right(first, 1)), "has ended")
		export := a.exports("1,Member 2,1,6.00", "2,Member 1,1,15.00")
		if report := a.verified(a.post("wins"), export.Message); report.Verdicts != 3 {
			t.Errorf("%d verdicts were recomputed", report.Verdicts)
		}
	})
}

func TestContestEveryPresetRunsOnEveryPuzzle(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	for _, preset := range []string{"sprint", "codejam", "golf", "wundernut"} {
		a.host(preset, "all")
		var source []standin.Arg
		if preset == "wundernut" {
			source = append(source, standin.Attach("source", "main.go", []byte("package main")))
		}
		for i := range a.terms.Puzzles {
			a.file(a.Wait(a.Member.Run("contest task", standin.Opt("task", i+1))).Message, "input.txt")
			a.solve(a.Member, i+1, source...)
		}
		a.begins(a.Moderator.Run("host end"), "Recorded")
		a.pass(time.Second)
	}
	a.post("the jury has the entries")
}

func TestContestAnswersAsPeopleSendThem(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("codejam", "rotate")
	want := []string{"1,Member 1,1,0.00"}
	for _, malformed := range []string{"what?", " \n", "\x89PNG\r\n\x1a\n\x00\x00", "caf\xe9"} {
		a.Refuses(submitFile(a.Member, 1, malformed), "does not count as a try")
	}
	a.Refuses(submitFile(a.Member, 2, "Red"), "no task 2")
	a.Refuses(submitFile(a.Member, 1, "Red", standin.Opt("answer", "Red")), "not both")
	a.Refuses(submitFile(a.Member, 1, "Red", standin.Attach("source", "a.go", []byte("x"))), "takes no source")
	a.begins(a.Member.Run("submit", standin.Opt("answer", strings.ReplaceAll(a.right(a.Member, 1), "\n", " "))), "Accepted")

	for i, save := range []func(string) string{
		func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		func(s string) string { return "```text\n" + s + "\n```" },
		strings.ToUpper,
		func(s string) string { return "\xff\xfe" + strings.Join(strings.Split(s, ""), "\x00") + "\x00" },
		func(s string) string { return "\xd3\xe7\xee\xf0\xfb\n" + s },
	} {
		a.pass(time.Minute)
		member := a.Join(fmt.Sprint("Member ", i+2))
		a.begins(submitFile(member, 1, save(a.right(member, 1))), "Accepted")
		want = append(want, fmt.Sprintf("%d,Member %[1]d,1,%d.00", i+2, i+1))
	}
	a.Wait(a.Moderator.Run("host end"))
	a.verified(a.post("wins"), a.exports(want...).Message)
}

func TestContestFreezeChangesNoPublicView(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	solver, watcher := a.Join("Member 2"), a.Join("Member 3")
	a.host("sprint", "rotate,voronoi")
	a.solve(a.Member, 1)
	a.pass(50 * time.Minute)
	a.post("frozen")
	before := a.Wait(watcher.Run("contest board"))

	a.Says(a.solve(solver, 1), "frozen")
	a.solve(solver, 2)
	a.Guild.SetMember(a.Member.User, standin.Member{Nick: "Renamed"})
	a.miss(a.Member, 2)
	after := a.Wait(watcher.Run("contest board"))
	if after.Text() != before.Text() || !bytes.Equal(a.file(after.Message, "leaders.png"), a.file(before.Message, "leaders.png")) {
		t.Errorf("the board changed from %q to %q", before.Text(), after.Text())
	}
	a.exports("1,Member 1,1,0.00")
	a.Says(a.Wait(solver.Run("contest board")), "Your own results", "Voronoi: **solved** at 50:00")

	a.pass(11 * time.Minute)
	a.posted("has started", "First solve of task 1", "frozen", "**Member 2** wins")
}

func TestContestGolfKeepsEntriesPrivateUntilTheGallery(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	second := a.Join("Member 2")
	a.host("golf", "voronoi")
	a.Says(a.solve(a.Member, 1), "your best so far")
	a.pass(time.Minute)
	a.solve(second, 1)
	a.pass(time.Minute)
	a.Says(a.solve(a.Member, 1), "still counts")
	board := a.Wait(second.Run("contest board"))
	a.Says(board, "Member 1\n1 ", ">Member 2")
	if len(board.Attachments) != 1 {
		t.Errorf("the board shows %d files, want only the chart", len(board.Attachments))
	}
	a.Wait(a.Moderator.Run("host end"))
	results := a.post("**Member 1** and **Member 2** share first place")
	a.file(results, "gallery-1.png")
	a.verified(results, a.Wait(a.Moderator.Run("host export")).Message)
}

func TestResultsSayWhereTheGalleriesAreThatOnePostCannotHold(t *testing.T) {
	t.Parallel()
	const tasks = 11
	a := newArena(t, bottest.Options{})
	preview := a.draft("create", standin.Opt("preset", "golf"), standin.Opt("puzzles", "voronoi"))
	for range tasks - 1 {
		preview = a.draft("add", standin.Opt("puzzle", "voronoi"))
	}
	a.publish(preview)
	a.latestTerms(a.Guild)
	for task := range tasks {
		a.solve(a.Member, task+1)
	}
	a.Wait(a.Moderator.Run("host end"))
	a.post("/contest results has them")
	a.WaitFor(a.Member.Run("contest results"), func(results standin.Answer) bool {
		_, hasLast := results.File("gallery-11.png")
		return hasLast
	})
}

func TestContestIsChosenByChannel(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	side, lobby := a.Guild.AddChannel("side"), a.Guild.AddChannel("lobby").As(a.Member.User)
	board := func(seat standin.Seat, args ...standin.Arg) *standin.Interaction {
		return seat.Run("contest board", args...)
	}
	a.Refuses(board(a.Member), "no contest yet")

	a.host("sprint", "rotate", standin.Opt("title", "Alpha"))
	a.Says(a.Wait(board(lobby)), "Alpha")
	a.hostIn(side.As(a.Moderator.User), "golf", "rotate", standin.Opt("title", "Beta"), standin.Opt("duration", "10m"))
	a.Says(a.Wait(board(a.Member)), "Alpha")
	a.Says(a.Wait(board(side.As(a.Member.User))), "Beta")
	a.Says(a.Wait(board(lobby)), "Beta")
	for _, name := range []string{"2", "#2", "beta", "2 · Beta"} {
		a.Says(a.Wait(board(a.Member, standin.Opt("contest", name))), "Beta")
	}
	a.Refuses(board(a.Member, standin.Opt("contest", "99999999999")), "no contest")
	if choices := a.Wait(lobby.Suggest("submit", standin.Opt("contest", "alp"))).Choices; len(choices) != 1 || choices[0].Text() != "1" {
		t.Errorf("suggested %v", choices)
	}

	a.pass(20 * time.Minute)
	a.Says(a.Wait(board(lobby)), "Alpha")
	a.Says(a.Wait(lobby.Run("contest results")), "**Beta** is over")
	a.Says(a.Wait(lobby.Run("contest task")), "Contest 1")
	a.Says(a.Wait(lobby.Run("contest list")), "Alpha · sprint", "**running**", "Beta · golf", "ended")

	elsewhere := a.Discord.AddGuild("Other").AddChannel("general").As(a.Member.User)
	a.Refuses(board(elsewhere), "no contest yet")
	a.Refuses(board(elsewhere, standin.Opt("contest", "1")), "no contest")
	a.hides(a.Wait(elsewhere.Run("contest list")), "Alpha")
}

func TestContestForgettingGivesNoFreshTries(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("sprint", "rotate")
	input := func() []byte { return a.file(a.Wait(a.Member.Run("contest task")).Message, "input.txt") }
	forget := func() {
		question := a.Wait(a.Member.Run("me forget"))
		a.Wait(a.Member.Press(question.Message, question.Buttons()[0]))
	}
	before := input()
	a.miss(a.Member, 1)
	forget()
	a.exports("1,(forgotten),0,0.00")
	if !bytes.Equal(input(), before) {
		t.Error("forgetting gave a new input")
	}
	a.Says(a.solve(a.Member, 1), "10 minutes of penalty")

	a.Wait(a.Moderator.Run("host end"))
	results := a.post("played alone")
	a.verified(results, a.exports("1,Member 1,1,10.00").Message) // named again, yet the first answer is gone
	forget()
	export := a.exports("1,(forgotten),1,10.00")
	if report := a.verified(results, export.Message); len(report.Unverifiable) != 2 {
		t.Errorf("unverifiable: %q", report.Unverifiable)
	}
	if record := fmt.Sprint(recordParts(t, export.Message)); strings.Contains(record, a.Member.User.ID) || strings.Contains(record, "Member 1") {
		t.Errorf("the record still names the member: %s", record)
	}
}

func TestContestFormStartsFromTheDraftAndThenFromTheLastTry(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("codejam", "connect,rotate")
	startsWith := func(task int) string {
		return a.Wait(a.Member.Run("submit", standin.Opt("task", task))).Form.Field("answer").Value
	}
	instance, err := storetest.Load(t, a.store, a.terms).Task(1, a.terms.Player(a.Member.User.ID))
	if got := startsWith(1); err != nil || got == "" || got != instance.Template {
		t.Errorf("the form starts with %q, want the board %q; %v", got, instance.Template, err)
	}
	a.Refuses(a.Member.Run("submit", standin.Opt("task", 1), standin.Opt("answer", "Aa?")), "does not count")
	a.Refuses(submitFile(a.Member, 1, "?"), "does not count")
	if same, other := startsWith(1), startsWith(2); same != "Aa?" || other != "" {
		t.Errorf("after a try at task 1, its form starts with %q and that of task 2 with %q", same, other)
	}
}

func TestContestGolfOnOneTaskHeadsItsColumnScore(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("golf", "solitaire")
	a.solve(a.Member, 1)
	a.Says(a.Wait(a.Member.Run("contest board")), "#  score")
}
