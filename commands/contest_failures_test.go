package commands_test

import (
	"database/sql"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

func TestContestManyRightAnswersAreOneSolve(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{Faulty: true})
	a.host("sprint", "rotate")
	wrong := submitFile(a.Member, 1, a.wrong(a.Member, 1))
	a.Wait(wrong)
	a.Restart()           // so that only the database remembers the interaction
	a.pass(time.Hour / 2) // and a post that the restart cut short is tried again
	wrong.Redeliver()

	var sent []*standin.Interaction
	for range 20 {
		sent = append(sent, submitFile(a.Member, 1, a.right(a.Member, 1)))
	}
	accepted := 0
	for _, interaction := range sent {
		if answer := a.Wait(interaction); strings.HasPrefix(answer.Text(), "Accepted") {
			accepted++
		} else {
			a.Says(answer, "already solved")
		}
	}
	if accepted != 1 {
		t.Errorf("%d answers were accepted", accepted)
	}
	a.Wait(a.Moderator.Run("host end"))
	a.posted("has started", "First solve", "ended early", "played alone")
	a.exports("1,Member 1,1,40.00")
}

func TestContestOutlivesAnOutage(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	preview := a.Wait(a.Moderator.Run("host create", standin.Opt("preset", "sprint"), standin.Opt("puzzles", "rotate"), standin.Opt("start", "in 2h")))
	a.Restart()
	a.Wait(a.Moderator.Press(preview.Message, "Publish"))
	announcement := a.post("starts")
	a.Refuses(a.Member.Press(announcement, "Task 1"), "starts in 2 hours")
	a.Refuses(a.Member.Press(announcement, "Submit"), "starts in 2 hours")

	a.Stop()
	a.pass(5 * time.Hour)
	a.Start()
	a.posted("starts", "has started", "frozen", "no winner")
	a.Restart()
	a.Says(a.Wait(a.Member.Press(announcement, "Standings")), "Ended")
	a.posted("starts", "has started", "frozen", "no winner")
}

// None of these players is in the server any longer, or ever was: the standings need only the store.
func TestContestPagesHoldFiveHundredLongNames(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("codejam", strings.Repeat("rotate,", contest.MaxTasks), standin.Opt("title", strings.Repeat("*", contest.MaxTitle)))
	a.post("has started")
	crowd(t, a.store, a.terms, 500, 500)
	a.pass(59 * time.Minute)
	a.miss(a.Member, 1)

	board := a.Wait(a.Member.Run("contest board"))
	a.Says(board, "Page 1 of 34 · 501 players", ">Member 1", strings.Repeat("W", 26))
	board = a.Wait(a.Member.Press(board.Message, "Next"))
	a.Says(board, "Page 2 of 34", ">Member 1")
	a.Says(a.Wait(a.Member.Press(board.Message, "My page")), ">Member 1")
	last := a.Wait(a.Member.Run("contest board", standin.Opt("page", 99)))
	a.Says(last, "Page 34 of 34", ">Member 1")
	a.pass(time.Hour)
	if results := a.post("is over"); len(results.Attachments) != 1 || !board.Updated {
		t.Error("the results lack their chart or spilled into a file, or paging made a new message")
	}
}

func TestContestNamesStayText(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("sprint", "rotate", standin.Opt("title", "``` @everyone %s <@&1>"))
	for _, name := range []string{"=1+1", "```@everyone %s", "a;@b,\"c\""} {
		a.solve(a.Join(name), 1)
		a.pass(time.Minute)
	}
	a.Wait(a.Moderator.Run("host end", standin.Opt("reason", "@here %d ```")))
	results := a.post("wins")
	a.exports("1,'=1+1,1,0.00", "2,```@everyone %s,1,1.00", "3,a;'@b,\"c\",1,2.00")
	for _, message := range append(a.Channel.Posts(), a.Wait(a.Member.Run("contest board")).Message) {
		if text := message.Text(); strings.Contains(text, "%!") || strings.Count(text, "```")%2 != 0 || strings.Count(text, "```") > 2 {
			t.Errorf("a name broke %q", text)
		}
	}
	a.Says(results, "=1+1\n", "ˋˋˋ@everyone %s\n")
	if pings := a.Discord.Pings(); len(pings) > 0 {
		t.Errorf("pinged %v", pings)
	}
}

