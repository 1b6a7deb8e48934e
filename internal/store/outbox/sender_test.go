package outbox

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// A timedChannel notes when each try at a post begins. Tries take a while, and the first few fail.
type timedChannel struct {
	chat.Channels
	takes    time.Duration
	failures int

	mu    sync.Mutex
	tries []time.Time
}

func (c *timedChannel) Post(ctx context.Context, _ chat.Post) (string, error) {
	c.mu.Lock()
	c.tries = append(c.tries, time.Now())
	fails := len(c.tries) <= c.failures
	c.mu.Unlock()
	if time.Sleep(c.takes); fails {
		return "", errors.New("the connection broke")
	}
	return "1", ctx.Err()
}

func TestWhenRunningSendersTryAPost(t *testing.T) {
	for name, test := range map[string]struct {
		takes    time.Duration
		failures int
		want     []time.Duration // after the commit, in whole seconds
	}{
		"once":                            {0, 0, []time.Duration{0}},
		"once, though it outlasts leases": {3 * lease, 0, []time.Duration{0}},
		"after pauses that double":        {0, 3, []time.Duration{0, time.Second, 3 * time.Second, 7 * time.Second}},
	} {
		t.Run(name, func(t *testing.T) {
			storetest.OnFakeTime(t, func(t *testing.T, s *store.Store) {
				channel := &timedChannel{takes: test.takes, failures: test.failures}
				for range 2 {
					storetest.RunJob(t, Sender{Store: s, Now: time.Now, Log: slog.New(slog.DiscardHandler)}.Run, channel)
				}
				time.Sleep(time.Millisecond) // The next poll is now far off.
				committed := time.Now()
				storetest.Write(t, s, func(tx *store.Tx) {
					Enqueue(tx, committed, chat.Post{Server: "1", Channel: "2"})
				})
				time.Sleep(30 * time.Second)
				synctest.Wait()

				var got []time.Duration
				for _, at := range channel.tries {
					got = append(got, at.Sub(committed).Truncate(time.Second))
				}
				if !slices.Equal(got, test.want) || !channel.tries[0].Equal(committed) {
					t.Errorf("a post of %v was tried at %v, want at once and after %v", committed, channel.tries, test.want)
				}
				if left := storetest.Read(t, s, (*store.Tx).Servers); len(left) > 0 {
					t.Error("the post is still in the outbox")
				}
			})
		})
	}
}

func TestAStopLetsAPostThatIsUnderWayArrive(t *testing.T) {
	storetest.OnFakeTime(t, func(t *testing.T, s *store.Store) {
		channel := &timedChannel{takes: time.Second}
		sender := Sender{Store: s, Now: time.Now, Log: slog.New(slog.DiscardHandler)}
		storetest.Write(t, s, func(tx *store.Tx) { Enqueue(tx, time.Now(), chat.Post{Server: "1", Channel: "2"}) })
		ctx, cancel := context.WithTimeout(t.Context(), channel.takes/2)
		defer cancel()
		sender.Run(ctx, channel)
		if left := storetest.Read(t, s, (*store.Tx).Servers); len(left) > 0 {
			t.Error("the post is still in the outbox")
		}
	})
}

// A silentChannel answers no post.
type silentChannel struct{ chat.Channels }

func (silentChannel) Post(ctx context.Context, _ chat.Post) (string, error) {
	<-ctx.Done()
	return "", ctx.Err()
}

func TestAStopCutsASlowTryShortAndLeavesItsPostAsUnsure(t *testing.T) {
	storetest.OnFakeTime(t, func(t *testing.T, s *store.Store) {
		began := time.Now()
		storetest.Write(t, s, func(tx *store.Tx) { Enqueue(tx, began, chat.Post{Server: "1", Channel: "2"}) })
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		Sender{Store: s, Now: time.Now, Log: slog.New(slog.DiscardHandler)}.Run(ctx, silentChannel{})
		if took := time.Since(began); took != time.Second+finishTime {
			t.Errorf("the sender stopped after %s", took)
		}
		left := storetest.Get(t, s, func(tx *store.Tx) (store.Delivery, error) {
			return tx.DueDelivery(time.Now().Add(time.Second), "")
		})
		if !left.UnsureSince.Equal(began) {
			t.Errorf("the post is left as %+v", left)
		}
	})
}
