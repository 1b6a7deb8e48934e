package referee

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

// Listings returns a server's open contests and its latest others, newest first.
func (r *Referee) Listings(ctx context.Context, server string, now time.Time) ([]store.Listing, error) {
	return store.Get(ctx, r.store, func(tx *store.Tx) ([]store.Listing, error) { return tx.Contests(server, now) })
}

// Listing finds one of a server's contests, or returns [store.ErrNotFound].
func (r *Referee) Listing(ctx context.Context, server string, number int) (store.Listing, error) {
	return r.listing(ctx, server, max(0, number)) // Numbers below 0 are duels'.
}

func (r *Referee) listing(ctx context.Context, server string, number int) (store.Listing, error) {
	return store.Get(ctx, r.store, func(tx *store.Tx) (store.Listing, error) { return tx.Contest(server, number) })
}

// Members lists all whom a contest knows.
func (r *Referee) Members(ctx context.Context, t history.Terms) ([]history.Member, error) {
	return store.Get(ctx, r.store, func(tx *store.Tx) ([]history.Member, error) { return tx.Members(t) })
}

// Names returns the names of a few players or teams. One who was forgotten has none, nor has a team that they founded.
// A team is marked as one beside a player who came later, with the same name, and plays alone.
func (r *Referee) Names(
	ctx context.Context, c contest.Contest, players ...history.Player,
) (map[history.Player]string, error) {
	return store.Get(ctx, r.store, func(tx *store.Tx) (map[history.Player]string, error) {
		names, err := tx.Names(c.Terms, players)
		alone := map[string]bool{}
		for player, name := range names {
			if c.TeamSize > 0 && c.TeamOf(player) == 0 {
				alone[english.Fold(name)] = true
			}
		}
		for _, player := range players {
			if team, ok := c.Team(player); ok && err == nil {
				var founding history.Content
				founding, err = tx.Content(c.Terms, team.Seq)
				names[player] = founding.Text
				if alone[english.Fold(founding.Text)] {
					names[player] += " (team)"
				}
			}
		}
		return names, err
	})
}

// Content returns what was written for an event, which is nothing once it is forgotten.
func (r *Referee) Content(ctx context.Context, t history.Terms, seq int) (history.Content, error) {
	return store.Get(ctx, r.store, func(tx *store.Tx) (history.Content, error) { return tx.Content(t, seq) })
}

// Export yields the parts of a finished contest's record from a place on, each of at most limit bytes.
func (r *Referee) Export(
	ctx context.Context, c contest.Contest, from record.Place, members []history.Member, limit int,
) iter.Seq2[record.Part, error] {
	return record.Write(c, from, members, r.store.History(ctx, c.Terms, from.Seq, c.Seq), limit)
}
