package commands_test

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/record"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/testenv"
	"github.com/gridbot/gridbot/render"
)

func (a *arena) publish(preview standin.Answer) {
	a.t.Helper()
	a.Says(a.Wait(a.Moderator.Press(preview.Message, "Publish")), "Published")
}

func (a *arena) draft(command string, args ...standin.Arg) standin.Answer {
	a.t.Helper()
	return a.begins(a.Moderator.Run("host "+command, args...), "A preview")
}

func riddle(title, answer string, more ...standin.Arg) []standin.Arg {
	return append(more,
		standin.Opt("title", title), standin.Opt("statement", "What is it?"), standin.Opt("answer", answer))
}

func TestWunderdogsContestTakesTheOfficialAnswers(t *testing.T) {
	t.Parallel()
	patterns := testenv.ReadShared(t, "data/wundernut/patterns.txt")
	expected := string(testenv.ReadShared(t, "data/wundernut/patterns.expected"))
	a := newArena(t, bottest.Options{})
	create := func(preset string, file []byte) *standin.Interaction {
		return a.Moderator.Run("host create", standin.Opt("preset", preset), standin.Opt("puzzles", "classify"),
			standin.Attach("file", "patterns.txt", file))
	}
	a.Refuses(create("codejam", []byte("##.#\n#?#\n")), "patterns.txt", "line 2")
	a.Refuses(create("golf", patterns), "only generated golf")

	a.publish(a.begins(create("codejam", patterns), "A preview"))
	card := a.Wait(a.Member.Run("contest task"))
	got := a.file(card.Message, "input.txt")
	if !slices.Equal(strings.Fields(string(got)), strings.Fields(string(patterns))) {
		t.Errorf("input.txt is %q", got)
	}
	a.begins(submitFile(a.Member, 1, strings.Replace(expected, "gliding", "other", 1)), "Rejected")
	a.begins(submitFile(a.Member, 1, expected), "Accepted")
	a.pass(time.Minute)
	a.Wait(a.Moderator.Run("host end"))
	a.verified(a.post("is over"), a.Wait(a.Moderator.Run("host export")).Messages...)

	a.publish(a.begins(create("wundernut", patterns), "A preview"))
	a.begins(submitFile(a.Member, 1, expected, standin.Attach("source", "main.go", []byte("package main"))), "Accepted")
}

func TestRiddleNight(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	host, ann, bob := a.Moderator, a.Join("Ann"), a.Join("Bob")
	a.Refuses(host.Run("host add", riddle("Keys", "piano")...), "no draft")
	a.Says(a.draft("create", standin.Opt("preset", "custom")), "no task yet")
	a.draft("add", riddle("Spare", "nothing")...)
	stale := a.draft("add", riddle("Keys", "piano | a grand piano", standin.Opt("hint", "Music"))...)
	a.draft("add", standin.Opt("puzzle", "rotate"), standin.Opt("kind", "golf"))
	a.Refuses(host.Press(stale.Message, "Remove"), "has changed")

	// A picture comes first, and its texts through Edit.
	preview := a.draft("add", standin.Attach("picture", "towel.png", render.AutomatonRule().PNG()))
	a.Says(preview, "Task 4 still needs")
	form := a.Wait(host.Press(preview.Message, "Edit")).Form
	a.Wait(host.Submit(form, riddle("Wet", "sponge", standin.Opt("points", "5"))...))
	a.Restart()
	a.pass(29 * 24 * time.Hour)
	preview = a.Wait(host.Press(a.draft("draft").Message, "Remove"))
	preview = a.Wait(host.Press(a.Wait(host.Pick(preview.Message, "3")).Message, "Move up"))
	a.Says(preview, "1. **Keys** · 1 point", "2. **Wet** · 5 points", "3. **Rotate**")
	tried := a.Wait(host.Press(preview.Message, "Try task 2"))
	a.file(tried.Message, "picture.png")
	form = a.Wait(host.Press(tried.Message, "Answer")).Form
	a.Says(a.Wait(host.Submit(form, standin.Opt("answer", "SPONGE"))), "would be accepted")
	a.publish(preview)
	a.post("has started")
	a.Refuses(host.Run("host copy"), "has ended")

	a.begins(submitFile(host, 1, "piano"), "Accepted")
	a.begins(submitFile(ann, 2, "A towel"), "Rejected")
	a.pass(time.Minute)
	card := a.Wait(bob.Run("contest task", standin.Opt("task", 1)))
	a.Says(a.Wait(bob.Press(card.Message, "Hint (adds 15 minutes)")), "Music")
	a.begins(submitFile(bob, 1, "\ufeff```\r\nA  GrandPiano\r\n```"), "Accepted")
	a.begins(submitFile(bob, 2, "sponge"), "Accepted")
	a.exports("1,Bob,2,6,6", "2,Ann,0,0,0", ","+host.User.Name+",1,1,1")

	a.Wait(host.Run("host mend", standin.Opt("task", 2), standin.Opt("answer", "towel | a towel")))
	a.post("has corrected")
	a.Restart()
	a.begins(submitFile(bob, 2, "sponge"), "Rejected")
	a.Says(a.Wait(bob.Run("contest board")), "16:00", "(host)")
	export := a.exports("1,Ann,1,5,5", "2,Bob,1,1,1", ","+host.User.Name+",1,1,1")
	public := []string{export.Text(), a.Log.String()}
	for _, post := range a.Channel.Posts() {
		public = append(public, post.Text())
	}
	for _, file := range a.Wait(host.Run("me export")).Attachments {
		public = append(public, string(file.Data))
	}
	for _, answer := range []string{"grand piano", "sponge", "towel"} {
		if strings.Contains(fmt.Sprint(public), answer) || len(recordParts(t, export.Messages...)) > 0 {
			t.Errorf("%q shows before the end", answer)
		}
	}

	a.pass(10 * time.Minute)
	a.Wait(host.Run("host end"))
	results := a.post("is over")
	export = a.Wait(host.Run("host export"))
	a.verified(results, export.Messages...)
	parts := recordParts(t, export.Messages...)
	parts[0].Problems[0].Answers += "|organ"
	report, err := record.Verify(t.Context(), parts, record.Posted{})
	if err != nil || !strings.Contains(fmt.Sprint(report.Changes), "answers were changed") {
		t.Errorf("a changed answer gives %q, %v", report.Changes, err)
	}
	a.Says(a.draft("copy"), "2. **Wet** · 5 points")
}

