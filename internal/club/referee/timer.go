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
	"github.com/gridbot/gridbot/internal/queue"
	"github.com/gridbot/gridbot/internal/store"
)

const (
	postPause = time.Minute // before a post that failed is tried again
	// How many servers' contests are advanced at once, and how many servers' duels.
	contestWorkers, duelWorkers = 4, 2
)

// A timer advances what is due. Servers take turns, a contest at a time, and none has more than one worker.
type timer struct {
	*Referee
	listDue func(*store.Tx, time.Time) ([]store.Listing, error)
	turns   *queue.Queue
	busy    sync.Map // the servers whose contests are being advanced
}

func (r *Referee) contestTimer() *timer {
	return &timer{Referee: r, listDue: (*store.Tx).DueContests, turns: queue.ByServer(contestWorkers)}
}

func (r *Referee) duelTimer() *timer {
	return &timer{Referee: r, listDue: (*store.Tx).DueDuels, turns: queue.ByServer(duelWorkers)}
}

// Run is the job that keeps every contest on schedule.
func (r *Referee) Run(ctx context.Context, _ chat.Channels) {
	var warming sync.WaitGroup
	defer warming.Wait()
	warming.Go(func() { r.warmUp(ctx) })
	r.contestTimer().run(ctx, "contests are behind schedule")
}

// RunDuels is the job that ends duels. It is apart, so that no contest's post waits while a replay is drawn.
func (r *Referee) RunDuels(ctx context.Context, _ chat.Channels) {
	r.duelTimer().run(ctx, "duels are behind schedule")
}

// warmUp reads large contests before a player has to wait for it. What fails here is read on first use.
func (r *Referee) warmUp(ctx context.Context) {
	large, _ := store.Get(ctx, r.store, func(tx *store.Tx) ([]store.Listing, error) {
		return tx.LargeContests(r.now())
	})
	for _, listing := range large {
		_ = guard.Run(func() error {
			_, err := r.Load(ctx, listing.Terms)
			return err
		})
	}
}

// Tick advances the contests that are due, and waits for them.
func (r *Referee) Tick(ctx context.Context) error { return r.contestTimer().tick(ctx) }

// TickDuels does the same for duels.
func (r *Referee) TickDuels(ctx context.Context) error { return r.duelTimer().tick(ctx) }

func (t *timer) tick(ctx context.Context) error {
	var servers errgroup.Group
	if err := t.start(ctx, servers.Go); err != nil {
		return err
	}
	return servers.Wait()
}

// run never waits for one server's work before it looks for the next. A failure pauses it, as it does any job.
func (t *timer) run(ctx context.Context, warning string) {
	var servers sync.WaitGroup
	defer servers.Wait()
	var failure atomic.Pointer[error]
	job.Poll(ctx, t.log, warning, func(ctx context.Context) error {
		if err := failure.Swap(nil); err != nil {
			return *err
		}
		return t.start(ctx, func(work func() error) {
			servers.Go(func() {
				if err := work(); err != nil {
					failure.Store(&err)
				}
			})
		})
	})
}

// start passes launch the work of each server that has something due and is not busy.
func (t *timer) start(ctx context.Context, launch func(work func() error)) error {
	due, err := store.Get(ctx, t.store, func(tx *store.Tx) ([]store.Listing, error) { return t.listDue(tx, t.now()) })
	byServer := map[string][]history.Terms{}
	for _, listing := range due {
		byServer[listing.Server] = append(byServer[listing.Server], listing.Terms)
	}
	for server, contests := range byServer {
		if _, busy := t.busy.LoadOrStore(server, true); busy {
			continue
		}
		launch(func() error {
			defer t.busy.Delete(server)
			for _, terms := range contests {
				if err := t.turns.Do(ctx, server, func() error { return t.advanceOrPostpone(ctx, terms) }); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return err
}

// advanceOrPostpone fails only with the database, so that a contest whose post fails holds up no other.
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
	r.log.Error("a contest's post failed", "server", terms.Server, "contest", terms.Number, "error", err)
	return r.store.Update(ctx, func(tx *store.Tx) error { return tx.PostponeContest(terms, r.now().Add(postPause)) })
}

// Advance makes all of a contest's posts that are due, in order, and returns the contest.
func (r *Referee) Advance(ctx context.Context, terms history.Terms) (c contest.Contest, err error) {
	err = r.withLock(ctx, terms, func(l *liveContest) error {
		for {
			if err := r.store.View(ctx, l.catchUp); err != nil {
				return err
			}
			c = l.contest
			e, ok := c.Next()
			if !ok || e.At.After(r.now()) {
				return nil
			}
			e.At = r.now()
			if err := r.step(ctx, l, e); err != nil && !errors.Is(err, store.ErrOvertaken) {
				return err
			}
		}
	})
	return c, err
}

func (r *Referee) step(ctx context.Context, l *liveContest, e history.Event) error {
	announce := r.announce
	if l.contest.Preset == contest.Duel {
		announce = r.replay
	}
	var reply chat.Reply
	// Results draw members' answers, and a panic there would come back at every start of the bot.
	err := guard.Run(func() (err error) {
		reply, err = announce(ctx, l.contest, e)
		return err
	})
	if err != nil {
		return err
	}
	return r.commit(ctx, l, store.Addition{Event: e}, func(contest.Contest) chat.Reply { return reply })
}
