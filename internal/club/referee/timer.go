package referee

import (
	"context"
	"errors"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/guard"
	"github.com/gridbot/gridbot/internal/job"
	"github.com/gridbot/gridbot/internal/store"
)

const (
	tickInterval = 250 * time.Millisecond
	postPause    = time.Minute // before a post that failed is tried again
)

// Run is the job that keeps every contest on schedule.
func (r *Referee) Run(ctx context.Context, _ chat.Channels) {
	r.warmUp(ctx)
	job.Repeat(ctx, tickInterval, r.log, "contests are behind schedule", r.Tick)
}

// RunDuels is the job that ends duels. It is apart, so that no contest's post waits while a replay is drawn.
func (r *Referee) RunDuels(ctx context.Context, _ chat.Channels) {
	job.Repeat(ctx, tickInterval, r.log, "duels are behind schedule", r.TickDuels)
}

// warmUp reads large contests before a player has to wait for it. What fails here is read on first use.
func (r *Referee) warmUp(ctx context.Context) {
	large, _ := store.Get(ctx, r.store, func(tx *store.Tx) ([]store.Listing, error) {
		return tx.LargeContests(r.now())
	})
	for _, listing := range large {
		_, _ = r.Load(ctx, listing.Terms)
	}
}

// Tick advances the contests that are due. One that fails does not hold up the others.
func (r *Referee) Tick(ctx context.Context) error { return r.tick(ctx, (*store.Tx).DueContests) }

// TickDuels does the same for duels.
func (r *Referee) TickDuels(ctx context.Context) error { return r.tick(ctx, (*store.Tx).DueDuels) }

func (r *Referee) tick(ctx context.Context, listDue func(*store.Tx, time.Time) ([]store.Listing, error)) error {
	due, err := store.Get(ctx, r.store, func(tx *store.Tx) ([]store.Listing, error) { return listDue(tx, r.now()) })
	for i := 0; err == nil && i < len(due); i++ {
		terms := due[i].Terms
		_, err = r.Advance(ctx, terms)
		switch {
		case errors.Is(err, store.ErrDeleted):
			err = nil
		case err != nil && ctx.Err() == nil && !store.Unavailable(err):
			r.log.Error("a contest's post failed", "server", terms.Server, "contest", terms.Number, "error", err)
			err = r.store.Update(ctx, func(tx *store.Tx) error {
				return tx.PostponeContest(terms, r.now().Add(postPause))
			})
		}
	}
	return err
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
