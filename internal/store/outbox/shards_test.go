package outbox_test

import (
	"fmt"
	"testing"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store/storetest"
	"github.com/gridbot/gridbot/internal/testenv"
)

// The real binary is killed after its post has arrived, and before it knows so.
func TestAnotherShardFinishesThePostsOfAKilledOne(t *testing.T) {
	binary := testenv.Build(t, ".")
	storetest.EachURL(t, func(t *testing.T, url string) {
		t.Parallel()
		r := bottest.New(t, bottest.Options{DatabaseURL: url, Faulty: true})
		launch := func(shard int) *bottest.Process {
			return r.Launch(binary, fmt.Sprint("SHARD_ID=", shard), "SHARD_COUNT=2").Ready()
		}
		doomed := launch(r.Guild.Shard(2))
		r.Discord.Fail(standin.CreateMessage, 1, standin.Fault{Stall: true, AfterEffect: true})
		r.Wait(r.Moderator.Run("host daily", standin.Opt("time", "00:00"), standin.Opt("timezone", "UTC")))
		r.Until("the daily puzzle arrives", func() bool { return len(r.Channel.Posts()) > 0 })
		preview := r.Wait(r.Moderator.Run("host create", standin.Opt("preset", "sprint"), standin.Opt("puzzles", "rotate")))
		r.Wait(r.Moderator.Press(preview.Message, "Publish"))

		launch(1 - r.Guild.Shard(2))
		if err := doomed.Kill(); err != nil {
			t.Fatal(err)
		}
		r.Until("the contest is announced", func() bool { return len(r.Channel.Posts()) > 1 })
		posts := r.Channel.Posts()
		r.Says(posts[0], "Daily puzzle")
		r.Says(posts[1], "has started") // a doubled daily would have come first
	})
}
