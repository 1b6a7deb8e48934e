package referee

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

const (
	draftLifetime   = 24 * time.Hour
	maxOpenContests = 25 // in one server, running or yet to start
)

// SaveDraft keeps terms under an ID until they are published.
func (r *Referee) SaveDraft(ctx context.Context, id string, terms history.Terms, now time.Time) error {
	return r.store.Update(ctx, func(tx *store.Tx) error { return tx.SaveDraft(id, terms, now, now.Add(draftLifetime)) })
}

// Publish makes a draft a contest, once. It is a mistake if the draft is gone, or the server has too many contests.
func (r *Referee) Publish(ctx context.Context, server, id string, now time.Time) (terms history.Terms, err error) {
	err = r.store.Update(ctx, func(tx *store.Tx) error {
		draft, err := tx.TakeDraft(server, id, now)
		if errors.Is(err, store.ErrNotFound) {
			return mistake.New("this preview is already published, or more than a day old; /contest list shows which")
		} else if err != nil {
			return err
		}
		listings, err := tx.Contests(server, now)
		if err != nil {
			return err
		}
		open := slices.DeleteFunc(listings, func(l store.Listing) bool { return !l.Open(now) })
		if len(open) >= maxOpenContests {
			return mistake.New("a server has at most %d contests running or planned; end or cancel one first",
				maxOpenContests)
		}
		terms, err = tx.AddContest(draft.Publish(now))
		return err
	})
	return terms, err
}
