// Package referee runs contests: it records what members do, and posts what falls due.
//
// It keeps each live contest in memory, and before every use applies the events
// that other processes have stored. An event is stored only if no other has been
// stored since it was checked, and in one transaction with its post and its listeners'
// writes. A process that loses a race checks again, and so nothing happens twice.
package referee

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"sync"
	"time"

	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/queue"
	"github.com/gridbot/gridbot/internal/store"
)

// The size of the cache of contests, the estimated sizes of their parts, and how long an idle one stays.
const (
	memoryBytes  = 64 << 20
	contestBytes = 2 << 10
	eventBytes   = 50
	idleTime     = 24 * time.Hour
)

// An Announcer makes the post for one of the bot's own events, given the contest just before it.
type Announcer func(ctx context.Context, before contest.Contest, e history.Event) (chat.Reply, error)

// A Change is an event that is about to be stored.
type Change struct {
	Before, After contest.Contest
	Event         history.Event
	// Members are the one who acts and anyone whom the event names. The bot's own events have none.
	Members []history.Member
}

// A Listener learns of each change before it is stored. It does any slow work at once, and returns what to write
// with the event, or nil. It may be called again for the same event, if another process stored one first.
type Listener func(context.Context, Change) (Write, error)

// A Write runs in the transaction that stores an event, so it takes effect exactly once. If it fails, the event is
// not stored.
type Write func(*store.Tx) error

// Config is what a referee works with.
type Config struct {
	Store *store.Store
	Now   func() time.Time
	Log   *slog.Logger
	// Due lists the contests that this referee must advance, and Workers is how many it advances at once.
	Due     func(*store.Tx, time.Time) []store.Listing
	Workers int
	// Announce is nil for contests that post nothing in their channel.
	Announce Announcer
	// Listeners' writes run in this order.
	Listeners []Listener
}

// A Referee is safe for concurrent use, and any number may share a database.
type Referee struct {
	Config

	// turns has servers take turns at the timer's workers, and busy holds the servers that have or await one.
	turns *queue.Queue
	busy  sync.Map
	// loads bounds the memory that reading hosts' files takes.
	loads   *queue.Queue
	finding sync.Mutex
	live    *cache.Cache[history.Fingerprint, *liveContest]
}

// A liveContest is a contest in memory. Only the holder of its lock may use it.
type liveContest struct {
	lock    chan struct{}
	contest contest.Contest
	// unconfirmed holds the interactions of answers whose commit may have taken effect.
	unconfirmed map[answer]string
}

// An answer identifies a submission that a member may send again.
type answer struct {
	by           history.Player
	task         int
	text, source history.Hash
}

// New returns a referee. It touches nothing until it is used.
func New(c Config) *Referee {
	return &Referee{
		Config: c, turns: queue.ByServer(c.Workers), loads: queue.ByServer(2),
		live: cache.New[history.Fingerprint, *liveContest](memoryBytes, idleTime),
	}
}

// withLock runs work while no other goroutine can use the contest.
func (r *Referee) withLock(ctx context.Context, terms history.Terms, work func(*liveContest) error) (err error) {
	r.finding.Lock()
	l, ok := r.live.Get(terms.ID())
	if !ok {
		l = &liveContest{lock: make(chan struct{}, 1), unconfirmed: map[answer]string{}}
		r.live.PutFor(terms.Server, terms.ID(), l, contestBytes)
	}
	r.finding.Unlock()

	select {
	case l.lock <- struct{}{}:
		defer func() { <-l.lock }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if l.contest.Secret == "" {
		if l.contest, err = r.begin(ctx, terms); err != nil {
			return err
		}
	}
	err = work(l)
	if errors.Is(err, store.ErrRewound) {
		l.contest = contest.Contest{}
	}
	weight := contestBytes + 2*l.contest.Problems.Size() + eventBytes*l.contest.Seq
	r.live.PutFor(terms.Server, terms.ID(), l, min(weight, memoryBytes/2))
	return err
}

// begin returns a contest before its first event.
func (r *Referee) begin(ctx context.Context, terms history.Terms) (contest.Contest, error) {
	if !terms.HasOwnProblems() {
		return contest.New(terms)
	}
	var problems history.Problems
	err := r.loads.Do(ctx, terms.Server, func() (err error) {
		problems, err = store.Get(ctx, r.Store, func(tx *store.Tx) (history.Problems, error) {
			return tx.Problems(terms)
		})
		return err
	})
	if errors.Is(err, store.ErrNotFound) {
		err = store.ErrDeleted
	}
	if err != nil {
		return contest.Contest{}, err
	}
	return contest.New(terms, problems...)
}

// catchUp applies the events that other processes have stored, and returns the contest.
func (l *liveContest) catchUp(tx *store.Tx) contest.Contest {
	tx.Events(l.contest.Terms, l.contest.Seq, func(e history.Event) { l.contest = l.contest.With(e) })
	return l.contest
}

// Load returns the current state of a contest.
func (r *Referee) Load(ctx context.Context, terms history.Terms) (contest.Contest, error) {
	return r.LoadListed(ctx, store.Listing{Terms: terms, Seq: math.MaxInt})
}

// LoadListed is like [Referee.Load] for a listing that was just read. It needs no transaction unless the listing has
// events that are not in memory.
func (r *Referee) LoadListed(ctx context.Context, listing store.Listing) (c contest.Contest, err error) {
	err = r.withLock(ctx, listing.Terms, func(l *liveContest) (err error) {
		if l.contest.Seq < listing.Seq {
			_, err = store.Read(ctx, r.Store, l.catchUp)
		}
		c = l.contest
		return err
	})
	return c, err
}
