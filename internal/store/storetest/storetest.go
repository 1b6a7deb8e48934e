// Package storetest gives tests an empty database of each kind.
//
// PostgreSQL is the server at TEST_DATABASE_URL. Without that setting its
// tests are skipped, or fail under CI=true.
package storetest

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/testenv"
)

// Each runs test on an empty store of each kind.
func Each(t *testing.T, test func(*testing.T, *store.Store)) {
	t.Helper()
	EachURL(t, func(t *testing.T, url string) {
		Prepare(t, url)
		test(t, Open(t, url))
	})
}

// EachURL runs test on the address of an empty database of each kind.
func EachURL(t *testing.T, test func(t *testing.T, url string)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// Open opens a store until the test ends.
func Open(t testing.TB, url string) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// SQLite returns the path of a database that does not exist yet.
func SQLite(t testing.TB) string {
	return filepath.Join(t.TempDir(), "gridbot.db")
}

// Prepare spares a test the migrations. If url names a SQLite file that does not exist yet, it puts a copy of an
// empty, current database there.
func Prepare(t testing.TB, url string) {
	t.Helper()
	if _, err := os.Stat(url); !filepath.IsAbs(url) || !errors.Is(err, fs.ErrNotExist) {
		return
	}
	content, err := emptyDatabase()
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(url, content, 0o600); err != nil {
		t.Fatal(err)
	}
}

var emptyDatabase = sync.OnceValues(func() ([]byte, error) {
	folder, err := os.MkdirTemp("", "gridbot")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	path := filepath.Join(folder, "empty.db")
	s, err := store.Open(context.Background(), path)
	if err != nil {
		return nil, err
	}
	if err := s.Close(); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
})

// Postgres returns the URL of an empty schema that is dropped after the test.
func Postgres(t testing.TB) string {
	t.Helper()
	server := os.Getenv("TEST_DATABASE_URL")
	if server == "" {
		testenv.Missing(t, "PostgreSQL, at TEST_DATABASE_URL")
	}
	address, err := url.Parse(server)
	if err != nil {
		t.Fatal("TEST_DATABASE_URL is not a URL")
	}
	schema := "test_" + strings.ToLower(rand.Text())
	administer(t, server, "CREATE SCHEMA "+schema)
	t.Cleanup(func() { administer(t, server, "DROP SCHEMA "+schema+" CASCADE") })

	query := address.Query()
	query.Set("search_path", schema)
	address.RawQuery = query.Encode()
	return address.String()
}

func administer(t testing.TB, server, statement string) {
	t.Helper()
	ctx := context.Background() // the test's own ends before its clean-up
	conn, err := pgx.Connect(ctx, server)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close(ctx) }()
	if _, err := conn.Exec(ctx, statement); err != nil {
		t.Fatal(err)
	}
}

// Update runs a write that must succeed.
func Update(t testing.TB, s *store.Store, write func(*store.Tx) error) {
	t.Helper()
	if err := s.Update(t.Context(), write); err != nil {
		t.Fatal(err)
	}
}

// Get runs a read that must succeed.
func Get[T any](t testing.TB, s *store.Store, read func(*store.Tx) (T, error)) T {
	t.Helper()
	value, err := store.Get(t.Context(), s, read)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// Write is [Update] for a write that returns no error.
func Write(t testing.TB, s *store.Store, write func(*store.Tx)) {
	t.Helper()
	if err := s.Write(t.Context(), write); err != nil {
		t.Fatal(err)
	}
}

// Read is [Get] for a read that returns no error.
func Read[T any](t testing.TB, s *store.Store, read func(*store.Tx) T) T {
	t.Helper()
	value, err := store.Read(t.Context(), s, read)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// Publish stores a sprint of an hour, and returns it.
func Publish(t testing.TB, s *store.Store, server string, start time.Time) history.Terms {
	t.Helper()
	terms := history.Terms{
		Server: server, Channel: server, Title: "Test", Preset: contest.Sprint, Puzzles: []string{"rotate"},
		Level: "easy", Start: start, End: start.Add(time.Hour),
	}
	Write(t, s, func(tx *store.Tx) { terms = tx.AddContest(terms.Publish(start)) })
	return terms
}

// Answer stores a member's wrong answer so many times, whatever the rules and budgets say, and returns the contest.
func Answer(t testing.TB, s *store.Store, terms history.Terms, user, text string, times int) contest.Contest {
	t.Helper()
	c := Load(t, s, terms)
	member := terms.Member(user, "Member "+user)
	e := history.Event{Kind: history.Answered, At: terms.Start, By: member.Player, Task: 1}
	entry := terms.Bind(e, history.Content{Text: text}, member)
	add := store.Addition{Event: entry.Event, Content: entry.Content, Members: []history.Member{member}}
	Update(t, s, func(tx *store.Tx) (err error) {
		for i := 0; err == nil && i < times; i++ {
			err = AddEvent(tx, &c, add)
		}
		return err
	})
	return c
}

// Load reads a contest as it stands.
func Load(t testing.TB, s *store.Store, terms history.Terms) contest.Contest {
	t.Helper()
	return Get(t, s, func(tx *store.Tx) (contest.Contest, error) {
		problems, err := tx.Problems(terms)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return contest.Contest{}, err
		}
		c, err := contest.New(terms, problems...)
		if err != nil {
			return c, err
		}
		tx.Events(terms, 0, func(e history.Event) { c = c.With(e) })
		return c, nil
	})
}

// AddEvent applies an event to a contest and stores it, whatever the rules say.
func AddEvent(tx *store.Tx, c *contest.Contest, add store.Addition) error {
	*c = c.With(add.Event)
	add.Event.Seq, add.State = c.Seq, c.State()
	return tx.AddEvent(c.Terms, add)
}
