package referee

import (
	"context"
	"slices"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

const maxOpenContests = 25 // in one server, running or yet to start

// Publish makes a draft a contest, once. It is a mistake if the draft is gone or unfinished,
// or the server has too many contests.
func (r *Referee) Publish(ctx context.Context, key DraftKey) (terms history.Terms, err error) {
	server, now := key.Server, key.Host.At
	err = r.store.Update(ctx, func(tx *store.Tx) error {
		draft, err := key.find(tx)
		if err != nil {
			return err
		}
		if err := contest.Unfinished(draft); err != nil {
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
		unnumbered, problems := contest.Publish(draft, now)
		terms, err = tx.AddContest(unnumbered)
		if err == nil && problems != nil {
			err = tx.AddProblems(terms, problems)
		}
		if err != nil {
			return err
		}
		return tx.DeleteDraft(draft.ID)
	})
	return terms, err
}
