package problems

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/queue"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func newService(db *store.Store) Service {
	return Service{Store: db, Imports: queue.ByServer(1), StaffPost: func(store.DailyProblem) chat.Reply { return chat.Reply{} }}
}

func actor(server, user string) play.Actor {
	return play.Actor{User: chat.User{ID: user, Name: user}, Server: server, At: time.Date(2027, 1, 2, 12, 0, 0, 0, time.UTC)}
}

func TestAQueueInEitherDatabase(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		must := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		s, ctx := newService(db), t.Context()
		host, author, reader := actor("1", "host"), actor("1", "author"), actor("1", "reader")
		proposal, err := s.Propose(ctx, author, Change{Fields: Fields{"title": "P", "statement": "S", "answer": "a"}})
		must(err)
		const header = "title,statement,answer,date\n"
		_, err = s.Import(ctx, host, []byte(header+"A,S,a,2027-01-02\nB,S,b,2027-01-03\nC,S,c,"), nil)
		must(err)
		_, err = s.Import(ctx, host, []byte(header+"A,S,a,2027-01-03\nB,S,b,2027-01-02"), nil)
		must(err)
		if _, err := s.Open(ctx, actor("2", "host"), proposal.ID); !mistake.Is(err) {
			t.Errorf("another server's host opens the proposal: %v", err)
		}
		must(s.Decide(ctx, host, proposal.ID, true))
		for _, want := range []int{1, 0} {
			if decided, err := s.TakeDecisions(ctx, author); err != nil || len(decided) != want {
				t.Errorf("the author is told of %v, %v; want %d", decided, err, want)
			}
		}
		sheet, err := s.Export(ctx, reader)
		must(err)
		problems, err := read(sheet)
		must(err)
		var titles []string
		for _, p := range problems {
			titles = append(titles, p.Title)
		}
		if order := strings.Join(titles, ""); order != "BACP" {
			t.Errorf("the order is %s: want the dates swapped, and the proposal last", order)
		}
		for user, want := range map[string]int{"host": 4, "author": 1, "reader": 4} {
			member := storetest.Read(t, db, func(tx *store.Tx) store.Member { return tx.Member(user) })
			if len(member.UnrankedOn) != want {
				t.Errorf("the %s is unranked on %d problems, want %d", user, len(member.UnrankedOn), want)
			}
		}
	})
}

func TestApprovedProposalsAndLaterProblemsKeepTheirOrderAndCanBeMoved(t *testing.T) {
	s, ctx, host := newService(storetest.Open(t, storetest.SQLite(t))), t.Context(), actor("1", "host")
	ids := map[string]int64{}
	keep := func(add func(context.Context, play.Actor, Change) (store.DailyProblem, error), title string) {
		p, err := add(ctx, host, Change{Fields: Fields{"title": title, "statement": "S", "answer": "a"}})
		if ids[title] = p.ID; err != nil {
			t.Fatal(err)
		}
	}
	wantOrder := func(want string, err error) {
		t.Helper()
		q, readErr := s.Queue(ctx, host)
		var got []string
		for _, slot := range q.Plan {
			got = append(got, slot.Problem.Title)
		}
		if err := errors.Join(err, readErr); strings.Join(got, "") != want || err != nil {
			t.Errorf("the order is %s, %v; want %s", got, err, want)
		}
	}
	keep(s.Propose, "B")
	keep(s.Propose, "C")
	keep(s.Add, "A")
	wantOrder("AB", s.Decide(ctx, host, ids["B"], true))
	wantOrder("ABC", s.Decide(ctx, host, ids["C"], true))
	keep(s.Add, "D")
	wantOrder("ABCD", nil)
	wantOrder("ABDC", s.Move(ctx, host, ids["D"], -1))
	wantOrder("ADBC", s.Move(ctx, host, ids["D"], -1))
}

// BenchmarkImport fills a queue with problems of the greatest length.
func BenchmarkImport(b *testing.B) {
	s, sheet := newService(storetest.Open(b, storetest.SQLite(b))), []byte("title,statement,answer,solution\n")
	for i := range MaxWaiting {
		sheet = fmt.Appendf(sheet, "No. %d,%s,%[1]d,%[2]s\n", i, strings.Repeat("word ", 700))
	}
	for server := 0; b.Loop(); server++ {
		if _, err := s.Import(b.Context(), actor(fmt.Sprint(server), "host"), sheet, nil); err != nil {
			b.Fatal(err)
		}
	}
}
