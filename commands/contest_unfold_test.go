package commands_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/when"
)

func opens(typed string) standin.Arg { return standin.Opt("opens", typed) }

// january is a time in the arena's first month, as a post shows it.
func january(day, hour int) string {
	return chat.When(time.Date(2027, 1, day, hour, 0, 0, 0, time.UTC))
}

// calendar publishes a contest with a riddle for each of three days.
func (a *arena) calendar(options ...standin.Arg) {
	a.t.Helper()
	a.draft("create", append(options, standin.Opt("preset", "custom"))...)
	a.draft("add", riddle("Keys", "piano")...)
	a.draft("add", riddle("Wet", "towel")...)
	preview := a.draft("add", riddle("Zebra", "stripes")...)
	a.publish(a.Wait(a.Moderator.Press(preview.Message, "One task a day")))
}

func TestACalendarPostsEachTaskOnceAndTimesItFromThen(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	ada, bo := a.Join("Ada"), a.Join("Bo")
	a.calendar()
	a.Says(a.post("has started"), january(1, 12)+" to "+january(4, 12), "2. Opens "+january(2, 12))
	a.Says(a.fill(ada, a.post("Task 1 of"), "Answer", standin.Opt("answer", "piano")), "Accepted", "**0:00**")
	a.post("First solve of task 1")

	a.pass(when.Day - time.Second)
	a.Refuses(submitFile(ada, 2, "towel"), "2 opens in 1 second")
	a.pass(time.Second + 5*time.Minute)
	a.Says(a.post("Task 2 of"), "Task 2 · Wet")
	a.Says(a.Wait(submitFile(bo, 2, "towel")), "task 2 at **5:00**")
	a.Says(a.post("First solve of task 2"), "at 5:00")
	a.quiet()
	a.Says(a.post("has started"), "2. **Wet**", "3. Opens")
	a.Says(a.Wait(ada.Run("contest board")), " 1 2 pts")

	a.Restart()
	a.Stop()
	a.pass(3 * when.Day)
	a.Start()
	a.posted("has started", "Task 1 of", "First solve", "Task 2 of", "First solve", "Task 3 of", "is over")
	results := a.post("is over")
	a.Says(results, "**Ada** wins", "5:00")
	a.verified(results, a.Wait(a.Moderator.Run("host export")).Messages...)
}

func TestATaskShowsNowhereBeforeItOpens(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	host, ada := a.Moderator, a.Join("Ada")
	a.draft("create", standin.Opt("preset", "custom"), standin.Opt("teams", 2), standin.Opt("start", "in 1h"),
		standin.Opt("duration", "3d"))
	a.draft("add", riddle("Keys", "piano")...)
	a.draft("add", riddle("Zebra", "zebra", opens("1d"), standin.Opt("hint", "zebra"), standin.Opt("points", 777),
		standin.Attach("file", "zebra.txt", []byte("zebra")))...)
	a.publish(a.draft("add", standin.Opt("puzzle", "rotate"), opens("2d")))

	announcement := a.post("starts")
	var seen []any
	see := func(interaction *standin.Interaction) {
		answer := a.Wait(interaction)
		seen = append(seen, answer.Text(), answer.Components, answer.Form)
		for _, file := range answer.Attachments {
			seen = append(seen, file.Filename, string(file.Data))
		}
	}
	lookEverywhere := func() {
		for _, command := range []string{"contest task", "contest board", "team list", "submit", "me export"} {
			see(ada.Run(command))
		}
		see(ada.Press(announcement, "Ask"))
		for number := 2; number <= 3; number++ {
			task := standin.Opt("task", number)
			see(ada.Run("contest task", task))
			see(ada.Run("submit", task))
			see(submitFile(ada, number, "x"))
			see(ada.Run("contest ask", task, standin.Opt("question", "What is it?")))
		}
		see(host.Run("host export"))
		see(host.Run("host questions"))
		a.quiet()
		for _, post := range a.Channel.Posts() {
			seen = append(seen, post.Text(), post.Components)
		}
	}
	a.hides(announcement, "Keys")
	lookEverywhere()
	a.pass(2 * time.Hour)
	a.post("Task 1 of")
	see(submitFile(ada, 1, "piano"))
	see(host.Run("host extend", standin.Opt("duration", "1d")))
	see(host.Run("host copy"))
	lookEverywhere()
	see(host.Run("host cancel"))
	a.pass(9 * when.Day)
	lookEverywhere()

	all, err := json.Marshal(seen)
	if err != nil || !bytes.Contains(all, []byte("Task 1 · Keys")) {
		t.Fatalf("the search does not reach the open task: %v", err)
	}
	for _, word := range []string{"zebra", "rotate", "777 points", "its hint", "honour", "task 2 of"} {
		if before, _, shows := bytes.Cut(bytes.ToLower(all), []byte(word)); shows {
			t.Errorf("%q shows after %s", word, before[max(0, len(before)-200):])
		}
	}
}

