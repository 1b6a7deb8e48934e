package commands_test

import (
	"database/sql"
	"flag"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/commands"
	"github.com/gridbot/gridbot/commands/internal/solo"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// BenchmarkDaily has a server in which 10,000 members have each solved every puzzle of a year.
func BenchmarkDaily(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { benchmarkDaily(b, "sqlite", storetest.SQLite(b)) })
	b.Run("postgres", func(b *testing.B) { benchmarkDaily(b, "pgx", storetest.Postgres(b)) })
}

// fillYear stores the results in bulk, since 3,650,000 solves would take hours.
func fillYear(b *testing.B, driver, url string, today daily.Day) {
	db, err := sql.Open(driver, url)
	if err != nil {
		b.Fatal(err)
	}
	defer db.Close()
	const numbers = `WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < %d) `
	_, err = db.Exec(fmt.Sprintf(numbers+`INSERT INTO daily_members
			SELECT '1', CAST(1487420994355200000 + n AS TEXT), 'Member ' || n, 365 + n * 7919 %% 1460, 365, n * 9973, '%s'
			FROM numbers;`+numbers+`INSERT INTO daily_results
			SELECT user_id, %d - n, '1', 1 + (points + n) %% 5, millis / 365 + n FROM daily_members CROSS JOIN numbers;
		ANALYZE`, 10_000, today.Month(), 365, today+1))
	if err != nil {
		b.Fatal(err)
	}
}

func benchmarkDaily(b *testing.B, driver, url string) {
	now := time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC)
	env := commands.Env{Store: storetest.Open(b, url), Now: func() time.Time { return now }, Log: slog.New(slog.DiscardHandler)}
	today := daily.On(now, time.UTC)
	fillYear(b, driver, url, today)
	service := daily.Service{Store: env.Store, Now: env.Now, Log: env.Log, Template: solo.DailyTemplate()}
	if _, err := service.StartPosts(b.Context(), daily.Choice{Server: "1", Channel: "2"}); err != nil {
		b.Fatal(err)
	}
	handlers := map[string]chat.Handler{}
	for path, command := range chat.Leaves(commands.New(env).Commands) {
		handlers[path] = command.Run
		for _, action := range command.Actions {
			handlers[action.Name] = action.Run
		}
	}
	ask := func(b *testing.B, handler, user, option, value string) chat.Reply {
		reply, err := handlers[handler](b.Context(), &chat.Request{
			ID: user, Time: now, User: chat.User{ID: user, Name: user}, GuildID: "1", Memory: noMemory{},
			Values: map[string]string{option: value},
		})
		if err != nil {
			b.Fatal(err)
		}
		return reply
	}
	b.Run("leaderboard", func(b *testing.B) {
		for b.Loop() {
			if card := ask(b, "leaderboard", "1487420994355205000", "of", "daily").Card; !strings.Contains(card.Footer, "10,000") {
				b.Fatalf("got %+v", card)
			}
		}
	})
	stored, _ := service.Puzzle(b.Context(), "1", today)
	asked, _ := stored.Task()
	solvers := 0
	b.Run("solve", func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
			solvers++
			ask(b, "daily", fmt.Sprint(solvers), "date", "today")
			b.StartTimer()
			if text := ask(b, "daily-answer", fmt.Sprint(solvers), "answer", asked.Solution).Text; !strings.Contains(text, "5 points") {
				b.Fatal(text)
			}
		}
	})
}

var postingServers = flag.Int("servers", 100, "how many servers BenchmarkDailyPost has")

// BenchmarkDailyPost makes a day's posts of many servers: of generated puzzles, or from queues of a month's problems.
// Use -benchtime 21x, for the whole rota.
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
				err = tx.SaveDailyProblem(&p)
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
	for _, schedule := range storetest.Get(b, service.Store, (*store.Tx).DailyPosts) {
		today, err := service.Puzzle(b.Context(), schedule.Server, daily.On(now, time.UTC))
		if err != nil || schedule.Posted != today.Day.String() || today.IsProblem() != (b.N < queued) {
			b.Fatalf("got %+v and %+v, %v", schedule, today, err)
		}
	}
}
