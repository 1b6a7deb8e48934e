package referee

import (
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func TestOnlyLargeRunningContestsAreReadAhead(t *testing.T) {
	t.Parallel()
	s, now := storetest.Open(t, storetest.SQLite(t)), time.Unix(1_800_000_000, 0)
	running := func(length time.Duration, events int) history.Terms {
		terms := history.Terms{Server: "1", Preset: contest.Sprint, Puzzles: []string{"rotate"}, Level: "easy", Start: now, End: now.Add(length)}
		storetest.Update(t, s, func(tx *store.Tx) (err error) {
			terms = tx.AddContest(terms.Publish(now))
			c, err := contest.New(terms)
			for i := 0; err == nil && i < events; i++ {
				e := history.Event{Kind: history.Answered, At: now, By: history.Player(i + 1), Task: 1}
				err = storetest.AddEvent(tx, &c, store.Addition{Event: e})
			}
			return err
		})
		return terms
	}
	const many = 5001
	large, small, over := running(time.Hour, many), running(time.Hour, 10), running(time.Second, many)

	r := New(Config{Store: s, Now: func() time.Time { return now.Add(time.Minute) }})
	r.WarmUp(t.Context(), nil)
	if l, ok := r.live.Get(large.ID()); !ok || l.contest.Seq != many {
		t.Error("the large contest is not in memory")
	}
	for name, terms := range map[string]history.Terms{"small": small, "past": over} {
		if _, ok := r.live.Get(terms.ID()); ok {
			t.Errorf("the %s contest was read", name)
		}
	}
}