func TestEndingACalendarShowsItsTasksAndACopyHidesThemAgain(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.calendar()
	a.post("Task 1 of")
	a.pass(time.Hour)
	a.Wait(a.Moderator.Run("host end"))
	a.Says(a.post("is over"), "3. Zebra: unsolved")
	a.Says(a.open(a.Member, 3), "Zebra", "unranked")
	a.pass(5 * when.Day)
	a.verified(a.post("is over"), a.Wait(a.Moderator.Run("host export")).Messages...)
	a.posted("has started", "Task 1 of", "ended early", "is over")

	a.publish(a.draft("copy"))
	a.Refuses(a.Member.Run("contest task", standin.Opt("task", 3), standin.Opt("contest", "2")), "opens in 2 days")
}

func TestOpeningsFollowADraftsStartAndTheServersClock(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	host := a.Moderator
	a.draft("create", standin.Opt("preset", "custom"))
	a.Refuses(host.Run("host add", riddle("Keys", "piano", opens("2027-01-03 09:00"))...), "which time zone")
	a.Refuses(host.Run("host add", riddle("Keys", "piano", opens("soon"))...), "opens", "soon", "such as 2d")
	a.Wait(host.Run("host setup", standin.Opt("timezone", "Berlin")))
	a.Says(a.draft("add", riddle("Keys", "piano", opens("2027-01-03 09:00"))...), "would not open before the end")
	a.draft("add", riddle("Wet", "towel", opens("2d"))...)
	a.Says(a.draft("draft", standin.Opt("start", "in 3h"), standin.Opt("duration", "7d")),
		"1 point · "+january(3, 8), "1 point · "+january(3, 15))

	preview := a.draft("draft", standin.Opt("start", "2027-03-27 09:00")) // the day before the clocks go forward
	a.Says(preview, "1 would open before the start", chat.When(time.Date(2027, 3, 29, 7, 0, 0, 0, time.UTC)))
	preview = a.fill(host, preview.Message, "Opening and solution", opens("12h"))
	a.Says(preview, chat.When(time.Date(2027, 3, 27, 20, 0, 0, 0, time.UTC)))
	a.Says(a.Wait(host.Press(preview.Message, "One task a day")),
		chat.When(time.Date(2027, 3, 28, 7, 0, 0, 0, time.UTC)), "(7 days)")
}

func TestTasksThatOpenTogetherPingOnceAlsoInTheFreezeAndInASeries(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	role := a.Guild.AddRole("Players")
	a.Wait(a.Moderator.Run("host setup", standin.Opt("ping", role.ID)))
	a.draft("create", standin.Opt("preset", "sprint"), standin.Opt("puzzles", "rotate,rotate"),
		standin.Opt("repeat", "daily"))
	for range 2 {
		a.draft("add", standin.Opt("puzzle", "classify"), opens("50m"))
	}
	a.publish(a.draft("add", standin.Opt("puzzle", "classify"), opens("55m")))
	a.Says(a.post("has started"), role.ID)
	a.Wait(a.Moderator.Run("host void", standin.Opt("task", 5)))
	a.post("is void")
	a.pass(time.Hour - time.Second)
	a.post("Task 4 of")
	a.Says(a.Wait(a.Member.Run("contest task")), "5. Does not open")
	a.quiet()
	var posts []string
	for _, post := range a.Channel.Posts() {
		for _, phrase := range []string{"frozen", "is open"} {
			if strings.Contains(post.Content, phrase) {
				posts = append(posts, fmt.Sprint(phrase, " ", strings.Contains(post.Content, role.ID)))
			}
		}
	}
	if want := []string{"frozen false", "is open false", "is open true"}; !slices.Equal(posts, want) {
		t.Errorf("the posts and their pings are %q, want %q", posts, want)
	}
	a.pass(time.Minute)
	a.Says(a.post("starts"), "3. Opens "+chat.When(time.Date(2027, 1, 2, 12, 50, 0, 0, time.UTC)))
}

func TestASingleRiddleStartsWithItselfAndEndsWithItsSolution(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.draft("create", standin.Opt("preset", "custom"))
	a.Refuses(a.Moderator.Run("host add", standin.Opt("puzzle", "rotate"), standin.Opt("source", "A book")), "its own texts")
	a.publish(a.draft("add", title("Keys"), standin.Opt("statement", "What has 88 keys?"), standin.Opt("answer", "piano"),
		standin.Attach("file", "notes.txt", []byte("A to G")),
		standin.Opt("solution", "Count **52** and 36."), standin.Opt("source", "An old book")))
	a.Wait(a.Moderator.Run("host extend", standin.Opt("duration", "1h")))
	a.quiet()
	start := a.post("has started")
	a.Says(start, "What has 88 keys?", january(1, 14))
	if len(start.Attachments) != 1 {
		t.Errorf("after an edit the start has %d files, want 1", len(start.Attachments))
	}
	a.hides(start, "Count", "old book")
	a.hides(a.open(a.Member, 1), "Count", "old book")
	a.Says(a.fill(a.Member, start, "Answer", standin.Opt("answer", "piano")), "Accepted")

	a.pass(3 * time.Hour)
	a.verified(a.post("is over"), a.Wait(a.Moderator.Run("host export")).Messages...)
	a.Says(a.Wait(a.Member.Press(a.open(a.Member, 1).Message, "Solution")),
		"piano", "Count **52** and 36.", "Source: An old book")
}
