package referee

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/store"
)

// Ratings returns a server's rated members, the best first, and those whose rating is provisional below the others.
func (r *Referee) Ratings(ctx context.Context, server string) ([]history.Duellist, error) {
	table, err := store.Get(ctx, r.store, func(tx *store.Tx) ([]history.Duellist, error) {
		return tx.RatedDuellists(server)
	})
	slices.SortFunc(table, func(a, b history.Duellist) int {
		if a.Rating.Provisional() != b.Rating.Provisional() {
			return cmp.Compare(b.Rating.Duels(), a.Rating.Duels())
		}
		return cmp.Or(cmp.Compare(b.Rating.Value, a.Rating.Value), cmp.Compare(a.ID, b.ID))
	})
	return table, err
}

// Rating returns a member's rating in a server, which is zero before their first rated duel.
func (r *Referee) Rating(ctx context.Context, server, user string) (history.Rating, error) {
	d, err := store.Get(ctx, r.store, func(tx *store.Tx) (history.Duellist, error) { return tx.Duellist(server, user) })
	return d.Rating, err
}

// rate stores a duel's outcome, and rates it and the duels that began after it, which a correction may change.
func rate(tx *store.Tx, server string, p history.Pairing) error {
	pairings, err := tx.PairingsFrom(server, p.Turn)
	if err != nil {
		return err
	}
	stored := slices.Clone(pairings)
	pairings[0].Outcome = p.Outcome
	ratings := contest.Rate(pairings)
	for i, pairing := range pairings {
		if pairing == stored[i] {
			continue
		}
		a, b := pairing.Sides[0].ID, pairing.Sides[1].ID
		if err := errors.Join(
			tx.SavePairing(pairing), tx.SaveRating(a, ratings[a]), tx.SaveRating(b, ratings[b]),
		); err != nil {
			return err
		}
	}
	return nil
}
