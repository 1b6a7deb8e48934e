package referee

import (
	"context"
	"fmt"
	"time"

	"github.com/gridbot/gridbot/internal/club/servers"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

// follow returns what an event means beyond its contest: for the series, the season, the champion and the scheduled
// event. That runs in the event's own transaction, which makes each happen once. The standings are worked out before.
func (r *Referee) follow(before, after contest.Contest, kind history.EventKind) func(*store.Tx) error {
	var places map[history.Player]byte
	var winners []history.Player
	if kind == history.Results {
		places, winners = after.Places()
	}
	return func(tx *store.Tx) (err error) {
		switch kind {
		case history.Extended:
			err = servers.MoveEvent(tx, r.now(), after.Terms, after.Ends())
		case history.Ended, history.Cancelled:
			err = servers.MoveEvent(tx, r.now(), after.Terms, time.Time{})
		case history.Results:
			err = r.countResults(tx, before, places, winners)
		}
		if err == nil && (kind == history.Results || kind == history.Closed || kind == history.Cancelled) {
			return r.planNext(tx, after)
		}
		return err
	}
}

// countResults takes the contest as it was just before its results.
func (r *Referee) countResults(
	tx *store.Tx, c contest.Contest, places map[history.Player]byte, winners []history.Player,
) error {
	if err := r.Seasons.Count(tx, c.Terms, places); err != nil {
		return err
	}
	members, err := tx.Members(c.Terms)
	if err != nil {
		return err
	}
	users := make(map[history.Player]string, len(members))
	for _, m := range members {
		users[m.Player] = m.User
	}
	outcome := store.Outcome{
		Server: c.Server, Name: fmt.Sprint("contest ", c.Number), Won: len(winners) > 0, Corrected: c.Corrected(),
	}
	for _, winner := range winners {
		if user, known := users[winner]; known {
			outcome.Winners = append(outcome.Winners, user)
		}
	}
	return servers.RecordOutcome(tx, r.now(), outcome)
}

// planNext publishes the contest that follows one in its series. No limit can refuse it:
// it takes the place of the one that is over, and stores no file. A series ends in a server that lacks the bot,
// where nobody would be told of its contests.
func (r *Referee) planNext(tx *store.Tx, c contest.Contest) error {
	repeated, err := tx.StopRepeating(c.Terms)
	if !repeated {
		return err
	}
	removed, err := tx.Removed(c.Server)
	if err != nil || removed {
		return err
	}
	season, err := tx.SeasonOf(c.Terms)
	if err != nil {
		return err
	}
	now := r.now()
	_, err = publish(tx, c.Successor(now), season, now)
	return err
}

// StopSeries makes a contest the last of its series. It is a mistake unless it was to be followed.
func (r *Referee) StopSeries(ctx context.Context, t history.Terms) error {
	return r.store.Update(ctx, func(tx *store.Tx) error {
		repeated, err := tx.StopRepeating(t)
		if err == nil && !repeated {
			return mistake.New("it does not repeat, or its series has moved on or was stopped; " +
				"/host stop without a contest finds each series that goes on")
		}
		return err
	})
}
