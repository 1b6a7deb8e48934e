package commands_test

import (
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/commands"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/contesttest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// crowd stores answers from the first half of a contest, by players with the longest names.
// Their verdicts are drawn by lot: two in five are right.
func crowd(t testing.TB, s *store.Store, terms history.Terms, players, answers int) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	var c contest.Contest
	add := func(tx *store.Tx, i int) error {
		member := terms.Member(fmt.Sprint(i%players), fmt.Sprintf("%s%06d", strings.Repeat("W", 26), i%players))
		content := history.Content{Text: fmt.Sprintf("%064d", i)}
		e := history.Event{
			Kind: history.Answered, At: terms.Start.Add(terms.End.Sub(terms.Start) / time.Duration(2*answers) * time.Duration(i)),
			By: member.Player, Task: 1 + random.IntN(len(terms.Puzzles)), Right: random.IntN(5) < 2,
		}.WithHashes(content)
		return storetest.AddEvent(tx, &c, store.Addition{Event: e, Content: content, Interaction: fmt.Sprint("crowd", i), Members: []history.Member{member}})
	}
	const batch = 250 // PostgreSQL slows down when one transaction updates a row very often
	for first := 0; first < answers; first += batch {
		storetest.Update(t, s, func(tx *store.Tx) (err error) {
			if c.Secret == "" {
				c, err = contest.New(terms)
			}
			err = errors.Join(err, tx.Events(terms, c.Seq, func(e history.Event) { c = c.With(e) }))
			for i := first; err == nil && i < min(first+batch, answers); i++ {
				err = add(tx, i)
			}
			return err
		})
	}
}

// BenchmarkContest times whole handlers, with judging, the durable commit and the chart's
// PNG, in a sprint of 10,000 players and 100,000 submissions on all six puzzles.
func BenchmarkContest(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { benchmarkContest(b, storetest.SQLite(b)) })
	b.Run("postgres", func(b *testing.B) { benchmarkContest(b, storetest.Postgres(b)) })
}

func benchmarkContest(b *testing.B, url string) {
	s, start := storetest.Open(b, url), time.Now()
	now := start.Add(40 * time.Minute)
	puzzles, _ := contest.ChoosePuzzles("all", contest.Sprint, "hard")
	terms := history.Terms{Server: "1", Channel: "2", Title: "Benchmark", Preset: contest.Sprint, Puzzles: puzzles, Level: "hard"}
	terms.Start, terms.End = start, start.Add(time.Hour)
	storetest.Update(b, s, func(tx *store.Tx) (err error) {
		terms, err = tx.AddContest(terms.Publish(start))
		return err
	})
	crowd(b, s, terms, 10_000, 100_000)

	boot := func() map[string]chat.Handler {
		handlers := map[string]chat.Handler{}
		app := commands.New(commands.Env{Store: s, Now: func() time.Time { return now }, Log: slog.New(slog.DiscardHandler)})
		for path, command := range chat.Leaves(app.Commands) {
			handlers[path] = command.Run
		}
		return handlers
	}
	handlers, asked := boot(), 0
	ask := func(b *testing.B, command, user string, values map[string]string) (chat.Reply, time.Duration) {
		asked++
		began := time.Now()
		reply, err := handlers[command](b.Context(), &chat.Request{
			ID: fmt.Sprint(asked), Time: now, User: chat.User{ID: user, Name: user}, GuildID: terms.Server, ChannelID: terms.Channel, Values: values,
		})
		if err != nil {
			b.Fatal(err)
		}
		return reply, time.Since(began)
	}
	measure := func(name string, once func(b *testing.B) time.Duration) {
		b.Run(name, func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				times = append(times, once(b))
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op") // which would count finding the answers
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
		})
	}
	page := func(b *testing.B) time.Duration {
		reply, took := ask(b, "contest board", "7", map[string]string{"page": fmt.Sprint(1 + asked%600)})
		if len(reply.Files) != 1 {
			b.Fatal("the page has no chart")
		}
		return took
	}
	measure("load-after-restart", func(b *testing.B) time.Duration {
		handlers = boot()
		return page(b)
	})
	measure("page", page)
	measure("submit", func(b *testing.B) time.Duration {
		user, number := fmt.Sprint("new", asked), 1+asked%len(puzzles)
		reply, took := ask(b, "submit", user, map[string]string{"task": fmt.Sprint(number), "answer": contesttest.Right(b, terms, user, number)})
		if !strings.HasPrefix(reply.Text, "Accepted") {
			b.Fatal(reply.Text)
		}
		return took
	})
}
