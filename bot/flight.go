package bot

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"
)

// The stages of stopping, which together stay under ten seconds.
const (
	timeToFinish    = 4 * time.Second // Work goes on undisturbed.
	timeToWrapUp    = time.Second     // Handlers are cancelled, and may return their best so far.
	timeToApologise = 3 * time.Second // The last replies go out.
)

var errStopping = errors.New("the bot is stopping")

// A flight is the interactions being answered.
type flight struct {
	// These end one after another on a stop: handlers run on work, are waited
	// for on waiting, and their replies are sent on sending.
	work, waiting, sending context.Context
	endStage               [3]context.CancelCauseFunc
	stopping               atomic.Bool

	mu     sync.Mutex
	count  int
	landed chan struct{}
}

func newFlight() *flight {
	f := &flight{landed: make(chan struct{}, 1)}
	for i, stage := range []*context.Context{&f.work, &f.waiting, &f.sending} {
		*stage, f.endStage[i] = context.WithCancelCause(context.Background())
	}
	return f
}

// launch runs answer on its own goroutine. Unlike a WaitGroup's Go, it may be called during land.
func (f *flight) launch(answer func()) {
	f.add(1)
	go func() {
		defer f.add(-1)
		answer()
	}()
}

func (f *flight) add(n int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.count += n; f.count == 0 && f.stopping.Load() && len(f.landed) == 0 {
		f.landed <- struct{}{}
	}
}

// land returns once every interaction is answered, or the time is up.
func (f *flight) land() {
	f.stopping.Store(true)
	f.add(0)
	landed := false
	for i, limit := range []time.Duration{timeToFinish, timeToWrapUp, timeToApologise} {
		if !landed {
			select {
			case <-f.landed:
				landed = true
			case <-time.After(limit):
			}
		}
		f.endStage[i](errStopping)
	}
}
