package contest_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
)

// A game is a contest of 100 minutes among players who are named by a letter.
type game struct {
	contest.Contest
	t     testing.TB
	users map[history.Player]string
}

func play(t testing.TB, preset history.Preset, puzzles ...string) *game {
	t.Helper()
	start := time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)
	c, err := contest.New(history.Terms{
		Server: "1", Channel: "2", Number: 1, Title: "Test", Preset: preset, Puzzles: puzzles, Level: "easy",
		Published: start, Start: start, End: start.Add(100 * time.Minute), Secret: "secret",
	})
	if err != nil {
		t.Fatal(err)
	}
	return &game{Contest: c, t: t, users: map[history.Player]string{}}
}

func (g *game) at(minute int) time.Time { return g.Start.Add(time.Duration(minute) * time.Minute) }

func (g *game) player(user string) history.Player {
	g.users[g.Player(user)] = user
	return g.Player(user)
}

func (g *game) record(e history.Event, content history.Content) {
	g.t.Helper()
	e = e.WithHashes(content)
	if err := g.Admit(e); err != nil {
		g.t.Fatalf("%s was refused: %v", e.Kind, err)
	}
	g.Contest = g.With(e)
}

func (g *game) do(e history.Event) {
	g.t.Helper()
	g.record(e, history.Content{})
}

func (g *game) answer(minute int, user string, number int, right bool, score int) history.Event {
	return history.Event{Kind: history.Answered, At: g.at(minute), By: g.player(user), Task: number, Right: right, Score: score}
}

func (g *game) solve(minute int, user string, number int) {
	g.t.Helper()
	g.do(g.answer(minute, user, number, true, 0))
}

func (g *game) miss(minute int, user string, number int) {
	g.t.Helper()
	g.do(g.answer(minute, user, number, false, 0))
}

func (g *game) refuses(e history.Event, phrase string) {
	g.t.Helper()
	if err := g.Admit(e); err == nil || !strings.Contains(err.Error(), phrase) {
		g.t.Errorf("%s gives %v, want a refusal with %q", e.Kind, err, phrase)
	}
}

// advance makes the posts that are due, and lists them.
func (g *game) advance(minute int) string {
	var kinds []string
	for e, ok := g.Next(); ok && !e.At.After(g.at(minute)); e, ok = g.Next() {
		e.At = g.at(minute)
		g.do(e)
		kinds = append(kinds, strings.TrimSpace(string(e.Kind)+" "+g.users[e.Player]))
	}
	return strings.Join(kinds, ", ")
}

func (g *game) posts(minute int, want string) {
	g.t.Helper()
	if got := g.advance(minute); got != want {
		g.t.Errorf("at minute %d the bot posts %q, want %q", minute, got, want)
	}
}

// shows compares the standings with rows of "rank user solved score".
func (g *game) shows(minute int, want ...string) {
	g.t.Helper()
	var got []string
	for _, row := range g.Standings(g.at(minute)) {
		got = append(got, strings.TrimSpace(fmt.Sprintf("%d %s %d %s", row.Rank, g.users[row.Player], row.Solved, g.Format.Score(row))))
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		g.t.Errorf("at minute %d the standings are %q, want %q", minute, got, want)
	}
}
