package hosting

import (
	"context"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/club/referee"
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
func (s Service) Publish(ctx context.Context, key DraftKey) (terms history.Terms, err error) {
	server, now := key.Host.Server, key.Host.At
	draft, err := s.Draft(ctx, key)
	if err != nil {
		return terms, err
	}
	if err := contest.CheckComplete(draft, now); err != nil {
		return terms, err
	}
	if err := s.Store.View(ctx, func(tx *store.Tx) error { return checkRoom(tx, server, now) }); err != nil {
		return terms, err
	}
	for i := range draft.Problems {
		if draft.Problems[i], err = s.WholeProblem(ctx, draft, i+1); err != nil {
			return terms, err
		}
	}
	terms, problems := contest.Publish(draft, now)
	encoded := store.EncodeProblems(problems)
	err = s.Store.Update(ctx, func(tx *store.Tx) error {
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
		tx.DeleteDraft(draft.ID)
		terms = addContest(tx, terms, encoded, season)
		return nil
	})
	return terms, err
}

// checkRoom returns a mistake if a server has too many contests. A series always counts as one, since its next contest
// is never refused.
func checkRoom(tx *store.Tx, server string, now time.Time) error {
	listings := tx.Contests(server, now)
	open := slices.DeleteFunc(listings, func(l store.Listing) bool { return !l.Open(now) && !l.Repeats })
	if len(open) >= maxOpenContests {
		return mistake.New("a server has at most %d contests running or planned; end or cancel one first, "+
			"and stop its series if it has one", maxOpenContests)
	}
	return nil
}

func addContest(
	tx *store.Tx, unnumbered history.Terms, problems store.EncodedProblems, season store.Season,
) history.Terms {
	terms := tx.AddContest(unnumbered)
	tx.AddProblems(terms, problems)
	tx.SetSeason(terms, season)
	servers.ListEvent(tx, terms.Published, terms, terms.End)
	return terms
}

// ContinueSeries is the [referee.Listener] that plans the next contest of a series when one ends or is cancelled.
func (s Service) ContinueSeries(_ context.Context, change referee.Change) (referee.Write, error) {
	switch change.Event.Kind {
	case history.Results, history.Closed, history.Cancelled:
		return func(tx *store.Tx) error {
			s.planNext(tx, change.After)
			return nil
		}, nil
	}
	return nil, nil
}

// planNext publishes the next contest of a series. No limit applies, since it replaces the one that is over and stores
// no file. A series ends if the bot has left its server, where nobody would be told of its contests.
func (s Service) planNext(tx *store.Tx, c contest.Contest) {
	if tx.StopRepeating(c.Terms) && !tx.Removed(c.Server) {
		now := s.Now()
		terms, problems := contest.Publish(c.Successor(now), now)
		addContest(tx, terms, store.EncodeProblems(problems), tx.SeasonOf(c.Terms))
	}
}

// StopSeries makes a contest the last of its series. It is a mistake unless it was to be followed.
func (s Service) StopSeries(ctx context.Context, t history.Terms) error {
	return s.Store.Update(ctx, func(tx *store.Tx) error {
		if !tx.StopRepeating(t) {
			return mistake.New("it does not repeat, or its series has moved on or was stopped; " +
				"/host stop without a contest finds each series that goes on")
		}
		return nil
	})
}
