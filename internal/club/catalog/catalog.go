// Package catalog looks up contests, and what is stored beside their events: names and texts.
package catalog

import (
	"context"
	"iter"
	"time"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/contest/record"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/store"
)

// A Service only reads. Its callers decide who may see what it returns.
type Service struct{ Store *store.Store }

// Listings returns a server's open contests and its latest others, newest first.
func (s Service) Listings(ctx context.Context, server string, now time.Time) ([]store.Listing, error) {
	return store.Read(ctx, s.Store, func(tx *store.Tx) []store.Listing { return tx.Contests(server, now) })
}

// Listing finds one of a server's hosted contests, or returns [store.ErrNotFound].
func (s Service) Listing(ctx context.Context, server string, number int) (store.Listing, error) {
	return store.Get(ctx, s.Store, func(tx *store.Tx) (store.Listing, error) { return tx.Contest(server, number) })
}

// Members lists everyone whom a contest knows by name.
func (s Service) Members(ctx context.Context, t history.Terms) ([]history.Member, error) {
	return store.Read(ctx, s.Store, func(tx *store.Tx) []history.Member { return tx.Members(t) })
}

// Names returns the names of a few players or teams. A forgotten player has none, nor has a team that they founded. If
// a player without a team has the same name as a team, "(team)" is added to the latter.
func (s Service) Names(
	ctx context.Context, c contest.Contest, players ...history.Player,
) (map[history.Player]string, error) {
	return store.Read(ctx, s.Store, func(tx *store.Tx) map[history.Player]string {
		names := tx.Names(c.Terms, players)
		alone := map[string]bool{}
		for player, name := range names {
			if c.TeamSize > 0 && c.TeamOf(player) == 0 {
				alone[english.Fold(name)] = true
			}
		}
		for _, player := range players {
			if team, ok := c.Team(player); ok {
				founding := tx.Content(c.Terms, team.Seq)
				names[player] = founding.Text
				if alone[english.Fold(founding.Text)] {
					names[player] += " (team)"
				}
			}
		}
		return names
	})
}

// Content returns what was written for an event, which is nothing once it is forgotten.
func (s Service) Content(ctx context.Context, t history.Terms, seq int) (history.Content, error) {
	return store.Read(ctx, s.Store, func(tx *store.Tx) history.Content { return tx.Content(t, seq) })
}

// Export yields the parts of a finished contest's record from a place on, each of at most limit bytes.
func (s Service) Export(
	ctx context.Context, c contest.Contest, from record.Place, members []history.Member, limit int,
) iter.Seq2[record.Part, error] {
	return record.Write(c, from, members, s.Store.History(ctx, c.Terms, from.Seq, c.Seq), limit)
}

// AllNames returns the name of every player and team that has one.
func (s Service) AllNames(ctx context.Context, c contest.Contest) (map[history.Player]string, error) {
	return store.Read(ctx, s.Store, func(tx *store.Tx) map[history.Player]string { return NamesIn(tx, c) })
}

// NamesIn is [Service.AllNames] within a transaction.
func NamesIn(tx *store.Tx, c contest.Contest) map[history.Player]string {
	names := map[history.Player]string{}
	for _, team := range c.Teams() {
		names[team.ID] = english.OneLine(tx.Content(c.Terms, team.Seq).Text)
	}
	for _, member := range tx.Members(c.Terms) {
		names[member.Player] = english.OneLine(member.Name) // Release 2 stored names as they came.
	}
	return names
}
