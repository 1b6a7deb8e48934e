package commands_test

import (
	"slices"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

// asks checks that the bot answers with a question, which has exactly these buttons.
func (a *arena) asks(interaction *standin.Interaction, buttons ...string) standin.Message {
	a.t.Helper()
	question := a.begins(interaction, "Which contest")
	if !slices.Equal(question.Buttons(), buttons) {
		a.t.Fatalf("the buttons are %q, want %q", question.Buttons(), buttons)
	}
	return question.Message
}

func title(text string) standin.Arg { return standin.Opt("title", text) }

func TestRulingsNeverGuess(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	staff := a.Guild.AddChannel("staff").As(a.Moderator.User)
	a.host("sprint", "rotate", title("Past"))
	a.pass(2 * time.Hour)
	a.host("sprint", "rotate,rotate", title("Tonight"))
	a.host("sprint", "rotate,rotate", title("Next week"), standin.Opt("start", "in 7d"))
	const past, tonight, next = "1 · Past", "2 · Tonight", "3 · Next week"

	a.asks(staff.Run("host void", standin.Opt("task", 1)), tonight, past, next)
	a.asks(staff.Run("host extend", standin.Opt("duration", "5m")), tonight, next)
	replaced := a.asks(staff.Run("host cancel"), tonight, next)
	question := a.asks(staff.Run("host disqualify", standin.Opt("member", a.Member.User.ID),
		standin.Opt("reason", "two accounts")), tonight, past, next)
	a.Refuses(staff.Press(replaced, tonight), "expired")
	done := a.Wait(staff.Press(question, tonight))
	a.Says(done, "**Member 1** is disqualified", "Contest 2 (Tonight)")
	if !done.Updated || len(done.Buttons()) > 0 {
		t.Error("the question can be answered again")
	}
	a.Refuses(staff.Press(question, past), "expired")
	a.Says(a.post("disqualified from **Tonight**"), "two accounts")

	lost := a.asks(staff.Run("host cancel"), tonight, next)
	a.Restart()
	a.pass(time.Minute) // for a post that the restart cut short
	a.Refuses(staff.Press(lost, next), "expired")

	void := a.asks(a.Moderator.Run("host void", standin.Opt("task", 2)), tonight, past, next)
	a.Says(a.Wait(a.Moderator.Press(void, tonight)), "Task 2 of **Tonight** is void")
	a.Refuses(a.Moderator.Run("host void", standin.Opt("task", 2), standin.Opt("contest", "tonight")),
		"Contest 2 (Tonight)", "already void")
	a.hides(void, "no contest in this channel")
	end := a.asks(staff.Run("host end"), tonight)
	a.Says(end, "no contest in this channel")
	a.Says(a.Wait(staff.Press(end, tonight)), "**Tonight** was ended")
	a.post("**Tonight** is over")
	for _, post := range a.Channel.Posts() {
		a.hides(post, "cancelled", "extended", "corrected", "of **Next week**")
	}
}

func TestALateCommandTouchesNoOtherContest(t *testing.T) {
	t.Parallel()
	for _, sameChannel := range []bool{false, true} {
		a := newArena(t, bottest.Options{})
		golfHost := a.Moderator
		if !sameChannel {
			golfHost = a.Guild.AddChannel("golf").As(a.Moderator.User)
		}
		a.hostIn(golfHost, "golf", "rotate", title("Week"), standin.Opt("duration", "7d"))
		a.host("sprint", "rotate", title("Sprint"))
		a.pass(time.Hour + 5*time.Second)

		a.asks(a.Moderator.Run("host end"), "1 · Week")
		a.asks(a.Moderator.Run("host cancel"), "1 · Week")
		a.asks(a.Moderator.Run("host extend", standin.Opt("duration", "5m")), "1 · Week")
		late := submitFile(a.Member, 1, a.wrong(a.Member, 1))
		if sameChannel {
			late = a.Member.Press(a.asks(late, "1 · Week", "2 · Sprint"), "2 · Sprint")
		} else {
			a.asks(a.Member.Run("contest ask", standin.Opt("question", "Why?")), "1 · Week")
		}
		a.Says(a.Wait(late), "unranked", "Contest 2 (Sprint)")

		a.pass(time.Hour)
		a.Says(a.Wait(golfHost.Run("host extend", standin.Opt("duration", "5m"))), "**Week** is extended")
	}
}

func TestARulingAsksAmongASeriesAndItsNeighbours(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("sprint", "rotate", title("Night"), standin.Opt("repeat", "weekly"), standin.Opt("start", "in 1d"))
	a.Says(a.Wait(a.Moderator.Run("host cancel")), "**Night** is cancelled")
	a.asks(a.Moderator.Run("host cancel"), "2 · Night") // sent twice

	a.pass(time.Hour)
	a.host("golf", "rotate", title("Golf"), standin.Opt("duration", "7d"))
	a.asks(a.Moderator.Run("host cancel"), "3 · Golf", "2 · Night")
	a.Says(a.Wait(a.Moderator.Run("host stop")), "The series **Night** is stopped")
}

func TestAnAnswerWaitsForItsContest(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("sprint", "rotate")
	other := a.Join("Member 2")
	mine, theirs := a.right(a.Member, 1), a.right(other, 1)
	a.host("sprint", "rotate")
	const first, second = "1 · Gridbot sprint", "2 · Gridbot sprint"

	myQuestion := a.asks(submitFile(a.Member, 1, mine, standin.Opt("contest", "gridbot sprint")), second, first)
	theirQuestion := a.asks(submitFile(other, 1, theirs), second, first)
	a.Says(a.Wait(a.Member.Press(myQuestion, first)), "Accepted", "Contest 1")
	a.Says(a.Wait(other.Press(theirQuestion, first)), "Accepted", "Contest 1")

	question := a.asks(a.Member.Run("submit"), second, first)
	a.Refuses(a.Member.Press(question, first), "already solved")
	form := a.Wait(a.Member.Press(question, second)).Form
	a.Says(a.Wait(a.Member.Submit(form, standin.Opt("answer", a.right(a.Member, 1)))), "Accepted", "Contest 2")
}

func TestJuryFindsTheWaitingEntries(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	juror := a.seatJury()
	aside := a.Guild.AddChannel("jury").As(juror.User)
	a.host("wundernut", "rotate", title("Old"))
	a.post("has started")
	a.solve(a.Member, 1, standin.Attach("source", "a.py", []byte("old")))
	a.pass(2 * time.Hour)
	a.host("wundernut", "rotate", title("New"), standin.Opt("start", "in 1h"))
	a.Says(a.Wait(juror.Run("jury next")), "Entry 2", "Contest 1 (Old)")

	a.pass(time.Hour)
	a.postsWith(2, "has started")
	a.solve(a.Member, 1, standin.Attach("source", "a.py", []byte("new")))
	a.Says(a.Wait(aside.Run("jury next")), "Entry 2", "Contest 1 (Old)")
	a.Says(a.Wait(juror.Run("jury next")), "Entry 2", "Contest 1 (Old)")

	a.Restart()
	marks := []standin.Arg{standin.Opt("entry", 2), standin.Opt("elegance", 5), standin.Opt("performance", 6)}
	question := a.asks(juror.Run("jury score", marks...), "1 · Old", "2 · New")
	a.Refuses(juror.Run("jury score", standin.Opt("entry", 3), marks[1], marks[2], standin.Opt("contest", "New")),
		"not been shown entry 3")
	done := a.Wait(juror.Press(question, "1 · Old"))
	a.Says(done, "You gave", "Entries wait for you in **New**", "Contest 1 (Old)")
	a.Says(a.Wait(juror.Press(done.Message, "2 · New")), "Entry 3", "Contest 2 (New)")
	a.Says(a.Wait(aside.Run("jury finalize")), "final", "Contest 1 (Old)")
	a.Says(a.Wait(aside.Run("jury next")), "Contest 2 (New)")
}
