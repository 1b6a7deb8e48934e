// Package store keeps everything that outlives a restart, in SQLite or in
// PostgreSQL. Both run the same SQL, and on both one writer works at a time,
// so a transaction may read, decide and write without a race.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"sync/atomic"
	"time"

	"github.com/gridbot/gridbot/internal/job"
	"github.com/gridbot/gridbot/internal/queue"
)

const (
	// lockTimeout is how long a writer waits for another process's lock.
	lockTimeout = 3 * time.Second
	// stepTimeout is how long any one step may take before the database counts as unavailable.
	stepTimeout = 6 * time.Second
	// connections bounds the pool of one process. One is kept for the writer, and a server's readers may have half.
	connections = 8
)

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	// OnSlowWrite, if set before the store is shared, is told of each write that held the lock for over 100 ms.
	OnSlowWrite func(SlowWrite)
	// DeliveryAdded is woken by each commit of this process that adds to the outbox.
	DeliveryAdded job.Waker

	db           *sql.DB
	dialect      dialect
	stepTimeout  time.Duration
	statements   statements
	readers      *queue.Queue
	writers      *queue.Queue
	lockout      atomic.Pointer[lockout]   // nil unless one is under way
	outage       atomic.Pointer[time.Time] // when a transaction last found the database unavailable
	migrated     atomic.Bool
	transactions atomic.Int64
}

// Transactions counts those that this store has begun.
func (s *Store) Transactions() int64 { return s.transactions.Load() }

// A dialect holds the little that differs between the two databases.
type dialect interface {
	// begin prepares every new transaction.
	begin(tx *Tx)
	// lock makes a new transaction the only writer among all processes.
	lock(tx *Tx)
	// commit ends a write. Any error but [ErrUnconfirmed] means that nothing was written.
	commit(tx *Tx) error
	// keepsStatements reports whether a prepared statement may outlive its transaction.
	keepsStatements() bool
	// tables lists the tables that exist.
	tables(tx *Tx) []string
	// configure applies lasting settings, once the database is known to be ours.
	configure(ctx context.Context, db *sql.DB) error
	// scrub overwrites what deleted rows have left in the files, if the database lets a client do so.
	scrub(ctx context.Context, db *sql.DB) error
	// trouble reports whether a driver's error is temporary, and of which kind.
	trouble(err error) (Trouble, bool)
}

// Open opens the database at a postgres:// URL or in a SQLite file, which it
// creates if necessary, and brings it to the current schema. A database that is
// merely unavailable is no error here: it is migrated on its first use.
func Open(ctx context.Context, url string) (*Store, error) {
	s, err := connect(url)
	if err != nil {
		return nil, err
	}
	if err := s.migrate(ctx); err != nil && !Unavailable(err) {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func connect(url string) (*Store, error) {
	open := openSQLite
	switch {
	case isPostgres(url):
		open = openPostgres
	case !isSQLite(url):
		return nil, errors.New("a database is named by the path of a SQLite file or by a postgres:// URL")
	}
	db, dialect, err := open(url)
	if err != nil {
		return nil, err
	}
	return newStore(db, dialect), nil
}

func newStore(db *sql.DB, dialect dialect) *Store {
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return &Store{
		db: db, dialect: dialect, stepTimeout: stepTimeout,
		readers: queue.Shared(connections-1, connections/2), writers: queue.ByServer(1),
	}
}

// Close releases the database.
func (s *Store) Close() error { return s.db.Close() }

// Ping reports whether the database can be read.
func (s *Store) Ping(ctx context.Context) error {
	_, err := Read(ctx, s, appliedMigrations)
	return err
}

// View runs read on one consistent snapshot. It never waits for a writer.
func (s *Store) View(ctx context.Context, read func(*Tx) error) error {
	return s.use(ctx, s.view, read)
}

// Update runs write once, as the only writer, and returns nil only after a
// durable commit. An error from write undoes everything and is returned as it
// is. All other writers wait meanwhile, so do slow work before calling.
func (s *Store) Update(ctx context.Context, write func(*Tx) error) error {
	return s.use(ctx, s.update, write)
}

// use runs a transaction on the migrated database, and notes any outage.
func (s *Store) use(ctx context.Context, run func(context.Context, func(*Tx) error) error, work func(*Tx) error) error {
	err := s.migrate(ctx)
	if err == nil {
		err = run(ctx, work)
	}
	if Unavailable(err) {
		s.outage.Store(new(time.Now()))
	}
	return err
}

// AvailableFor returns how long ago this store last found the database unavailable, or the longest duration if never.
func (s *Store) AvailableFor() time.Duration {
	if at := s.outage.Load(); at != nil {
		return time.Since(*at)
	}
	return math.MaxInt64
}

// Write is [Store.Update] for a write that fails only if the database does.
func (s *Store) Write(ctx context.Context, write func(*Tx)) error {
	return s.Update(ctx, func(tx *Tx) error {
		write(tx)
		return tx.err
	})
}

// UpdateInBatches repeats a write for as long as it finds work. It leaves other writers as much time as it takes,
// since SQLite keeps no queue for those of other processes.
func (s *Store) UpdateInBatches(ctx context.Context, batch func(*Tx) (more bool, err error)) error {
	for {
		began, more := time.Now(), false
		err := s.Update(ctx, func(tx *Tx) (err error) {
			more, err = batch(tx)
			return err
		})
		if err != nil || !more {
			return err
		}
		if !job.Sleep(ctx, time.Since(began)) {
			return ctx.Err()
		}
	}
}

// scrub overwrites deleted rows in the database's files. If it fails, later writes overwrite them.
func (s *Store) scrub(ctx context.Context) {
	_ = s.asWriter(ctx, func() error { return s.dialect.scrub(ctx, s.db) })
}

// Get is [Store.View] for a read that yields one value.
func Get[T any](ctx context.Context, s *Store, read func(*Tx) (T, error)) (value T, err error) {
	err = s.View(ctx, func(tx *Tx) (err error) {
		value, err = read(tx)
		return err
	})
	if err != nil {
		var zero T
		return zero, err
	}
	return value, nil
}

// Read is [Get] for a read that fails only if the database does.
func Read[T any](ctx context.Context, s *Store, read func(*Tx) T) (T, error) {
	return Get(ctx, s, func(tx *Tx) (T, error) { return read(tx), tx.err })
}

var (
	// ErrNotFound means that the row asked for does not exist.
	ErrNotFound = errors.New("not found")
	// ErrNewer means that a later release has migrated the database.
	ErrNewer = errors.New("the database comes from a newer release of Gridbot and was left untouched; upgrade Gridbot")
	// ErrForeign means that the database holds something else.
	ErrForeign = errors.New("this is not a Gridbot database and was left untouched; " +
		"name a new file or an empty database")
)

// Trouble is a temporary reason for which the database is unavailable.
type Trouble string

// The kinds of trouble.
const (
	Locked      Trouble = "locked"
	Full        Trouble = "full"
	Unreachable Trouble = "unreachable"
)

// An UnavailableError says that the same request may succeed later.
type UnavailableError struct {
	Trouble Trouble
	Err     error
}

func (e *UnavailableError) Error() string {
	return fmt.Sprintf("the database is %s: %v", e.Trouble, e.Err)
}

func (e *UnavailableError) Unwrap() error { return e.Err }

// Unavailable reports whether err is, or wraps, an [UnavailableError].
func Unavailable(err error) bool {
	_, ok := errors.AsType[*UnavailableError](err)
	return ok
}
