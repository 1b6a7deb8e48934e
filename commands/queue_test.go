package commands_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

func sendSheet(host standin.Seat, sheet string) *standin.Interaction {
	return host.Run("host queue", standin.Attach("file", "term.csv", []byte(sheet)))
}

// openQueued picks a problem from the first page of /host queue, by its line there.
func (a *arena) openQueued(line string) standin.Answer {
	a.t.Helper()
	return a.Wait(a.Moderator.Pick(a.Wait(a.Moderator.Run("host queue")).Message, line))
}

// fillIn presses a button, and sends its form.
func (a *arena) fillIn(seat standin.Seat, m standin.Message, button string, fields ...standin.Arg) standin.Answer {
	a.t.Helper()
	return a.Wait(seat.Submit(a.Wait(seat.Press(m, button)).Form, fields...))
}

func TestASheetBecomesDailiesInTwoCommands(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	host := a.Moderator
	sheet, err := os.ReadFile("../examples/problems.csv")
	if err != nil {
		t.Fatal(err)
	}
	a.Says(a.Wait(sendSheet(host, string(sheet))), "I added 5 problems", "covers 5 days from Fri 1 Jan")
	a.Wait(host.Run("host daily"))
	a.Until("the post", func() bool { return len(a.Channel.Posts()) == 1 })
	a.Says(a.Channel.Posts()[0], "3 × 3 grid")
	a.hides(a.Channel.Posts()[0], "short way", "fourteen")
	a.Refuses(a.Member.Run("daily", standin.Opt("date", "tomorrow")))

	a.Says(a.Wait(sendSheet(host, string(sheet)+"New,What?,this,")), "added 1 problem", "updated 4", "skipped 1")
	exported := a.Wait(host.Press(a.Wait(host.Run("host queue")).Message, "Export"))
	a.Says(a.Wait(sendSheet(host, string(a.file(exported.Message, "queue.xlsx")))), "added 0", "updated 5", "has 5")

	today := a.Wait(a.Member.Run("daily"))
	a.hides(a.fillIn(a.Member, today.Message, "Answer", standin.Opt("answer", "15")), "Solved")
	shown := a.Wait(host.Press(a.Wait(host.Run("host queue")).Message, "Already shown"))
	shown = a.Wait(host.Pick(shown.Message, "Fri 1 Jan 2027 · Squares"))
	a.Says(a.fillIn(host, shown.Message, "Correct", standin.Opt("answer", "15")), "Solves gained: 1", "Nine small")
	a.fillIn(host, shown.Message, "Correct", standin.Opt("statement", "How many, with the frame?"))
	corrections := func() []standin.Message {
		return slices.DeleteFunc(a.Channel.Posts(), func(m standin.Message) bool {
			return !strings.Contains(m.Text(), "has been corrected")
		})
	}
	a.Until("both corrections", func() bool { return len(corrections()) == 2 })
	a.Says(a.Wait(a.Member.Press(corrections()[1], "See it")), "with the frame?", "You have solved")
}

func TestABadRowRefusesTheWholeSheet(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	host := a.Moderator
	const start = "title,statement,answer,date\nFirst,S,a,2027-01-20\n"
	for row, want := range map[string]string{
		"Bad,S,a,2027-01-20": "already has", "Bad,S,a,2026-12-31": "is over", "Bad,S,a,2207-01-01": "three years",
		"Bad,S,a|b,": "unclear bar", "First,S,b,": "repeats row 2",
	} {
		a.Refuses(sendSheet(host, start+row), "row 3", want)
	}
	a.Says(a.Wait(host.Run("host queue")), "The queue is empty")

	asked := a.Wait(sendSheet(host, start+"Second,S,a,3/2/2027\nThird,S,a,4/2/2027"))
	a.Says(a.Wait(host.Press(asked.Message, "2 March")), "2 Mar 2027 · Second", "2 Apr 2027 · Third", "fill its gaps")
}

