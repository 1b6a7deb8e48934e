package duels

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/guard"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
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
	d, err := withPairing(ctx, t.Store, c)
	if err != nil {
		return nil, err
	}
	steps, err := store.Read(ctx, t.Store, func(tx *store.Tx) []Steps { return loadSteps(tx, d) })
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
	refusals := [2]error{mistake.New("the challenger is in another duel; try again when it is over"), errInADuel}
	for side, duellist := range p.Sides {
		if tx.InDuel(duellist.ID, at) {
			return refusals[side]
		}
	}
	rated := tx.RatedDuelsSince(p.Sides[0].ID, p.Sides[1].ID, at.Add(-day))
	p.Began, p.Rated = at, p.Rated || rated < contest.RatedPerDay
	p.Sides[0].Rating = tx.Rating(p.Sides[0].ID)
	p.Turn = tx.NextTurn()
	tx.SavePairing(*p)
	return nil
}

// rate stores a duel's result, and updates the ratings. It also rates all later duels again, since a correction may
// change them.
func rate(tx *store.Tx, server string, p history.Pairing) {
	pairings := tx.PairingsFrom(server, p.Turn)
	stored := slices.Clone(pairings)
	pairings[0].Result = p.Result
	ratings := contest.Rate(pairings)
	for i, pairing := range pairings {
		if pairing == stored[i] {
			continue
		}
		tx.SavePairing(pairing)
		for _, side := range pairing.Sides {
			tx.SaveRating(side.ID, ratings[side.ID])
		}
	}
}
