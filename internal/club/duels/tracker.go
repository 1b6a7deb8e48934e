package duels

import (
	"context"
	"log/slog"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/guard"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
	"github.com/gridbot/gridbot/internal/when"
)

// A Tracker keeps each duel's pairing, its players' ratings and its message in step with its events.
type Tracker struct {
	Store *store.Store
	View  View
	Now   func() time.Time
	Log   *slog.Logger
}

// Track is the tracker's [referee.Listener].
func (t Tracker) Track(ctx context.Context, change referee.Change) (referee.Write, error) {
	c, e := change.After, change.Event
	var replay []chat.File
	switch {
	case e.Kind == history.Results:
		var err error
		if replay, err = t.replay(ctx, change.Before); err != nil {
			return nil, err
		}
	case e.Kind == history.Answered && !e.Right:
		return nil, nil
	case e.Kind != history.Accepted && c.Phase(e.At) == history.Finished:
		return nil, nil // The results follow at once.
	}
	return func(tx *store.Tx) error {
		p, err := tx.Pairing(c.Terms)
		switch {
		case err != nil:
		case e.Kind == history.Accepted:
			err = pair(tx, c.Server, &p, change.Members[0], e.At)
		case e.Kind == history.Results && c.Duel.Accepted:
			p.Result = c.Duel.Result()
			rate(tx, c.Server, p)
		}
		if err != nil {
			return err
		}
		d := Duel{c, p}
		edit := chat.Post{Server: c.Server, Name: postName(c.Terms), Reply: t.View.Message(d), Edit: true}
		edit.Reply.Files = replay
		outbox.Enqueue(tx, t.Now(), edit)
		if e.Kind != history.Accepted || p.Sides[0].User == "" {
			return nil
		}
		call := chat.Post{Server: c.Server, Channel: c.Channel, Reply: t.View.Accepted(d), Lifetime: contest.DuelTime}
		outbox.Enqueue(tx, t.Now(), call)
		return nil
	}, nil
}

// replay draws the duel. It logs a failure to draw instead of returning it, so that the duel still ends.
func (t Tracker) replay(ctx context.Context, c contest.Contest) (files []chat.File, err error) {
	d := Duel{Contest: c}
	steps, err := store.Get(ctx, t.Store, func(tx *store.Tx) (_ []Steps, err error) {
		d.Pairing, err = tx.Pairing(c.Terms)
		return loadSteps(tx, d), err
	})
	if err != nil {
		return nil, err
	}
	err = guard.Run(func() (err error) {
		files, err = t.View.Replay(d, steps)
		return err
	})
	if err != nil {
		t.Log.Error("a duel ends without its replay", "server", c.Server, "contest", c.Number, "error", err)
	}
	return files, nil
}

// pair stores who accepted a challenge, and the ratings that the duel starts from.
func pair(tx *store.Tx, server string, p *history.Pairing, opponent history.Member, at time.Time) error {
	p.Sides[1] = tx.SaveDuellist(server, opponent.User, opponent.Name)
	switch {
	case tx.InDuel(p.Sides[0].ID, at):
		return mistake.New("the challenger is in another duel; try again when it is over")
	case tx.InDuel(p.Sides[1].ID, at):
		return errInADuel
	}
	rated := tx.RatedDuelsSince(p.Sides[0].ID, p.Sides[1].ID, at.Add(-when.Day))
	p.Began, p.Rated = at, p.Rated || rated < RatedPerDay
	p.Sides[0].Rating = tx.Rating(p.Sides[0].ID)
	p.Turn = tx.NextTurn()
	tx.SavePairing(*p)
	return nil
}