func TestASheetsAnswerOfSeveralLinesIsNotGuessed(t *testing.T) {
	t.Parallel()
	for button, want := range map[string]string{"One answer": "rejected", "Several answers": "accepted"} {
		a := newArena(t, bottest.Options{})
		host := a.Moderator
		asked := a.Wait(sendSheet(host, "title,statement,answer,date\nPets,S,\"cat \n\n dog | pig\",3/2/2027"))
		a.Says(asked, "row 2", "one answer, or several")
		a.Wait(host.Press(a.Wait(host.Press(asked.Message, button)).Message, "2 March"))
		pets := a.openQueued("Tue 2 Mar 2027 · Pets")
		a.Says(a.fillIn(host, pets.Message, "Try", standin.Opt("answer", "dog")), want)
		a.Says(a.fillIn(host, pets.Message, "Try", standin.Opt("answer", "pig")), "accepted")
		exported := a.Wait(host.Press(a.Wait(host.Run("host queue")).Message, "Export"))
		a.Says(a.Wait(sendSheet(host, string(a.file(exported.Message, "queue.xlsx")))), "updated 1")
	}
}

func TestAProblemOfAPrivateChannelIsHiddenFromOtherHosts(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	inner := a.Guild.AddChannel("inner").MakePrivate(a.Moderator.User.ID)
	keys := a.Wait(a.Moderator.Run("host problem", riddle("Keys", "piano")...))
	a.Wait(inner.As(a.Moderator.User).Run("host daily"))
	a.Until("the post", func() bool { return len(inner.Posts()) == 1 })
	inner.MakePrivate(a.Member.User.ID)

	a.Refuses(a.Moderator.Press(keys.Message, "Edit"), "cannot see")
}

func TestTheQueueHoldsAThousand(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	host := a.Moderator
	var sheet strings.Builder
	sheet.WriteString("title,statement,answer\n")
	for i := range 1000 {
		fmt.Fprintf(&sheet, "No. %d,S,a\n", i+1)
	}
	list := a.Wait(sendSheet(host, sheet.String()))
	a.Says(list, "covers 1,000 days")
	a.Says(a.Wait(host.Press(list.Message, "Next")), "16 Jan 2027 · No. 16")
	a.Refuses(host.Run("host problem", riddle("More", "a")...), "up to 1,000")
	a.Refuses(sendSheet(host, "title,statement,answer\nMore,S,a"), "row 2", "up to 1,000")
}

func TestAHostTriesEditsMovesAndRemovesAProblem(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	host := a.Moderator
	asked := a.Wait(host.Run("host problem", riddle("Odds", "P(A|B)")...))
	a.Says(a.Wait(host.Press(asked.Message, "One answer")), "accepts `P(A|B)`", "Fri 1 Jan")
	a.Refuses(host.Run("host problem", riddle("Odds", "x")...), "already waiting")

	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 9, 9))); err != nil {
		t.Fatal(err)
	}
	form := a.Wait(host.Run("host problem", standin.Opt("solution", "Folklore"))).Form
	keys := a.Wait(host.Submit(form, riddle("Keys", "piano", standin.Attach("picture", "piano.png", picture.Bytes()))...))
	a.Says(keys, "Sat 2 Jan", "Folklore")
	a.Says(a.fillIn(host, keys.Message, "Try", standin.Opt("answer", "A piano!")), "accepted")
	a.Says(a.fillIn(host, keys.Message, "Try", standin.Opt("answer", "organ")), "rejected")
	keys = a.Wait(host.Press(keys.Message, "Move up"))
	a.Says(keys, "Fri 1 Jan")
	keys = a.fillIn(host, keys.Message, "Edit", standin.Opt("answer", "organ"), standin.Opt("solution", ""))
	a.hides(keys, "Folklore", "piano")
	a.file(keys.Message, "picture.png")
	keys = a.fillIn(host, keys.Message, "Date and files", standin.Opt("date", "2027-01-09"), standin.Opt("detach", true))
	if a.Says(keys, "waits for Sat 9 Jan", "organ"); len(keys.Attachments) > 0 {
		t.Error("the picture stays")
	}

	a.Restart()
	odds := a.fillIn(host, a.openQueued("Fri 1 Jan 2027 · Odds").Message, "Edit")
	a.Says(odds, "accepts `P(A|B)`")
	list := a.Wait(host.Press(a.Wait(host.Press(odds.Message, "Remove")).Message, "Remove it"))
	a.Says(list, "has 1 problem,")
	if posts := a.Channel.Posts(); len(posts) > 0 {
		t.Errorf("the queue is not silent: %q", posts[0].Text())
	}

	// The date arrives while its buttons are still on the screen.
	a.pass(8 * 24 * time.Hour)
	a.Says(a.Wait(a.Member.Run("daily")), "Keys")
	a.Says(a.fillIn(host, keys.Message, "Edit", standin.Opt("answer", "harp")), "can only be corrected")
}

