package commands_test

import (
	"flag"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/commands/internal/solo"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

var postingServers = flag.Int("servers", 100, "how many servers BenchmarkDailyPost has")

// BenchmarkDailyPost makes a day's posts of many servers: of generated puzzles, or from queues of a month's problems.
// Use -benchtime 21x, for most of the rota.
func BenchmarkDailyPost(b *testing.B) {
	b.Run("generated", func(b *testing.B) { benchmarkDailyPost(b, 0) })
	b.Run("queued", func(b *testing.B) { benchmarkDailyPost(b, 31) })
}

func benchmarkDailyPost(b *testing.B, queued int) {
	now := time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC)
	service := daily.Service{
		Store: storetest.Open(b, storetest.SQLite(b)), Now: func() time.Time { return now },
		Log: slog.New(slog.DiscardHandler), Template: solo.DailyTemplate(),
	}
	for server := range *postingServers {
		id := fmt.Sprint(server)
		storetest.Update(b, service.Store, func(tx *store.Tx) (err error) {
			for n := 0; err == nil && n < queued; n++ {
				p := queuedRiddle(id, n)
				p.Statement, p.Solution = strings.Repeat("A question. ", 40), strings.Repeat("A reason. ", 80)
				tx.SaveDailyProblem(&p)
			}
			return err
		})
		if _, err := service.StartPosts(b.Context(), daily.Choice{Server: id, Channel: id}); err != nil {
			b.Fatal(err)
		}
	}
	for b.Loop() {
		now = now.AddDate(0, 0, 1)
		if err := service.PostDue(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N**postingServers), "ms/post")
	for _, schedule := range storetest.Read(b, service.Store, (*store.Tx).DailyPosts) {
		today, err := service.Puzzle(b.Context(), schedule.Server, daily.On(now, time.UTC))
		if err != nil || schedule.Posted != today.Day.String() || today.IsProblem() != (b.N < queued) {
			b.Fatalf("got %+v and %+v, %v", schedule, today, err)
		}
	}
}
