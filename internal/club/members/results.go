package members

import (
	"context"

	"github.com/gridbot/gridbot/internal/store"
)

// One call of [Service.Results] stops reading contests after so many events.
// Setting up a contest counts as some more, which limits their number too.
const (
	resultsEventLimit = 200_000
	setupEvents       = 500
)

// Results lists the contests that a user has played, newest first, in one server or, for "", in all.
// It reads only contests that have changed since it was last asked about the user, and leaves
// those past its limit, which it counts, to the next call.
func (s Service) Results(ctx context.Context, user, server string) (played []store.SavedResult, left int, err error) {
	results, err := store.Read(ctx, s.Store, func(tx *store.Tx) []store.SavedResult {
		return tx.SavedResults(user, server)
	})
	if err != nil {
		return nil, 0, err
	}
	var updated []store.SavedResult
	events := 0
	for _, result := range results {
		if result.Seq != result.ContestSeq {
			if events >= resultsEventLimit {
				left++
				continue
			}
			events += setupEvents + result.ContestSeq
			if err := s.updateResult(ctx, user, &result); err != nil {
				return nil, 0, err
			}
			updated = append(updated, result)
		}
		if result.Played {
			played = append(played, result)
		}
	}
	s.saveResults(ctx, user, updated)
	return played, left, nil
}

func (s Service) updateResult(ctx context.Context, user string, result *store.SavedResult) error {
	listing, err := store.Get(ctx, s.Store, func(tx *store.Tx) (store.Listing, error) {
		return tx.Contest(result.Server, result.Number)
	})
	if err != nil {
		return err
	}
	c, err := s.Referee.Load(ctx, listing.Terms)
	if err != nil {
		return err
	}
	result.Result, result.Seq = c.Result(c.Player(user)), c.Seq
	return nil
}

// saveResults only spares later work, so its failure is not the caller's.
func (s Service) saveResults(ctx context.Context, user string, results []store.SavedResult) {
	if len(results) == 0 {
		return
	}
	err := s.Store.Write(ctx, func(tx *store.Tx) {
		for _, result := range results {
			tx.SaveResult(user, result)
		}
	})
	if err != nil {
		s.Log.Warn("a member's results were not saved", "error", err)
	}
}