func TestAProposalIsDecidedInTheStaffChannel(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	staff, staffPost := a.staffRoom()
	ada, host := a.Join("Ada"), staff.As(a.Moderator.User)
	a.Says(a.Wait(ada.Submit(a.Wait(ada.Run("propose")).Form, riddle("Keys", "xylophone")...)), "with the hosts")
	a.Wait(ada.Run("propose", riddle("Wet", "towel")...))
	post := staffPost(1)
	a.Says(post, "Ada", "What is it?")
	for _, button := range post.Buttons() {
		a.Refuses(staff.As(a.Member.User).Press(post, button), "Manage Server")
	}
	edited := a.fillIn(host, post, "Edit", standin.Opt("title", "Bars"))
	for _, answer := range []standin.Answer{edited, a.Wait(host.Press(post, "Review"))} {
		if a.Says(answer, "xylophone"); !answer.Private() {
			t.Error("the answer is public")
		}
	}
	a.Until("the new title", func() bool { return strings.Contains(staffPost(1).Text(), "Bars") })
	if all, err := json.Marshal(staff.Posts()); err != nil || bytes.Contains(all, []byte("xylo")) {
		t.Errorf("the staff channel has %s, %v", all, err)
	}
	a.Says(a.Wait(host.Press(post, "Approve")), "approved", "Fri 1 Jan 2027 · Bars · by Ada")
	a.Refuses(host.Press(post, "Decline"), "has been approved")
	a.Says(a.Wait(a.Moderator.Press(a.openQueued("Proposed · Wet · by Ada").Message, "Decline")), "declined")
	a.Until("both decisions", func() bool { return len(staffPost(1).Embeds)+len(staffPost(2).Embeds) == 0 })

	a.hides(a.Wait(a.Member.Run("daily")), "proposal")
	a.Says(a.Wait(ada.Run("daily")), "approved your proposal **Bars**", "declined your proposal **Wet**", "By Ada")
	a.hides(a.Wait(ada.Run("daily")), "proposal")
}

func TestAProposalWhoseDateHasPassedJoinsTheEndOfTheQueue(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	staff, staffPost := a.staffRoom()
	a.Wait(a.Member.Run("propose", riddle("Wet", "towel", standin.Opt("date", "saturday"))...))
	a.Says(staffPost(1), "ask for Sat 2 Jan")
	a.pass(48 * time.Hour)
	a.Wait(a.Moderator.Run("host problem", riddle("Keys", "piano")...))
	a.Says(a.Wait(staff.As(a.Moderator.User).Press(staffPost(1), "Approve")), "3 Jan 2027 · Keys", "4 Jan 2027 · Wet")
}

func TestProposalsAreLimitedExportedAndForgotten(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	_, staffPost := a.staffRoom()
	ada, host := a.Join("Ada"), a.Moderator
	for i := range 5 {
		a.Says(a.Wait(ada.Run("propose", riddle(fmt.Sprint("Riddle ", i), "piano")...)), "with the hosts")
	}
	a.Refuses(ada.Run("propose", riddle("Sixth", "piano")...), "5 of your proposals")
	a.Wait(host.Press(a.openQueued("Proposed · Riddle 0 · by Ada").Message, "Approve"))
	a.Wait(host.Run("host queue", standin.Opt("proposals", false)))
	a.Refuses(ada.Run("propose", riddle("Sixth", "piano")...), "turned proposals off")
	a.Refuses(ada.Run("propose"), "turned proposals off") // and opens no form

	exported := func(seat standin.Seat) []byte {
		return a.file(a.Wait(seat.Run("me export")).Message, "gridbot-data.json")
	}
	if data := exported(ada); bytes.Count(data, []byte(`"piano"`)) != 5 {
		t.Errorf("the author's export is %s", data)
	}
	if data := exported(host); !bytes.Contains(data, []byte("unranked_on")) || bytes.Contains(data, []byte("Riddle")) {
		t.Errorf("the approver's export is %s", data)
	}
	staffPost(5)
	warning := a.Wait(ada.Run("me forget"))
	a.Says(warning, "approved ones lose your name", "the hash stays")
	a.Wait(ada.Press(warning.Message, "Forget me"))
	list := a.Wait(host.Run("host queue"))
	a.Says(list, "Riddle 0")
	a.hides(list, "Ada", "Riddle 1")
	a.Until("the withdrawal", func() bool { return strings.Contains(staffPost(5).Text(), "withdrawn") })
}
