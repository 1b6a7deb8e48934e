package commands_test

import (
	"testing"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

func TestAQuestionStoresNoCopyOfTheHostsFiles(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	staff, _ := a.staffRoom()
	a.draft("create", standin.Opt("preset", "custom"))
	a.publish(a.draft("add", riddle("Keys", "piano", standin.Attach("file", "keys.txt", []byte("88")))...))
	a.Wait(a.Member.Run("contest ask", standin.Opt("task", 1), standin.Opt("question", "Is it loud?")))
	a.Until("the question", func() bool { return len(staff.Posts()) > 0 })
	if files := staff.Posts()[0].Attachments; len(files) > 0 {
		t.Errorf("the post has %d files", len(files))
	}
	a.file(a.Wait(a.Moderator.Run("host questions")).Message, "keys.txt")
}
