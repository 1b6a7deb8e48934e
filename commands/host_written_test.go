package commands_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

func TestAHostsAnswerShowsNowhereBeforeTheEnd(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	host, ada := a.Moderator, a.Join("Ada")
	staff, _ := a.staffRoom()
	a.draft("create", standin.Opt("preset", "custom"), standin.Opt("teams", 2))
	preview := a.draft("add", riddle("Keys", "xylophone", standin.Opt("hint", "Music"))...)
	a.publish(preview)
	card := a.open(ada, 1)
	seen := []any{preview.Components, card.Message, a.Wait(ada.Press(card.Message, "Answer")).Form}
	see := func(interaction *standin.Interaction) {
		answer := a.Wait(interaction)
		seen = append(seen, answer)
		for _, file := range answer.Attachments {
			seen = append(seen, string(file.Data))
		}
	}
	see(submitFile(ada, 1, "organ"))
	see(ada.Press(card.Message, "Hint (adds 15 minutes)"))
	see(ada.Run("contest ask", standin.Opt("question", "Is it loud?")))
	see(host.Run("host mend", standin.Opt("task", 1), standin.Opt("answer", "xylophone | xylorimba")))
	for _, command := range []string{"questions", "export", "copy", "draft"} {
		see(host.Run("host " + command))
	}
	for _, command := range []string{"contest board", "contest results", "contest list", "team list", "me export"} {
		see(host.Run(command))
		see(ada.Run(command))
	}
	see(ada.Suggest("submit", standin.Opt("contest", "")))
	a.post("has corrected")
	a.Until("the question", func() bool { return len(staff.Posts()) > 0 })
	all, err := json.Marshal(append(seen, a.Channel.Posts(), staff.Posts(), a.Log.String()))
	if err != nil || !bytes.Contains(all, []byte("contest-hint")) {
		t.Fatalf("the search does not reach the buttons' IDs: %v", err)
	}
	if before, _, shows := bytes.Cut(all, []byte("xylo")); shows {
		t.Errorf("the answer shows after %s", before[max(0, len(before)-200):])
	}
}

func TestWrittenTasksKeepTheirOwnWords(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.draft("create", standin.Opt("preset", "custom"))
	a.draft("add", riddle("*Keys*", "piano")...)
	a.hides(a.draft("add", riddle("Wet", "towel")...), "honour")
	preview := a.draft("add", standin.Opt("puzzle", "rotate"))
	a.Says(preview, "can solve some of these tasks")
	a.publish(preview)

	card := a.open(a.Member, 1)
	a.Says(card, `Task 1 · \*Keys\*`, "everyone has this task")
	a.fill(a.Member, card.Message, "Answer", standin.Opt("answer", "organ"))
	a.Says(a.fill(a.Member, a.open(a.Member, 2).Message, "Answer"), "does not count as a try", "the answer is empty")
	a.Says(a.fill(a.Member, card.Message, "Answer"), "Rejected")
}

func TestADraftTakesNewTimes(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	at := func(hour int) string { return chat.When(time.Date(2027, 1, 1, hour, 0, 0, 0, time.UTC)) }
	a.draft("create", standin.Opt("preset", "sprint"), standin.Opt("start", "in 1h"), standin.Opt("duration", "2h"))
	a.Says(a.draft("draft", standin.Opt("start", "in 3h")), at(15)+" to "+at(17))
	a.Refuses(a.Moderator.Run("host draft", standin.Opt("start", "whenever")), "whenever")
	a.Says(a.draft("draft", standin.Opt("duration", "5h")), at(15)+" to "+at(20))
}

func TestCorrectingAfterTheEndCorrectsTheResults(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	ada, bo := a.Join("Ada"), a.Join("Bo")
	a.draft("create", standin.Opt("preset", "custom"))
	a.draft("add", riddle("Wet", "sponge", standin.Opt("points", 5))...)
	a.publish(a.draft("add", riddle("Keys", "piano")...))
	a.begins(submitFile(ada, 1, "sponge"), "Accepted")
	a.begins(submitFile(bo, 1, "towel"), "Rejected")
	a.begins(submitFile(a.Moderator, 2, "piano"), "Accepted")
	a.pass(2 * time.Hour)
	a.Says(a.post("is over"), "**Ada** wins")
	a.quiet()
	a.Restart()

	a.host("sprint", "rotate") // which has nothing to mend
	a.Says(a.Wait(a.Moderator.Run("host mend", standin.Opt("task", 1), standin.Opt("answer", "towel"))), "Contest 1")
	corrected := a.post("have been corrected")
	a.Says(corrected, "**Bo** wins")
	chart := bottest.OnePicture(t, corrected, "leaders.png")
	if !strings.Contains(chart, "Points") || strings.Contains(chart, a.Moderator.User.Name) {
		t.Errorf("the chart is not of the ranked players' points: %s", chart)
	}
	first := standin.Opt("contest", "1")
	a.verified(corrected, a.Wait(a.Moderator.Run("host export", first)).Messages...)
	a.Says(a.Wait(ada.Run("me stats")), "won 0", "0 solved")
	late := a.begins(submitFile(ada, 1, "sponge", first), "Not yet")
	a.Says(a.Wait(ada.Press(late.Message, "Solution")), "towel")
	a.begins(submitFile(ada, 1, "Towel", first), "Right!")
}

func TestCorrectingBringsAnEntryBeforeTheJuryUntilItsMarksAreFinal(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	juror, source := a.seatJury(), standin.Attach("source", "main.go", []byte("package main"))
	mend := func() *standin.Interaction {
		return a.Moderator.Run("host mend", standin.Opt("task", 2), standin.Opt("answer", "42"))
	}
	a.draft("create", standin.Opt("preset", "wundernut"), standin.Opt("puzzles", "classify"))
	a.publish(a.draft("add", riddle("Sum", "41")...))
	a.Says(a.Wait(submitFile(a.Moderator, 2, "41", source)), "As a host who wrote a task, you play unranked")
	a.begins(submitFile(a.Member, 2, "42", source), "Rejected")
	a.pass(2 * time.Hour)
	a.post("the jury has")
	a.Wait(mend())
	entry := a.Wait(juror.Run("jury next"))
	a.Says(entry, "Left for you: 1")
	a.fill(juror, entry.Message, "Score", standin.Opt("elegance", "8"), standin.Opt("performance", "7"))
	a.Wait(juror.Run("jury finalize"))
	a.verified(a.post("played alone"), a.Wait(a.Moderator.Run("host export")).Messages...)
	a.Refuses(mend(), "marks are final")
}
