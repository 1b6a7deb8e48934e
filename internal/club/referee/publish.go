package referee

import (
	"context"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/club/seasons"
	"github.com/gridbot/gridbot/internal/club/servers"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

const maxOpenContests = 25 // in one server, running or yet to start

// Publish makes a draft a contest, once. It is a mistake if the draft is gone or unfinished,
// its season is closed, or the server has too many contests.
func (r *Referee) Publish(ctx context.Context, key DraftKey) (terms history.Terms, err error) {
	server, now := key.Server, key.Host.At
	draft, err := r.Draft(ctx, key)
	if err != nil {
		return terms, err
	}
	if err := contest.Unfinished(draft); err != nil {
		return terms, err
	}
	if err := r.store.View(ctx, func(tx *store.Tx) error { return checkRoom(tx, server, now) }); err != nil {
		return terms, err
	}
	for i := range draft.Problems {
		if draft.Problems[i], err = r.WholeProblem(ctx, draft, i+1); err != nil {
			return terms, err
		}
	}
	terms, problems := contest.Publish(draft, now)
	encoded := store.EncodeProblems(problems)
	err = r.store.Update(ctx, func(tx *store.Tx) error {
		if err := checkUnchanged(tx, draft, now); err != nil {
			return err
		}
		if err := checkRoom(tx, server, now); err != nil {
			return err
		}
		season, err := seasons.Open(tx, server, draft.Season)
		if err != nil {
			return mistake.In("this draft needs another season, from /host draft", err)
		}
		if err := tx.DeleteDraft(draft.ID); err != nil {
			return err
		}
		terms, err = addContest(tx, terms, encoded, season)
		return err
	})
	return terms, err
}

// checkRoom counts a series even between two of its contests, since its next is never refused.
func checkRoom(tx *store.Tx, server string, now time.Time) error {
	listings, err := tx.Contests(server, now)
	open := slices.DeleteFunc(listings, func(l store.Listing) bool { return !l.Open(now) && !l.Repeats })
	if len(open) >= maxOpenContests {
		return mistake.New("a server has at most %d contests running or planned; end or cancel one first, "+
			"and stop its series if it has one", maxOpenContests)
	}
	return err
}

func publish(tx *store.Tx, draft history.Draft, season store.Season, now time.Time) (history.Terms, error) {
	terms, problems := contest.Publish(draft, now)
	return addContest(tx, terms, store.EncodeProblems(problems), season)
}

func addContest(
	tx *store.Tx, unnumbered history.Terms, problems store.EncodedProblems, season store.Season,
) (history.Terms, error) {
	terms, err := tx.AddContest(unnumbered)
	if err == nil {
		err = tx.AddProblems(terms, problems)
	}
	if err == nil {
		err = tx.SetSeason(terms, season)
	}
	if err != nil {
		return terms, err
	}
	return terms, servers.ListEvent(tx, terms.Published, terms, terms.End)
}
