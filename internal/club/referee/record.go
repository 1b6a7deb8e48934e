package referee

import (
	"context"
	"errors"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/store"
)

// An Act is something that a member does.
type Act struct {
	// Interaction, if set, makes a second delivery of the act harmless.
	Interaction string
	// Members are the one who acts, and then anyone whom the act names.
	Members []history.Member
	Content history.Content
	// Event makes the event from the contest as it stands. It may be asked again.
	Event func(contest.Contest) history.Event
	// Check, if set, may refuse the act for what is stored beside the events. It too may be asked again.
	Check func(*store.Tx, contest.Contest) error
	// Post, if set, words a notice for the contest's channel.
	Post func(after contest.Contest) chat.Reply
}

// An Actor is a member at the moment at which they act.
type Actor struct {
	chat.User
	Interaction string
	At          time.Time
}

// act returns the act of an event that does not depend on how the contest stands.
func (a Actor) act(t history.Terms, e history.Event) Act {
	e.At = a.At
	return a.deciding(t, func(contest.Contest) history.Event { return e })
}

// deciding returns the act of an event that does.
func (a Actor) deciding(t history.Terms, event func(contest.Contest) history.Event) Act {
	return Act{Interaction: a.Interaction, Members: []history.Member{t.Member(a.ID, a.Name)}, Event: event}
}

// Record stores an act that the rules admit, and returns only after a durable
// commit. An act that was recorded before yields its event again, as does
// an answer that is sent again after [store.ErrUnconfirmed].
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

func (r *Referee) record(ctx context.Context, l *liveContest, act Act) (history.Event, error) {
	var e history.Event
	var content history.Content
	var sent answer
	var recorded bool
	err := r.store.View(ctx, func(tx *store.Tx) (err error) {
		if err := l.catchUp(tx); err != nil {
			return err
		}
		e = act.Event(l.contest)
		e.Seq, e.By = l.contest.Seq+1, act.Members[0].Player
		sent = answer{e.By, e.Task, history.HashOf([]byte(act.Content.Text)), history.HashOf(act.Content.Source)}
		entry := l.contest.Entry(e, act.Content, act.Members...)
		e, content = entry.Event, entry.Content
		for _, interaction := range []string{act.Interaction, l.unconfirmed[sent]} {
			if interaction == "" {
				continue
			}
			earlier, err := tx.EventOf(l.contest.Terms, interaction)
			if !errors.Is(err, store.ErrNotFound) {
				e, recorded = earlier, true
				return err
			}
		}
		if err := admit(tx, l.contest, e, act); err != nil || e.Kind != history.Mended {
			return err
		}
		e.Changed, err = l.contest.ChangedBy(e, func(each func(int, string)) error {
			return tx.Answers(l.contest.Terms, e.Task, each)
		})
		return err
	})
	if err == nil && !recorded {
		add := store.Addition{Event: e, Content: content, Interaction: act.Interaction, Members: act.Members}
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

// admit applies the contest's rules and the act's own check, and to an answer the budgets too.
func admit(tx *store.Tx, c contest.Contest, e history.Event, act Act) error {
	err := c.Admit(e)
	if err == nil && act.Check != nil {
		err = act.Check(tx, c)
	}
	if err != nil || e.Kind != history.Answered {
		return err
	}
	size := act.Content.Size()
	stored, err := tx.MemberBytes(c.Terms, e.By)
	if err != nil {
		return err
	}
	if err := contest.CheckMemberBudget(stored, size); err != nil || size <= contest.ShortAnswerBytes {
		return err
	}
	stored, err = tx.ServerBytes(c.Server)
	if err != nil {
		return err
	}
	return contest.CheckServerBudget(stored, size)
}

// commit stores an event with its post, and only then applies it in memory.
func (r *Referee) commit(
	ctx context.Context, l *liveContest, add store.Addition, word func(after contest.Contest) chat.Reply,
) error {
	after := l.contest.With(add.Event)
	add.Event.Seq, add.State = after.Seq, after.State()
	post := chat.Post{Server: after.Server, Channel: after.Channel, Name: posterName(after, add.Event.Kind)}
	if add.Event.Kind == history.Results {
		post.Name = resultsName(after.Terms, after.Seq)
	}
	if word != nil {
		post.Reply = word(after)
	}
	edits, err := r.posterEdits(ctx, after, add.Event)
	if err != nil {
		return err
	}
	follow := r.follow(l.contest, after, add.Event.Kind)
	err = r.store.Update(ctx, func(tx *store.Tx) error {
		switch err := tx.AddEvent(after.Terms, add); {
		case err == nil && after.Preset == contest.Duel:
			return r.followDuel(tx, after, add, post.Reply.Files)
		case err != nil || word == nil:
			return err
		}
		if add.Event.Kind == history.Started {
			settings, err := tx.Settings(after.Server)
			if err != nil {
				return err
			}
			post.PingRole = settings.PingRole
		}
		if err := r.enqueue(tx, append([]chat.Post{post}, edits...)); err != nil {
			return err
		}
		return follow(tx)
	})
	if err == nil {
		l.contest = after
	}
	return err
}
