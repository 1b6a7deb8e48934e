package referee

import (
	"context"
	"errors"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/store"
)

// An Act is something that a member does.
type Act struct {
	// Interaction, if set, makes a second delivery of the act harmless.
	Interaction string
	// Members are the one who acts, and then anyone whom the act names.
	Members []history.Member
	Content history.Content
	// Event makes the event from the contest's current state. It may be called more than once.
	Event func(contest.Contest) history.Event
	// Check, if set, may refuse the act because of other stored data. It may be called more than once.
	Check func(*store.Tx, contest.Contest) error
	// Post, if set, makes a notice for the contest's channel.
	Post func(after contest.Contest) chat.Reply
}

// ActOf returns the act that records a given event.
func ActOf(by play.Actor, t history.Terms, e history.Event) Act {
	e.At = by.At
	return ActOn(by, t, func(contest.Contest) history.Event { return e })
}

// ActOn returns an act whose event depends on the state of the contest.
func ActOn(by play.Actor, t history.Terms, event func(contest.Contest) history.Event) Act {
	return Act{Interaction: by.Interaction, Members: []history.Member{t.Member(by.User.ID, by.User.Name)}, Event: event}
}

// Record stores the event of an act, and returns once it is committed. It is a mistake if the rules refuse the act. If
// the act was recorded before, Record returns the earlier event. That includes an answer that is sent again after
// [store.ErrUnconfirmed].
func (r *Referee) Record(
	ctx context.Context, terms history.Terms, act Act,
) (after contest.Contest, e history.Event, err error) {
	err = r.withLock(ctx, terms, func(l *liveContest) error {
		for {
			e, err = r.record(ctx, l, act)
			after = l.contest
			if !errors.Is(err, store.ErrOvertaken) {
				return err
			}
		}
	})
	return after, e, err
}

func (r *Referee) record(ctx context.Context, l *liveContest, act Act) (e history.Event, err error) {
	add := store.Addition{Interaction: act.Interaction, Members: act.Members}
	var sent answer
	var recorded bool
	err = r.Store.View(ctx, func(tx *store.Tx) error {
		c := l.catchUp(tx)
		e = act.Event(c)
		e.Seq, e.By = c.Seq+1, act.Members[0].Player
		sent = answer{e.By, e.Task, history.HashOf([]byte(act.Content.Text)), history.HashOf(act.Content.Source)}
		bound := c.Bind(e, act.Content, act.Members...)
		e, add.Content = bound.Event, bound.Content
		for _, interaction := range []string{act.Interaction, l.unconfirmed[sent]} {
			if interaction == "" {
				continue
			}
			if earlier, err := tx.EventOf(c.Terms, interaction); !errors.Is(err, store.ErrNotFound) {
				e, recorded = earlier, true
				return err
			}
		}
		err := admit(tx, c, e, act)
		if err == nil && e.Kind == history.Corrected {
			e.Changed = c.ChangedBy(e, func(each func(int, string)) { tx.Answers(c.Terms, e.Task, each) })
		}
		return err
	})
	if err == nil && !recorded {
		add.Event = e
		err = r.commit(ctx, l, add, act.Post)
	}
	switch {
	case e.Kind != history.Answered:
	case err == nil:
		delete(l.unconfirmed, sent)
	case errors.Is(err, store.ErrUnconfirmed):
		l.unconfirmed[sent] = act.Interaction
	}
	return e, err
}

// admit applies the contest's rules, the act's own check and, for an answer, the storage budgets.
func admit(tx *store.Tx, c contest.Contest, e history.Event, act Act) error {
	err := c.Admit(e)
	if err == nil && act.Check != nil {
		err = act.Check(tx, c)
	}
	if err != nil || e.Kind != history.Answered {
		return err
	}
	size := act.Content.Size()
	err = contest.CheckMemberBudget(tx.MemberBytes(c.Terms, e.By), size)
	if err != nil || size <= contest.ShortAnswerBytes {
		return err
	}
	return tx.CheckBudget(c.Server, size,
		"I take only answers of up to "+english.Bytes(contest.ShortAnswerBytes)+", so please tell a host")
}

// commit stores an event with its post, if it has one, and with what the listeners write.
// Only then does it apply the event in memory.
func (r *Referee) commit(
	ctx context.Context, l *liveContest, add store.Addition, post func(after contest.Contest) chat.Reply,
) error {
	after := l.contest.With(add.Event)
	add.Event.Seq, add.State = after.Seq, after.State()
	listeners := r.Listeners
	if post != nil {
		listeners = append([]Listener{r.posting(post(after))}, listeners...)
	}
	var writes []Write
	for _, listen := range listeners {
		write, err := listen(ctx, Change{l.contest, after, add.Event, add.Members})
		if err != nil {
			return err
		}
		if write != nil {
			writes = append(writes, write)
		}
	}
	err := r.Store.Update(ctx, func(tx *store.Tx) error {
		if err := tx.AddEvent(after.Terms, add); err != nil {
			return err
		}
		for _, write := range writes {
			if err := write(tx); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		l.contest = after
	}
	return err
}

// PostOverdue makes any posts that are overdue, so that a notice that follows cannot come before the start.
func (r *Referee) PostOverdue(ctx context.Context, t history.Terms) {
	if _, err := r.Advance(ctx, t); err != nil {
		r.Log.Warn("a contest is behind schedule", "server", t.Server, "contest", t.Number, "error", err)
	}
}
