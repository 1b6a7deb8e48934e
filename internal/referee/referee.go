// Package referee runs contests: it records what members do, and posts what falls due.
//
// It keeps each live contest in memory, and before every use applies the events
// that other processes have stored. An event is stored only as the successor of
// the one that its decision saw, in one transaction with its post. So whoever
// loses a race decides again, and nothing happens twice.
package referee

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/outbox"
	"github.com/gridbot/gridbot/internal/store"
)

// What the contests in memory may weigh, and how long an idle one stays.
const (
	memoryBytes  = 64 << 20
	contestBytes = 2 << 10
	eventBytes   = 50
	idleTime     = 24 * time.Hour
)

// An Announcer words the post for one of the bot's own events, given the contest just before it.
type Announcer func(ctx context.Context, before contest.Contest, e contest.Event) (chat.Reply, error)

// A Referee is safe for concurrent use, and any number may share a database.
type Referee struct {
	store    *store.Store
	now      func() time.Time
	log      *slog.Logger
	announce Announcer

	finding sync.Mutex
	desks   *cache.Cache[contest.Fingerprint, *desk]
}

// A desk holds a contest for one goroutine at a time.
type desk struct {
	turn    chan struct{}
	contest contest.Contest
	// unconfirmed holds the interactions of answers whose commit may have taken effect.
	unconfirmed map[answer]string
}

// An answer is what stays the same when a member sends it again.
type answer struct {
	by           contest.Player
	task         int
	text, source contest.Hash
}

// New returns a referee. It touches nothing until it is used.
func New(s *store.Store, now func() time.Time, log *slog.Logger, announce Announcer) *Referee {
	return &Referee{store: s, now: now, log: log, announce: announce, desks: cache.New[contest.Fingerprint, *desk](memoryBytes, idleTime)}
}

func (r *Referee) atDesk(ctx context.Context, terms contest.Terms, work func(*desk) error) (err error) {
	r.finding.Lock()
	d, ok := r.desks.Get(terms.ID())
	if !ok {
		d = &desk{turn: make(chan struct{}, 1), unconfirmed: map[answer]string{}}
		r.desks.Put(terms.ID(), d, contestBytes)
	}
	r.finding.Unlock()

	select {
	case d.turn <- struct{}{}:
		defer func() { <-d.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if d.contest.Secret == "" {
		if d.contest, err = contest.New(terms); err != nil {
			return err
		}
	}
	err = work(d)
	if errors.Is(err, store.ErrRewound) {
		d.contest = contest.Contest{}
	}
	r.desks.Put(terms.ID(), d, min(contestBytes+eventBytes*d.contest.Seq, memoryBytes/2))
	return err
}

func (d *desk) catchUp(tx *store.Tx) (err error) {
	d.contest, err = tx.CatchUp(d.contest)
	return err
}

// Load returns a contest as it stands.
func (r *Referee) Load(ctx context.Context, terms contest.Terms) (c contest.Contest, err error) {
	err = r.atDesk(ctx, terms, func(d *desk) error {
		err := r.store.View(ctx, d.catchUp)
		c = d.contest
		return err
	})
	return c, err
}

// An Act is something that a member does.
type Act struct {
	// Interaction, if set, makes a second delivery of the act harmless.
	Interaction string
	// Members are the one who acts, and then anyone whom the act names.
	Members []contest.Member
	Content contest.Content
	// Event makes the event from the contest as it stands. It may be asked again.
	Event func(contest.Contest) contest.Event
	// Post, if set, words a notice for the contest's channel.
	Post func(after contest.Contest) chat.Reply
}

// Record stores an act that the rules admit, and returns only after a durable
// commit. An act that was recorded before yields its event again, as does
// an answer that is sent again after [store.ErrUnconfirmed].
func (r *Referee) Record(ctx context.Context, terms contest.Terms, act Act) (after contest.Contest, e contest.Event, err error) {
	err = r.atDesk(ctx, terms, func(d *desk) error {
		for {
			e, err = r.record(ctx, d, act)
			if after = d.contest; !errors.Is(err, store.ErrOvertaken) {
				return err
			}
		}
	})
	return after, e, err
}

func (r *Referee) record(ctx context.Context, d *desk, act Act) (contest.Event, error) {
	var e contest.Event
	var sent answer
	var recorded bool
	err := r.store.View(ctx, func(tx *store.Tx) error {
		if err := d.catchUp(tx); err != nil {
			return err
		}
		e = act.Event(d.contest).Holding(act.Content)
		e.Seq, e.By = d.contest.Seq+1, act.Members[0].Player
		sent = answer{e.By, e.Task, e.Text, e.Source}
		for _, interaction := range []string{act.Interaction, d.unconfirmed[sent]} {
			if interaction == "" {
				continue
			}
			earlier, err := tx.EventOf(d.contest.Terms, interaction)
			if !errors.Is(err, store.ErrNotFound) {
				e, recorded = earlier, true
				return err
			}
		}
		return admit(tx, d.contest, e, act.Content.Size())
	})
	if err == nil && !recorded {
		add := store.Addition{Event: e, Content: act.Content, Interaction: act.Interaction, Members: act.Members}
		err = r.commit(ctx, d, add, act.Post)
	}
	switch {
	case e.Kind != contest.Answered:
	case err == nil:
		delete(d.unconfirmed, sent)
	case errors.Is(err, store.ErrUnconfirmed):
		d.unconfirmed[sent] = act.Interaction
	}
	return e, err
}

// admit applies the contest's rules, and to an answer of some size the budgets too.
func admit(tx *store.Tx, c contest.Contest, e contest.Event, size int) error {
	if err := c.Admit(e); err != nil || e.Kind != contest.Answered {
		return err
	}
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

// commit stores an event with its post, and only then lets the desk see it.
func (r *Referee) commit(ctx context.Context, d *desk, add store.Addition, word func(after contest.Contest) chat.Reply) error {
	after := d.contest.With(add.Event)
	post := outbox.Post{Server: after.Server, Channel: after.Channel, Name: posterName(after, add.Event.Kind)}
	if word != nil {
		post.Reply = word(after)
	}
	edits, err := r.posterEdits(ctx, after, add.Event)
	if err != nil {
		return err
	}
	err = r.store.Update(ctx, func(tx *store.Tx) error {
		if err := tx.AddEvent(after, add); err != nil || word == nil {
			return err
		}
		if add.Event.Kind == contest.Started {
			settings, err := tx.Settings(after.Server)
			if err != nil {
				return err
			}
			post.PingRole = settings.PingRole
		}
		return r.enqueue(tx, append([]outbox.Post{post}, edits...))
	})
	if err == nil {
		d.contest = after
	}
	return err
}
