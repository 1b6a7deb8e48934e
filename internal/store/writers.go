package store

import (
	"context"
	"database/sql"
	"errors"
	"reflect"
	"runtime"
	"time"
)

// slowWrite is the longest that a write may hold the lock without being reported.
const slowWrite = 100 * time.Millisecond

// A SlowWrite is a transaction that kept all other writers waiting.
type SlowWrite struct {
	Took time.Duration
	// Server is empty for the bot's own work.
	Server string
	// Function is the name of what was passed to [Store.Update].
	Function string
}

// A request is work for a server, which may take many transactions and wait between them.
type request struct {
	server string
	began  time.Time
}

type requestKey struct{}

// OnBehalfOf returns the context for a server's request that begins now. Its writes take turns with those of
// other servers, and all the time since now counts as its wait for a locked database.
func OnBehalfOf(ctx context.Context, server string) context.Context {
	return context.WithValue(ctx, requestKey{}, request{server, time.Now()})
}

func requestOf(ctx context.Context) request {
	if r, ok := ctx.Value(requestKey{}).(request); ok {
		return r
	}
	return request{began: time.Now()}
}

// A lockout is a write's failure to get the lock from another process.
type lockout struct {
	at  time.Time
	err error
}

func (s *Store) update(ctx context.Context, write func(*Tx) error) error {
	var held time.Duration
	err := s.asWriter(ctx, func() error {
		var locked time.Time
		err := s.transact(ctx, sql.TxOptions{Isolation: sql.LevelReadCommitted}, func(tx *Tx) error {
			if err := s.dialect.lock(tx); err != nil {
				return err
			}
			locked = time.Now()
			s.lockout.Store(nil)
			return write(tx)
		})
		if !locked.IsZero() {
			held = time.Since(locked)
		} else if failure, ok := errors.AsType[*UnavailableError](err); ok && failure.Trouble == Locked {
			s.lockout.Store(&lockout{time.Now(), err})
		}
		return err
	})
	if held > slowWrite && s.OnSlowWrite != nil {
		s.OnSlowWrite(SlowWrite{held, requestOf(ctx).server, runtime.FuncForPC(reflect.ValueOf(write).Pointer()).Name()})
	}
	return err
}

// asWriter runs work as this process's one writer. Servers take turns, and those who wait hold no connection.
//
// Once the database is found locked, a request gets only what is left of its lockTimeout. Otherwise requests that
// queue for something else, such as their contest, would each wait that long in turn.
func (s *Store) asWriter(ctx context.Context, work func() error) error {
	r := requestOf(ctx)
	lockedOut := func() error {
		if l := s.lockout.Load(); l != nil && l.at.After(r.began) {
			return l.err
		}
		return nil
	}
	deadline := time.Now().Add(s.stepTimeout)
	refusal := error(&UnavailableError{Trouble: Locked, Err: errors.New("too many writes are waiting")})
	if err := lockedOut(); err != nil {
		deadline, refusal = r.began.Add(lockTimeout), err
	}
	waiting, cancel := context.WithDeadlineCause(ctx, deadline, refusal)
	defer cancel()
	return s.writers.Do(waiting, r.server, func() error {
		if err := lockedOut(); err != nil && time.Since(r.began) >= lockTimeout {
			return err
		}
		return work()
	})
}
