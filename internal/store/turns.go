package store

import (
	"context"
	"database/sql"
	"errors"
	"runtime"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/job"
	"github.com/gridbot/gridbot/internal/queue"
)

const (
	// slowWrite is the longest that a write may hold the lock without being reported.
	slowWrite = 100 * time.Millisecond
	// lockoutPatience is how long a request waits, in all, for a database that is known to be locked.
	lockoutPatience = time.Second
)

// A SlowWrite is a transaction that kept all other writers waiting.
type SlowWrite struct {
	Took time.Duration
	// Server is empty for the bot's own work.
	Server string
	// Function is the name of the one that asked for the write.
	Function string
}

// A request is work for a server, which may take many transactions and wait between them.
type request struct {
	server string
	began  time.Time
}

type requestKey struct{}

// OnBehalfOf returns the context for a server's request that begins now. Its transactions take turns with
// those of other servers, and all the time from now on counts towards its wait for a locked database.
func OnBehalfOf(ctx context.Context, server string) context.Context {
	return context.WithValue(ctx, requestKey{}, request{server, time.Now()})
}

func requestOf(ctx context.Context) request {
	if r, ok := ctx.Value(requestKey{}).(request); ok {
		return r
	}
	return request{began: time.Now()}
}

func (s *Store) view(ctx context.Context, read func(*Tx) error) error {
	return s.inTurn(ctx, s.readers, func() error {
		return s.transact(ctx, sql.TxOptions{ReadOnly: true, Isolation: sql.LevelRepeatableRead}, read)
	})
}

// inTurn runs work in its server's turn. Whoever waits for that holds no connection.
func (s *Store) inTurn(ctx context.Context, turns *queue.Queue, work func() error) error {
	waiting, cancel := context.WithTimeoutCause(ctx, s.stepTimeout,
		&UnavailableError{Trouble: Locked, Err: errors.New("too many transactions are waiting")})
	defer cancel()
	return turns.Do(waiting, requestOf(ctx).server, work)
}

func (s *Store) update(ctx context.Context, write func(*Tx) error) error {
	var held time.Duration
	err := s.asWriter(ctx, func() (err error) {
		held, err = s.withLock(ctx, write)
		if held == 0 && isLocked(err) {
			s.beginLockout(context.WithoutCancel(ctx), err)
		}
		return err
	})
	if held > slowWrite && s.OnSlowWrite != nil {
		s.OnSlowWrite(SlowWrite{held, requestOf(ctx).server, caller()})
	}
	return err
}

// caller names the function that has called the store.
func caller() string {
	for depth := 2; ; depth++ {
		address, _, _, _ := runtime.Caller(depth)
		if name := runtime.FuncForPC(address).Name(); !strings.Contains(name, "store.(*Store).") {
			return name
		}
	}
}

// withLock runs a write transaction, and returns how long it held the lock that all processes share.
func (s *Store) withLock(ctx context.Context, write func(*Tx) error) (held time.Duration, err error) {
	var locked time.Time
	err = s.transact(ctx, sql.TxOptions{Isolation: sql.LevelReadCommitted}, func(tx *Tx) error {
		if s.dialect.lock(tx); tx.err != nil {
			return tx.err
		}
		locked = time.Now()
		return write(tx)
	})
	if locked.IsZero() {
		return 0, err
	}
	return time.Since(locked), err
}

// asWriter runs work as this process's one writer.
func (s *Store) asWriter(ctx context.Context, work func() error) error {
	r := requestOf(ctx)
	if err := s.awaitLockout(r); err != nil {
		return err
	}
	return s.inTurn(ctx, s.writers, func() error {
		if err := s.awaitLockout(r); err != nil {
			return err
		}
		return work()
	})
}

// A lockout lasts from when a write gives up on another process's lock until that is free. Meanwhile no request
// tries for the lock, because each request in a queue, such as a contest's, would wait for all the earlier tries.
type lockout struct {
	err  error
	over chan struct{}
}

func (s *Store) beginLockout(ctx context.Context, err error) {
	l := &lockout{err, make(chan struct{})}
	s.lockout.Store(l)
	go func() {
		for isLocked(err) && job.Sleep(ctx, 10*time.Millisecond) { // SQLite may refuse without waiting.
			_, err = s.withLock(ctx, func(*Tx) error { return nil })
		}
		s.lockout.Store(nil)
		close(l.over)
	}()
}

func (s *Store) awaitLockout(r request) error {
	l := s.lockout.Load()
	if l == nil {
		return nil
	}
	select {
	case <-l.over:
		return nil
	case <-time.After(time.Until(r.began.Add(lockoutPatience))):
		return l.err
	}
}

func isLocked(err error) bool {
	failure, ok := errors.AsType[*UnavailableError](err)
	return ok && failure.Trouble == Locked
}
