package store_test

import (
	"errors"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func TestAListingKnowsItsContestsPhase(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		start := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
		terms := storetest.Publish(t, s, "1", start)
		for _, preset := range []history.Preset{contest.CodeJam, contest.Wundernut} {
			for _, kind := range []history.EventKind{history.Started, history.Finalized, history.Cancelled} {
				terms.Preset = preset
				var c contest.Contest
				storetest.Update(t, s, func(tx *store.Tx) error {
					added := tx.AddContest(terms.Publish(start))
					var err error
					c, err = contest.New(added)
					e := history.Event{Kind: kind, At: start}
					return errors.Join(err, storetest.AddEvent(tx, &c, store.Addition{Event: e}))
				})
				listing := storetest.Get(t, s, func(tx *store.Tx) (store.Listing, error) { return tx.Contest("1", c.Number) })
				for _, now := range []time.Time{start.Add(-time.Second), start, c.End} {
					if got, want := listing.Phase(now), c.Phase(now); got != want {
						t.Errorf("a %s, %s, is at %v in phase %d, want %d", preset, kind, now, got, want)
					}
				}
			}
		}
	})
}
