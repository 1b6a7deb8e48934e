package commands_test

import (
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func TestAfterTheEndAnswersAreJudgedOutsideTheRecord(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	late := a.Join("Late")
	a.host("sprint", "rotate,solitaire")
	a.solve(a.Member, 1)
	if _, err := a.Member.Press(a.open(a.Member, 2).Message, "Solution").Wait(t.Context()); err == nil {
		t.Error("a running contest offers a solution")
	}
	a.pass(2 * time.Hour)
	results := a.post("is over")
	before := storetest.Load(t, a.store, a.terms).Digest

	shown := a.Wait(late.Press(a.Wait(late.Press(results, "Tasks")).Message, "Task 2"))
	a.Says(a.fill(late, shown.Message, "Answer", standin.Opt("answer", a.wrong(late, 2))), "Not yet", "unranked")
	a.Says(a.begins(submitFile(late, 2, a.right(late, 2)), "Right!"), "unranked")
	a.begins(submitFile(a.Member, 1, a.right(a.Member, 1)), "Right!")
	a.Says(a.Wait(submitFile(late, 2, "?")), "could not read")
	a.Says(a.Wait(late.Press(shown.Message, "Solution")), "A solution")
	a.Wait(late.Run("contest ask", standin.Opt("question", "When is the next?")))
	a.Wait(a.Moderator.Run("host announce", standin.Opt("text", "Thank you all")))
	if storetest.Load(t, a.store, a.terms).Digest != before {
		t.Error("the record has changed after the end")
	}
	a.posted("has started", "First solve", "frozen", "is over", "Thank you all")
}

func TestGolfShowsItsParAndPostsANewLeader(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	ada := a.Join("Ada")
	a.host("golf", "rotate")
	par, _ := storetest.Load(t, a.store, a.terms).Par(1)
	shown := a.open(ada, 1)
	a.Says(shown, par.String())
	a.solve(a.Member, 1)
	a.post("First solve")
	a.Says(a.begins(submitFile(ada, 1, par.Entry), "Accepted"), "That is par")
	a.Says(a.post("takes the lead"), "Ada", "That is par")
	a.pass(2 * time.Hour)
	a.verified(a.post("is over"), a.Wait(a.Moderator.Run("host export")).Messages...)
	a.Says(a.Wait(ada.Press(a.open(ada, 1).Message, "Solution")), par.Entry)

	practice := a.Wait(ada.Run("practice", standin.Opt("puzzle", "mastermind"), standin.Opt("kind", "golf")))
	a.Says(practice, "Par is", "proven best")
}

func TestAJurorsCommentReachesTheAuthorAfterTheResults(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	ada, juror, jury := a.Join("Ada"), a.Join("Jo"), a.Guild.AddRole("Jury")
	a.Guild.SetMember(juror.User, standin.Member{Roles: []*standin.Role{jury}})
	a.Wait(a.Moderator.Run("host setup", standin.Opt("jury", jury.ID)))
	a.host("wundernut", "classify")
	a.solve(ada, 1, standin.Attach("source", "main.go", []byte("package main")))
	entry := a.Wait(juror.Run("jury next"))
	for _, comment := range []string{"Terse", "Neat bit tricks", ""} {
		a.fill(juror, entry.Message, "Score",
			standin.Opt("elegance", "8"), standin.Opt("performance", "7"), standin.Opt("comment", comment))
	}
	a.pass(2 * time.Hour)
	a.post("the jury has")
	if storetest.Load(t, a.store, a.terms).Comments(a.terms.Player(ada.User.ID), 1) != nil {
		t.Error("a comment shows before the results")
	}
	a.Wait(juror.Run("jury finalize"))
	results := a.post("played alone")
	comments := a.Wait(ada.Press(results, "My comments"))
	a.Says(comments, "Neat bit tricks")
	a.hides(comments, "Terse", "Jo")
	a.Says(a.Wait(a.Member.Press(results, "My comments")), "no comment")
	a.verified(results, a.Wait(a.Moderator.Run("host export")).Messages...)
}

func TestEverySortOfTaskHasASolutionThatItTakes(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.draft("create", standin.Opt("preset", "custom"))
	a.draft("add", riddle("Keys", "piano | organ")...)
	preview := a.draft("add", standin.Opt("title", "Output"), standin.Opt("statement", "Count."),
		standin.Attach("answers", "output.txt", []byte(strings.Repeat("12 3\r\n", 1000))))
	for name, file := range map[string]string{
		"classify": "#.###\n##\n", "rotate": "1\n3 3\n...\nR..\nRRB\n", "voronoi": "1 1\n5 6\n8 2\n",
		"solitaire": "5 4 1", "mastermind": "1234", "connect": "A.A\nB.B\n",
	} {
		a.draft("add", standin.Opt("puzzle", name), standin.Attach("file", "input.txt", []byte(file)))
		preview = a.draft("add", standin.Opt("puzzle", name), standin.Opt("kind", "golf"))
	}
	joined := standin.Attach("file", "joined.txt", []byte("AA\nBB\n"))
	a.Refuses(a.Moderator.Run("host add", standin.Opt("puzzle", "connect"), joined), "nothing to solve")
	a.publish(preview)
	a.pass(2 * time.Hour)
	a.post("is over")
	for number := 1; number <= 14; number++ {
		shown := a.Wait(a.Member.Press(a.open(a.Member, number).Message, "Solution"))
		_, solution, inBlock := strings.Cut(shown.Content, "```\n")
		solution, _, _ = strings.Cut(solution, "```")
		if !inBlock {
			solution = string(a.file(shown.Message, "solution.txt"))
		}
		a.begins(submitFile(a.Member, number, solution), "Right!")
	}
}

func TestAfterTheEndAWrongCheckLeavesTheBoard(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("sprint", "rotate")
	a.solve(a.Member, 1)
	a.pass(2 * time.Hour)
	a.post("is over")
	asked, err := storetest.Load(t, a.store, a.terms).Task(1, a.terms.Player(a.Member.User.ID))
	if err != nil {
		t.Fatal(err)
	}
	player := playOn(t, a.Rig, a.Member, a.open(a.Member, 1).Message, asked)
	for _, piece := range task.Numbers(1, 12) {
		player.tap(piece)
	}
	a.Says(player.press("Check"), "Not yet")
	player.press("Reset")
	player.copy.Reset()
	player.deduce(12)
	a.Says(a.Wait(a.Member.Press(player.press("Check").Message, "Solution")), "A solution")
}
