// Package job repeats background work.
package job

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"
)

const (
	// pollInterval is how often [Poll] looks for work if nothing wakes it.
	pollInterval = 250 * time.Millisecond
	// pause is the least wait after a failure, which is most often the database's.
	pause = 5 * time.Second
)

// Repeat runs work at once, and again after each interval, until ctx ends. A failure is logged with the warning.
func Repeat(
	ctx context.Context, interval time.Duration, log *slog.Logger, warning string, work func(context.Context) error,
) {
	repeat(ctx, interval, nil, log, warning, work)
}

// Poll is [Repeat] for work that must not be late. It runs several times a second, and whenever one of the
// context's wakers is woken.
func Poll(ctx context.Context, log *slog.Logger, warning string, work func(context.Context) error) {
	woken := make(chan struct{}, 1)
	for _, waker := range wakers(ctx) {
		waker.polls.Store(woken, nil)
		defer waker.polls.Delete(woken)
	}
	repeat(ctx, pollInterval, woken, log, warning, work)
}

func repeat(
	ctx context.Context, interval time.Duration, woken <-chan struct{},
	log *slog.Logger, warning string, work func(context.Context) error,
) {
	for ctx.Err() == nil {
		if err := work(ctx); err != nil && ctx.Err() == nil {
			log.Warn(warning, "error", err)
			Sleep(ctx, max(interval, pause))
			continue
		}
		select {
		case <-ctx.Done():
		case <-woken:
		case <-time.After(interval):
		}
	}
}

// A Waker tells polls that there may be new work. The zero value is ready to use.
type Waker struct {
	polls sync.Map // Its keys are the channels on which they wait.
}

// Wake makes each poll run at once or, if it is running, once more. It does not wait for them.
func (w *Waker) Wake() {
	for woken := range w.polls.Range {
		select {
		case woken.(chan struct{}) <- struct{}{}:
		default:
		}
	}
}

type wakersKey struct{}

// WithWaker returns a context whose polls are woken by w, as well as by the wakers of ctx.
func WithWaker(ctx context.Context, w *Waker) context.Context {
	return context.WithValue(ctx, wakersKey{}, append(slices.Clip(wakers(ctx)), w))
}

func wakers(ctx context.Context) []*Waker {
	all, _ := ctx.Value(wakersKey{}).([]*Waker)
	return all
}

// Sleep waits, and returns false at once if ctx ends.
func Sleep(ctx context.Context, wait time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(wait):
	}
	return ctx.Err() == nil
}
