package commands_test

import (
	"bytes"
	"image"
	"image/jpeg"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func (a *arena) storedBytes() int {
	return int(storetest.Read(a.t, a.store, func(tx *store.Tx) int64 { return tx.ServerBytes(a.Guild.ID) }))
}

func TestADraftIsCountedAsItIsStoredAndKeepsItsLargePartsApart(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	host, long := a.Moderator, strings.Repeat("<", 200<<10)
	a.draft("create", standin.Opt("preset", "sprint"), standin.Opt("puzzles", "rotate"))
	if a.storedBytes() == 0 {
		t.Error("a draft of generated tasks counts as nothing")
	}
	add := func(title string) standin.Answer {
		return a.draft("add", standin.Opt("title", title), standin.Opt("statement", "Copy it"),
			standin.Attach("answers", "out.txt", []byte(long)), standin.Attach("file", "in.txt", []byte(title+long)))
	}
	a.Wait(host.Press(add("Spare").Message, "Remove"))
	preview := a.Wait(host.Press(add("Angles").Message, "Move up"))
	preview = a.fill(host, preview.Message, "Edit", standin.Opt("title", "Arrows"), standin.Opt("statement", "Copy it"))
	a.Says(preview, "Task 1 accepts the long answer in your file")
	isTwoFiles := func() {
		t.Helper()
		if extra := a.storedBytes() - 2*len(long); extra < 0 || extra > len(long)/2 {
			t.Errorf("the server stores %d bytes for two files of %d", a.storedBytes(), len(long))
		}
	}
	isTwoFiles()
	drafts := storetest.Get(t, a.store, func(tx *store.Tx) (int, error) {
		listed := tx.Drafts(a.Guild.ID, host.User.ID, time.Unix(1, 0))
		d, err := tx.Draft(a.Guild.ID, host.User.ID, listed[0].ID, time.Unix(1, 0))
		return len(store.EncodeProblems(d.Problems)), err
	})
	if drafts > 1<<10 {
		t.Errorf("a button reads %d bytes", drafts)
	}
	a.file(a.Wait(host.Press(preview.Message, "Try task 1")).Message, "in.txt")
	a.Restart()
	a.publish(preview)
	isTwoFiles()
	if got := a.file(a.open(a.Member, 1).Message, "in.txt"); string(got) != "Angles"+long {
		t.Errorf("the task's file begins %.20q", got)
	}
	a.begins(submitFile(a.Member, 1, long), "Accepted")
}

func TestEveryPreviewSaysHowItReadAnUnclearStart(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("sprint", "rotate")
	a.pass(2 * time.Hour)
	a.post("is over")
	for _, command := range []string{"host copy", "host draft", "host cup"} {
		a.Says(a.Wait(a.Moderator.Run(command, standin.Opt("start", "20h"))), "in 20 hours")
	}
}

func TestADraftIsFoundByItsTitleIfNoOtherHasThat(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	for _, title := range []string{"Our  Advent", "Riddles", "Riddles"} {
		a.draft("create", standin.Opt("preset", "custom"), standin.Opt("title", title))
		a.pass(time.Hour)
	}
	want := []string{"Riddles · changed 1 hour", "Riddles · changed 2 hours", "Our Advent"}
	if got := a.suggested(a.Moderator, "host draft", "draft"); !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("suggested %q, want %q", got, want)
	}
	a.Says(a.draft("draft", standin.Opt("draft", "our  advent")), "**Our Advent**")
	a.Refuses(a.Moderator.Run("host draft", standin.Opt("draft", "Our Avdent")), "no such draft")
	a.Refuses(a.Moderator.Run("host draft", standin.Opt("draft", "Riddles")), "Several of your drafts")
}

func TestATaskIsAddedToTheDraftThatWasLastOpened(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	for _, title := range []string{"Advent", "Riddles"} {
		a.draft("create", standin.Opt("preset", "custom"), standin.Opt("title", title))
	}
	a.draft("draft", standin.Opt("draft", "Advent"))
	a.Says(a.draft("add", riddle("Keys", "piano")...), "**Advent**")
}

func TestAHostHasAtMost25Drafts(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	custom := standin.Opt("preset", "custom")
	var preview standin.Answer
	for range 25 {
		preview = a.draft("create", custom)
	}
	a.Refuses(a.Moderator.Run("host create", custom), "25 drafts")
	a.Wait(a.Moderator.Press(a.Wait(a.Moderator.Press(preview.Message, "Discard")).Message, "Discard it"))
	a.draft("create", custom)
}

func TestAHostsPhotoReachesPlayersWithoutItsMetadata(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 64, 64)), nil); err != nil {
		t.Fatal(err)
	}
	caption := []byte("\xFF\xFE\x00\x0AHelsinki")
	large := slices.Concat(photo.Bytes()[:2], caption, photo.Bytes()[2:], make([]byte, 9<<20))
	a.draft("create", standin.Opt("preset", "custom"))
	a.publish(a.draft("add", riddle("Where?", "Helsinki", standin.Attach("picture", "Helsinki.jpg", large))...))
	shown := a.file(a.Wait(a.Member.Run("contest task", standin.Opt("task", 1))).Message, "picture.jpeg")
	if _, err := jpeg.Decode(bytes.NewReader(shown)); err != nil || bytes.Contains(shown, []byte("Helsinki")) {
		t.Errorf("the photo is broken, or has its caption: %v", err)
	}
}
