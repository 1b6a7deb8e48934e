package bot

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/gridbot/gridbot/bot/internal/discord"
)

func TestOtherRequestsDoNotKeepARefusedInputAlive(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		kept, other := newInputs(), new(discord.Interaction)
		other.User.ID = "1"
		kept.refused.Put("1", input{requestID: "2"}, 1)
		for range 2 {
			time.Sleep(10 * time.Minute)
			kept.resume(other, time.Now())
		}
		if _, ok := kept.refused.Get("1"); ok {
			t.Error("the input is still there after 20 minutes")
		}
	})
}
