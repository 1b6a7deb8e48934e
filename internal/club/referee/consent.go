package referee

import (
	"context"
	"errors"
	"fmt"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

// SetConsent records whether a user's source for an entry's task may be shown beyond the jury.
// Any post of the results is edited to match.
func (r *Referee) SetConsent(ctx context.Context, t history.Terms, user string, entry int, consent bool) error {
	err := r.store.Update(ctx, func(tx *store.Tx) error { return tx.SetConsent(t, entry, t.Player(user), consent) })
	if errors.Is(err, store.ErrNotFound) {
		return mistake.New("I no longer hold that entry of yours")
	}
	if err != nil {
		return err
	}
	return r.EditResults(ctx, t)
}

// EditResults brings a contest's posts of results in line with the sources and names that may now be shown.
func (r *Referee) EditResults(ctx context.Context, t history.Terms) error {
	return r.withLock(ctx, t, func(*liveContest) error { // This waits for results that are being posted.
		edits, err := r.resultsEdits(ctx, t)
		if err != nil || edits == nil {
			return err
		}
		return r.store.Update(ctx, func(tx *store.Tx) error { return r.enqueue(tx, edits) })
	})
}

// resultsName names a post of the results. There is one more after each correction.
func resultsName(t history.Terms, seq int) string { return fmt.Sprint(t.ID(), "/results/", seq) }

// resultsEdits words each post of the results again, from the events that came before it.
func (r *Referee) resultsEdits(ctx context.Context, t history.Terms) (edits []chat.Post, err error) {
	c, err := r.begin(ctx, t)
	if err != nil {
		return nil, err
	}
	var events []history.Event
	err = r.store.View(ctx, func(tx *store.Tx) error {
		return tx.Events(t, 0, func(e history.Event) { events = append(events, e) })
	})
	if err != nil {
		return nil, err
	}
	for _, e := range events {
		if e.Kind == history.Results {
			reply, err := r.announce(ctx, c, e)
			if err != nil {
				return nil, err
			}
			edits = append(edits, chat.Post{Server: t.Server, Reply: reply, Name: resultsName(t, e.Seq), Edit: true})
		}
		c = c.With(e)
	}
	return edits, nil
}
