package commands_test

import (
	"log/slog"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/gridbot/gridbot/commands"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/club/seasons"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// BenchmarkSeason times the whole handler of /leaderboard, with its PNG, for a season of 365 contests
// that each of 10,000 members has played. The first is counted from its events, and the rest are drawn by lot.
func BenchmarkSeason(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { benchmarkSeason(b, storetest.SQLite(b)) })
	b.Run("postgres", func(b *testing.B) { benchmarkSeason(b, storetest.Postgres(b)) })
}

func benchmarkSeason(b *testing.B, url string) {
	const members, contests = 10_000, 365
	s, now, random := storetest.Open(b, url), time.Now(), rand.New(rand.NewPCG(1, 2))
	terms := history.Terms{Server: "1", Preset: contest.Sprint, Puzzles: []string{"rotate"}, Level: "easy", Start: now, End: now.Add(time.Hour)}
	var season store.Season
	storetest.Update(b, s, func(tx *store.Tx) (err error) {
		season, _ = seasons.Open(tx, terms.Server, "Year")
		terms, _ = tx.AddContest(terms.Publish(now))
		return tx.SetSeason(terms, season)
	})
	crowd(b, s, terms, members, members)
	count, _ := seasons.Service{}.Count(b.Context(), referee.Change{After: storetest.Load(b, s, terms), Event: history.Event{Kind: history.Results}})
	began := time.Now()
	storetest.Update(b, s, count)
	counting := time.Since(began)
	for range contests - 1 {
		places := make([]byte, members)
		for i := range places {
			places[i] = byte(1 + random.IntN(255))
		}
		storetest.Update(b, s, func(tx *store.Tx) error { return tx.SavePlaces(season, terms.Publish(now), places, true) })
	}

	app := commands.New(commands.Env{Store: s, Now: time.Now, Log: slog.New(slog.DiscardHandler)})
	show := app.Commands[slices.IndexFunc(app.Commands, func(c chat.Command) bool { return c.Name == "leaderboard" })].Run
	var times []time.Duration
	for b.Loop() {
		began := time.Now()
		reply, err := show(b.Context(), &chat.Request{User: chat.User{ID: "7"}, GuildID: terms.Server})
		if err != nil || len(reply.Files) != 1 || reply.Card.Footer != "Page 1 of 667 · 10,000 players" {
			b.Fatal(reply.Card, err)
		}
		times = append(times, time.Since(began))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "worst-ms")
	b.ReportMetric(counting.Seconds()*1000, "counting-ms")
}
