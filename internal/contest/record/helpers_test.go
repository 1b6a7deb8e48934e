package record_test

import (
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/contest/record"
)

// A game is a contest of 100 minutes between the users "a" and "b", with the events that its record holds.
type game struct {
	contest.Contest
	t      testing.TB
	events []record.SealedEvent
}

// oldTerms are those of a contest that release 2 published.
func oldTerms(preset history.Preset, puzzles ...string) history.Terms {
	start := time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)
	return history.Terms{
		Server: "1", Channel: "2", Number: 1, Title: "Test", Preset: preset, Puzzles: puzzles, Level: "easy",
		Published: start, Start: start, End: start.Add(100 * time.Minute), Secret: "secret",
	}
}

func newTerms(preset history.Preset, puzzles ...string) history.Terms {
	terms := oldTerms(preset, puzzles...)
	terms.Key, terms.RecordFormat = "key", history.RecordFormat
	return terms
}

func play(t testing.TB, terms history.Terms, problems ...history.Problem) *game {
	t.Helper()
	c, err := contest.New(terms, problems...)
	if err != nil {
		t.Fatal(err)
	}
	return &game{Contest: c, t: t}
}

func (g *game) at(minute int) time.Time { return g.Start.Add(time.Duration(minute) * time.Minute) }

func (g *game) members() []history.Member {
	return []history.Member{g.Member("a", "Member 1"), g.Member("b", "Member 2")}
}

func (g *game) add(e history.Event, content history.Content) {
	g.t.Helper()
	var named []history.Member
	for _, m := range g.members() {
		if m.Player == e.By || m.Player == e.Player && e.Kind == history.Disqualified {
			named = append(named, m)
		}
	}
	e.Seq = g.Seq + 1
	entry := g.Bind(e, content, named...)
	if err := g.Admit(entry.Event); err != nil {
		g.t.Fatalf("%s was refused: %v", e.Kind, err)
	}
	g.Contest, g.events = g.With(entry.Event), append(g.events, record.Seal(entry.Event, entry.Content))
}

func (g *game) submit(minute int, user string, number int, answer string) {
	g.t.Helper()
	e, verdict, err := g.Judge(g.Player(user), g.at(minute), number, answer)
	if err != nil {
		g.t.Fatal(err)
	}
	g.add(e, g.StoredContent(number, history.Content{Text: answer}, verdict))
}

// advance makes the posts that are due.
func (g *game) advance(minute int) {
	for e, ok := g.Next(); ok && !e.At.After(g.at(minute)); e, ok = g.Next() {
		e.At = g.at(minute)
		g.add(e, history.Content{})
	}
}
