package referee

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/guard"
	"github.com/gridbot/gridbot/internal/job"
	"github.com/gridbot/gridbot/internal/store"
)

const postPause = time.Minute // before a post that failed is tried again

// WarmUp is the job that loads large contests before a player has to wait for them. One that fails to load here is
// loaded on first use.
func (r *Referee) WarmUp(ctx context.Context, _ chat.Channels) {
	large, _ := store.Read(ctx, r.Store, func(tx *store.Tx) []store.Listing { return tx.LargeContests(r.Now()) })
	for _, listing := range large {
		_ = guard.Run(func() error {
			_, err := r.Load(ctx, listing.Terms)
			return err
		})
	}
}

// Tick advances the contests that are due, and waits for them.
func (r *Referee) Tick(ctx context.Context) error {
	var servers errgroup.Group
	if err := r.start(ctx, servers.Go); err != nil {
		return err
	}
	return servers.Wait()
}

// Run is the job that keeps contests on schedule. Servers take turns, one contest at a time, so that no server's work
// holds up another's.
func (r *Referee) Run(ctx context.Context, _ chat.Channels) {
	var servers sync.WaitGroup
	defer servers.Wait()
	var failure atomic.Pointer[error]
	job.Poll(ctx, r.Log, "contests are behind schedule", func(ctx context.Context) error {
		if err := failure.Swap(nil); err != nil {
			return *err
		}
		return r.start(ctx, func(work func() error) {
			servers.Go(func() {
				if err := work(); err != nil {
					failure.Store(&err)
				}
			})
		})
	})
}

// start calls launch with the work of each server that has a contest due and is not busy.
func (r *Referee) start(ctx context.Context, launch func(work func() error)) error {
	due, err := store.Read(ctx, r.Store, func(tx *store.Tx) []store.Listing { return r.Due(tx, r.Now()) })
	byServer := map[string][]history.Terms{}
	for _, listing := range due {
		byServer[listing.Server] = append(byServer[listing.Server], listing.Terms)
	}
	for server, contests := range byServer {
		if _, busy := r.busy.LoadOrStore(server, true); busy {
			continue
		}
		launch(func() error {
			defer r.busy.Delete(server)
			for _, terms := range contests {
				if err := r.turns.Do(ctx, server, func() error { return r.advanceOrPostpone(ctx, terms) }); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return err
}

// advanceOrPostpone returns only errors of the database, so that a contest whose post fails holds up no other.
func (r *Referee) advanceOrPostpone(ctx context.Context, terms history.Terms) error {
	ctx = store.OnBehalfOf(ctx, terms.Server)
	err := guard.Run(func() error {
		_, err := r.Advance(ctx, terms)
		return err
	})
	switch {
	case errors.Is(err, store.ErrDeleted):
		return nil
	case err == nil || ctx.Err() != nil || store.Unavailable(err):
		return err
	}
	r.Log.Error("a contest's post failed", "server", terms.Server, "contest", terms.Number, "error", err)
	return r.Store.Write(ctx, func(tx *store.Tx) { tx.PostponeContest(terms, r.Now().Add(postPause)) })
}

// Advance makes all of a contest's posts that are due, in order, and returns the contest.
func (r *Referee) Advance(ctx context.Context, terms history.Terms) (c contest.Contest, err error) {
	err = r.withLock(ctx, terms, func(l *liveContest) error {
		for {
			if c, err = store.Read(ctx, r.Store, l.catchUp); err != nil {
				return err
			}
			e, ok := c.Next()
			if !ok || e.At.After(r.Now()) {
				return nil
			}
			e.At = r.Now()
			if err := r.step(ctx, l, e); err != nil && !errors.Is(err, store.ErrOvertaken) {
				return err
			}
		}
	})
	return c, err
}

func (r *Referee) step(ctx context.Context, l *liveContest, e history.Event) error {
	if r.Announce == nil {
		return r.commit(ctx, l, store.Addition{Event: e}, nil)
	}
	var reply chat.Reply
	// Results draw members' answers, and a panic there would come back at every start of the bot.
	err := guard.Run(func() (err error) {
		reply, err = r.Announce(ctx, l.contest, e)
		return err
	})
	if err != nil {
		return err
	}
	return r.commit(ctx, l, store.Addition{Event: e}, func(contest.Contest) chat.Reply { return reply })
}