func TestContestGoesOnWithoutItsChannel(t *testing.T) {
	t.Parallel()
	for reason, spoil := range map[string]func(*standin.Channel){
		"no longer exists": (*standin.Channel).Delete,
		"permission":       func(c *standin.Channel) { c.SetBotPermissions(standin.ViewChannel) },
	} {
		a := newArena(t, bottest.Options{Faulty: true})
		lobby := a.Guild.AddChannel("lobby")
		a.host("sprint", "rotate")
		a.post("has started")
		spoil(a.Channel)
		a.solve(lobby.As(a.Member.User), 1)

		other := a.Discord.AddGuild("Other")
		other.SetMember(a.Moderator.User, standin.Member{Permissions: standin.ManageServer})
		abroad := other.AddChannel("general")
		a.hostIn(abroad.As(a.Moderator.User), "sprint", "rotate")
		a.Until("the other server's start", func() bool { return len(abroad.Posts()) == 1 })

		a.untilRefused()
		export := a.Wait(lobby.As(a.Moderator.User).Run("host export"))
		a.Says(export, "cannot post in <#"+a.Channel.ID+">", reason)
		if !strings.Contains(string(a.file(export.Message, "standings.csv")), "Member 1,1") {
			t.Error("the solve was lost")
		}
		if reason == "permission" {
			a.Says(a.Wait(a.Moderator.Run("host setup")), "Send Messages")
			a.Channel.SetBotPermissions(standin.Everyday)
			a.Says(a.Wait(a.Moderator.Run("host setup")), "trying it again")
			a.post("First solve")
		}
	}
}

func TestContestCountsASlowUploadByItsOwnTime(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{Faulty: true})
	a.host("codejam", "rotate")
	a.post("has started")
	a.pass(time.Hour - time.Second)
	a.Discord.Fail(standin.Download, 1, standin.Fault{Status: 429, RetryAfter: time.Second})
	upload := submitFile(a.Member, 1, a.right(a.Member, 1))
	a.pass(10 * time.Second)
	a.begins(upload, "Accepted")
	export := a.exports("1,Member 1,1,59.98")
	digest := recordParts(t, export.Message)[0].Digest.String()
	a.Until("results that count the upload", func() bool {
		posts := a.Channel.Posts()
		return strings.Contains(posts[len(posts)-1].Text(), digest)
	})
}

// breakInserts makes each insert into a table of SQLite fail, until it is mended.
func (a *arena) breakInserts(table string) (mend func()) {
	db, err := sql.Open("sqlite", a.Config.DatabaseURL+"?_pragma=busy_timeout(10000)")
	if err != nil {
		a.t.Fatal(err)
	}
	a.t.Cleanup(func() { db.Close() })
	exec := func(statement string) {
		if _, err := db.ExecContext(a.t.Context(), statement); err != nil {
			a.t.Fatal(err)
		}
	}
	exec(fmt.Sprintf(`CREATE TRIGGER fault BEFORE INSERT ON %s BEGIN SELECT RAISE(ABORT, 'fault'); END`, table))
	return func() { exec(`DROP TRIGGER fault`) }
}

func TestContestIsNotAcceptedUnlessStored(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{Faulty: true})
	a.host("sprint", "rotate")
	a.post("has started")
	for _, table := range []string{"contest_events", "contest_contents", "contest_members"} {
		mend := a.breakInserts(table)
		a.hides(a.Wait(submitFile(a.Member, 1, a.right(a.Member, 1))), "Accepted")
		a.exports()
		mend()
	}
	a.solve(a.Member, 1)
	a.posted("has started", "First solve")
}

func TestContestShowsALeaderWhoHasLeftTheServer(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("codejam", "rotate")
	a.solve(a.Join("Ada"), 1)
	a.miss(a.Member, 1)
	a.Discord.Fail(standin.GetMember, 100, standin.Fault{Status: 404})
	a.Restart()
	a.Says(a.Wait(a.Member.Run("contest board")), "Ada")
	a.pass(2 * time.Hour)
	a.Says(a.post("is over"), "**Ada** wins")
}
