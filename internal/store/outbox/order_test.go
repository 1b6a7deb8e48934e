package outbox

import (
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func enqueueDailies(t testing.TB, c Sender, servers int, reply chat.Reply) {
	t.Helper()
	for batch := range slices.Chunk(numbers(servers), 100) {
		storetest.Write(t, c.Store, func(tx *store.Tx) {
			for _, id := range batch {
				Enqueue(tx, c.Now(), chat.Post{Server: id, Channel: id, Reply: reply, Routine: true})
			}
		})
	}
}

func TestContestPostsGoFirstAndChannelsKeepTheirOrder(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		enqueueDailies(t, w.sender, 3, chat.Reply{Text: "daily"})
		w.pass(time.Second)
		w.enqueue("2", "start")
		w.enqueue("9", "start", "end")
		w.flushAfter(0)
		var got []string
		for _, m := range w.messages {
			got = append(got, m.Channel+" "+m.Reply.Text)
		}
		if want := []string{"2 daily", "2 start", "9 start", "9 end", "0 daily", "1 daily"}; !slices.Equal(got, want) {
			t.Errorf("posted %q, want %q", got, want)
		}
	})
}

// BenchmarkOutbox claims, sends and deletes a post, while a daily with its picture is due in each of many servers.
// Use -benchtime 300x.
func BenchmarkOutbox(b *testing.B) {
	daily := chat.Reply{Files: []chat.File{{Name: "daily.png", Data: make([]byte, 8<<10)}}}
	for _, database := range []struct {
		name string
		url  func(testing.TB) string
	}{{"sqlite", storetest.SQLite}, {"postgres", storetest.Postgres}} {
		for _, servers := range []int{1000, 10_000} {
			b.Run(fmt.Sprintf("%s/servers=%d", database.name, servers), func(b *testing.B) {
				d, s := newDiscord(), storetest.Open(b, database.url(b))
				c := Sender{Store: s, Now: d.clock, Log: slog.New(slog.DiscardHandler)}
				enqueueDailies(b, c, servers, daily)
				for b.Loop() {
					claimed, err := c.claim(b.Context(), "")
					if err == nil {
						err = c.deliver(b.Context(), d, claimed)
					}
					if err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
