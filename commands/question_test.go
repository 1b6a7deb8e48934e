package commands_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// staffRoom sets a staff channel, and returns a wait for its n-th post.
func (a *arena) staffRoom() (*standin.Channel, func(n int) standin.Message) {
	staff := a.Guild.AddChannel("staff").MakePrivate(a.Moderator.User.ID, a.Member.User.ID)
	a.Says(a.Wait(a.Moderator.Run("host setup", standin.Opt("staff", staff.ID))), "Staff channel")
	return staff, func(n int) standin.Message {
		a.Until("a post for the staff", func() bool { return len(staff.Posts()) >= n })
		return staff.Posts()[n-1]
	}
}

func TestAQuestionReachesTheHostsAndItsReplyTheAskerAlone(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		a := newArena(t, bottest.Options{DatabaseURL: url})
		ada, bo := a.Join("Ada"), a.Join("Bo")
		a.host("sprint", "rotate,solitaire")
		shown := a.open(ada, 2)
		a.Says(a.fill(ada, shown.Message, "Ask", standin.Opt("question", "Do heaps have an order?")), "about task 2")
		a.Wait(bo.Run("contest ask", standin.Opt("question", "Is there a prize?")))
		a.Restart()
		a.Says(a.Wait(a.Moderator.Run("host export")), "/host questions has 2 messages")

		inbox := a.Wait(a.Moderator.Run("host questions"))
		a.Says(inbox, "1 of 2", "Ada", "Do heaps have an order?")
		if !bytes.Equal(a.file(inbox.Message, "input.txt"), a.file(shown.Message, "input.txt")) {
			t.Error("the host does not see the asker's instance")
		}
		inbox = a.fill(a.Moderator, inbox.Message, "Reply to the asker", standin.Opt("reply", "Any order will do"))
		a.Says(inbox, "1 of 1", "Is there a prize?")
		a.Says(a.Wait(a.Moderator.Press(inbox.Message, "Dismiss")), "No questions are waiting")

		a.hides(a.Wait(ada.Run("contest board")), "prize")
		a.hides(a.Wait(ada.Run("contest board")), "Any order")
		a.Says(a.open(ada, 2), "From the hosts", "Any order will do")
		a.hides(a.open(ada, 1), "Any order")
		a.hides(a.open(bo, 2), "Any order")
		a.posted("has started")

		if !bytes.Contains(a.file(a.Wait(ada.Run("me export")).Message, "gridbot-data.json"), []byte("Do heaps")) {
			t.Error("the export lacks the question")
		}
		a.Wait(ada.Press(a.Wait(ada.Run("me forget")).Message, "Forget me"))
		a.hides(a.open(ada, 2), "Do heaps")
	})
}

func TestTheStaffReplyToAllAndAnnounce(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	ada := a.Join("Ada")
	staff, staffPost := a.staffRoom()
	a.host("sprint", "rotate")
	a.Wait(ada.Run("contest ask", standin.Opt("question", "Is my answer RB fine, @everyone?")))
	post, host := staffPost(1), standin.Seat{User: a.Moderator.User, Channel: staff}
	a.Refuses(standin.Seat{User: a.Member.User, Channel: staff}.Press(post, "Reply to all"), "Manage Server")
	second := a.Wait(host.Press(post, "Reply to the asker")).Form
	a.fill(host, post, "Reply to all", standin.Opt("question", "Are capitals fine?"), standin.Opt("reply", "They are"))
	a.Refuses(host.Submit(second, standin.Opt("reply", "No")), "no longer waits")
	a.hides(a.post("They are"), "Ada", "RB")
	a.Says(a.Wait(ada.Run("contest board")), "A host has replied to your question about task 1", "They are")

	a.Wait(a.Moderator.Run("host announce", standin.Opt("text", "Pizza at six, @everyone")))
	a.posted("has started", "Are capitals fine?", "Pizza at six")
	a.Wait(ada.Press(a.Wait(ada.Run("me forget")).Message, "Forget me"))
	a.Says(a.open(a.Member, 1), "They are", "Pizza at six")

	for range 3 {
		a.begins(ada.Run("contest ask", standin.Opt("question", strings.Repeat("*", 500))), "The hosts have")
	}
	a.Refuses(ada.Run("contest ask", standin.Opt("question", "Hello?")), "still wait")
	a.Refuses(a.Member.Run("contest ask", standin.Opt("question", "This?"), standin.Opt("task", 2)), "no task 2")
}

func TestAReplyToAllFollowsThePostsThatWereDue(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("sprint", "rotate", standin.Opt("start", "in 1h"))
	a.post("starts")
	a.Wait(a.Member.Run("contest ask", standin.Opt("question", "When?")))
	waiting := a.Wait(a.Moderator.Run("host questions"))
	a.pass(time.Hour)
	a.fill(a.Moderator, waiting.Message, "Reply to all", standin.Opt("question", "When?"), standin.Opt("reply", "Now"))
	a.posted("starts", "has started", "From the hosts")
}

func TestHostsAloneHearOfSolvesTooQuickForAPerson(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	script, person := a.Join("Script"), a.Join("Person")
	_, staffPost := a.staffRoom()
	a.host("sprint", "rotate,solitaire")
	a.pass(20 * time.Minute)
	a.open(person, 1)
	a.pass(time.Minute)
	a.open(person, 1)
	a.solve(person, 1)
	for number := 1; number <= 2; number++ {
		a.open(script, number)
		a.pass(2 * time.Second)
		a.hides(a.solve(script, number), "quick")
	}
	a.Says(staffPost(1), "Script", "task 1 in 2.0 s")
	a.host("sprint", "rotate", standin.Opt("level", "hard"))
	a.solve(person, 1, standin.Opt("contest", "2"))
	a.Says(a.Wait(a.Moderator.Run("host questions")), "1 of 1", "Script", "task 1 in 2.0 s and task 2 in 2.0 s")
}
