package duels

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/glicko"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/when"
)

const (
	// RatedPerDay is how many duels of the same two members are rated within 24 hours.
	RatedPerDay = 3
	// idlePeriod is the time without a duel that counts as one of Glicko's periods. So does each duel.
	idlePeriod = 7 * when.Day
)

// Strength returns a rating at a time. Its deviation has grown since the member's last duel.
func Strength(r history.Rating, at time.Time) glicko.Rating {
	if r.Duels() == 0 {
		return glicko.Initial()
	}
	return r.Idle(float64(max(0, at.Unix()-r.Latest)) / idlePeriod.Seconds())
}

// RatingsAfter returns the ratings of a duel's two sides after it.
func RatingsAfter(p history.Pairing) [2]history.Rating {
	ratings := [2]history.Rating{p.Sides[0].Rating, p.Sides[1].Rating}
	if !p.Rated || p.Result == "" {
		return ratings
	}
	for side := range ratings {
		r, game := &ratings[side], glicko.Game{Opponent: Strength(p.Sides[1-side].Rating, p.Began)}
		before := Strength(*r, p.Began)
		switch p.Result.For(side) {
		case history.Won:
			r.Wins, game.Score = r.Wins+1, 1
		case history.Drew:
			r.Draws, game.Score = r.Draws+1, 0.5
		case history.Lost:
			r.Losses++
		}
		r.Rating, r.Latest = before.After(game), p.Began.Unix()
	}
	return ratings
}

// rate stores a duel's result, and updates the ratings. It also rates the server's later duels again, since a
// correction may change the ratings that they start from.
func rate(tx *store.Tx, server string, ended history.Pairing) {
	ratings, changed := map[int64]history.Rating{}, map[int64]bool{}
	for _, stored := range tx.PairingsFrom(server, ended.Turn) {
		p := stored
		if p.Contest == ended.Contest {
			p.Result = ended.Result
		}
		for side, duellist := range p.Sides {
			if rating, known := ratings[duellist.ID]; known {
				p.Sides[side].Rating = rating
			}
		}
		for side, rating := range RatingsAfter(p) {
			ratings[p.Sides[side].ID] = rating
		}
		if p != stored {
			tx.SavePairing(p)
			changed[p.Sides[0].ID], changed[p.Sides[1].ID] = true, true
		}
	}
	for duellist := range changed {
		tx.SaveRating(duellist, ratings[duellist])
	}
}

// Ratings returns a server's rated members, the best first, and those whose rating is provisional below the others.
func (s Service) Ratings(ctx context.Context, server string) ([]history.Duellist, error) {
	table, err := store.Read(ctx, s.Store, func(tx *store.Tx) []history.Duellist { return tx.RatedDuellists(server) })
	slices.SortFunc(table, func(a, b history.Duellist) int {
		if a.Rating.Provisional() != b.Rating.Provisional() {
			return cmp.Compare(b.Rating.Duels(), a.Rating.Duels())
		}
		return cmp.Or(cmp.Compare(b.Rating.Value, a.Rating.Value), cmp.Compare(a.ID, b.ID))
	})
	return table, err
}

// Rating returns a member's rating in a server, which is zero before their first rated duel.
func (s Service) Rating(ctx context.Context, server, user string) (history.Rating, error) {
	d, err := store.Read(ctx, s.Store, func(tx *store.Tx) history.Duellist { return tx.Duellist(server, user) })
	return d.Rating, err
}