func TestTwentyFiveTasksWithFilesFitDiscordAndASplitRecord(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{UploadLimit: 100 << 10})
	a.draft("create", standin.Opt("preset", "custom"))
	form := a.Wait(a.Moderator.Run("host add", standin.Opt("points", 2))).Form
	preview := a.Wait(a.Moderator.Submit(form, riddle("@everyone `*_", "yes")...))
	form = a.Wait(a.Moderator.Press(preview.Message, "Add a puzzle")).Form
	a.Says(a.Wait(a.Moderator.Submit(form, standin.Opt("puzzle", "voronoi"))), "2 points", "2. **Voronoi**")
	noise := make([]byte, 10<<10)
	for range contest.MaxTasks - 2 {
		_, _ = rand.Read(noise) // never fails
		file := standin.Attach("file", "data.bin", slices.Clone(noise))
		preview = a.draft("add", riddle(strings.Repeat("*", contest.MaxProblemTitle), "yes", file)...)
	}
	a.Refuses(a.Moderator.Run("host add", riddle("More", "no")...), "up to 25 tasks")
	a.publish(preview)
	card := a.Wait(a.Member.Pick(a.post("has started"), "25"))
	if !bytes.Equal(a.file(card.Message, "data.bin"), noise) {
		t.Error("task 25 has another file")
	}
	a.begins(submitFile(a.Member, 25, "Yes"), "Accepted")
	a.pass(time.Minute)
	a.Wait(a.Moderator.Run("host end"))
	results, export := a.post("is over"), a.Wait(a.Moderator.Run("host export"))
	if parts := recordParts(t, export.Messages...); len(parts) < 2 {
		t.Errorf("the record has %d parts", len(parts))
	}
	a.verified(results, export.Messages...)
}

func TestAHostLearnsHowAFileWasRead(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.Says(a.draft("create", standin.Opt("preset", "codejam"), standin.Opt("puzzles", "voronoi"),
		standin.Attach("file", "points.csv", []byte("0,1\n2,3\n4,1"))), "the header that pandas writes")
	for puzzle, file := range map[string]string{
		"classify": "#.###", "connect": "A.A", "rotate": "1\n1 1\nR", "mastermind": "DADA", "solitaire": "4 3",
	} {
		titled := standin.Attach("file", "in.txt", []byte("Round one\n"+file))
		a.Says(a.draft("add", standin.Opt("puzzle", puzzle), titled), "skipped line 1 as a title")
	}
	a.Refuses(a.Moderator.Run("host add", standin.Attach("answers", "answers.txt", []byte("caf\xe9")),
		standin.Opt("title", "Drink"), standin.Opt("statement", "Where?")), "answers.txt", "not UTF-8")
}
