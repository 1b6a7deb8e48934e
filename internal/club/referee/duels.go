package referee

import (
	"context"
	"errors"
	"fmt"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/guard"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
)

// A Duel is a contest of that format, with who plays it.
type Duel struct {
	contest.Contest
	Pairing history.Pairing
}

// A DuelView makes the one message that a duel has.
type DuelView interface {
	// Message words it. It is called within a transaction.
	Message(Duel) chat.Reply
	// Replay draws what it ends with, if anything.
	Replay(context.Context, Duel) ([]chat.File, error)
}

// LoadDuel returns the duel with a number, which is below 0. It is a mistake if the server has none.
func (r *Referee) LoadDuel(ctx context.Context, server string, number int) (Duel, error) {
	listing, err := r.listing(ctx, server, min(0, number))
	if errors.Is(err, store.ErrNotFound) {
		return Duel{}, mistake.New("this duel is no longer kept; /duel starts another")
	}
	if err != nil {
		return Duel{}, err
	}
	c, err := r.Load(ctx, listing.Terms)
	if err != nil {
		return Duel{}, err
	}
	return r.paired(ctx, c)
}

func (r *Referee) paired(ctx context.Context, c contest.Contest) (Duel, error) {
	p, err := store.Get(ctx, r.store, func(tx *store.Tx) (history.Pairing, error) { return tx.Pairing(c.Terms) })
	return Duel{c, p}, err
}

// ActInDuel accepts, declines or withdraws a challenge, or gives a duel up. What the rules refuse is a mistake.
func (r *Referee) ActInDuel(ctx context.Context, t history.Terms, by Actor, kind history.EventKind) (Duel, error) {
	c, _, err := r.Record(ctx, t, by.act(t, history.Event{Kind: kind}))
	if err != nil {
		return Duel{}, err
	}
	return r.paired(ctx, c)
}

// replay is the [Announcer] of a duel, whose only post is its end. A duel ends even if it cannot be drawn.
func (r *Referee) replay(ctx context.Context, c contest.Contest, _ history.Event) (reply chat.Reply, err error) {
	d, err := r.paired(ctx, c)
	if err != nil {
		return reply, err
	}
	err = guard.Run(func() (err error) {
		reply.Files, err = r.Duels.Replay(ctx, d)
		return err
	})
	if err != nil && ctx.Err() == nil && !store.Unavailable(err) {
		r.log.Error("a duel ends without its replay", "server", c.Server, "contest", c.Number, "error", err)
		return reply, nil
	}
	return reply, err
}

// followDuel brings a duel's pairing, the ratings and its message up to an event, in that event's transaction.
func (r *Referee) followDuel(tx *store.Tx, c contest.Contest, add store.Addition, replay []chat.File) error {
	p, err := tx.Pairing(c.Terms)
	if err != nil {
		return err
	}
	switch e := add.Event; {
	case e.Kind == history.Accepted:
		err = pair(tx, c.Server, &p, add.Members[0], e.At)
	case e.Kind == history.Results && c.Duel.Accepted:
		p.Outcome = c.Duel.Outcome()
		err = rate(tx, c.Server, p)
	case e.Kind == history.Answered && !e.Right:
		return nil
	case e.Kind != history.Results && c.Phase(e.At) == history.Finished:
		return nil // The results follow at once.
	}
	if err != nil {
		return err
	}
	reply := r.Duels.Message(Duel{c, p})
	reply.Files = replay
	edit := chat.Post{Server: c.Server, Name: duelPostName(c.Terms), Reply: reply, Edit: true}
	return outbox.Enqueue(tx, r.now(), edit)
}

func duelPostName(t history.Terms) string { return fmt.Sprint(t.ID(), "/duel") }
