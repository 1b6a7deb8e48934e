package bot

import (
	"context"
	"errors"
	"sync/atomic"
	"time"
)

var errStopping = errors.New("the bot is stopping")

// A shutdown stops the interactions being answered, in stages that together take under ten seconds.
type shutdown struct {
	begun atomic.Bool
	// active counts the interactions being answered. More may come during the shutdown.
	active atomic.Int64
	// Handlers run until work ends, and may then return their best so far until waiting does.
	// The last replies go out until sending ends.
	work, waiting, sending stage
}

// A stage is a context that ends a grace period after the stage before it.
type stage struct {
	context.Context
	end   context.CancelCauseFunc
	grace time.Duration
}

func newStage(grace time.Duration) stage {
	ctx, end := context.WithCancelCause(context.Background())
	return stage{ctx, end, grace}
}

func newShutdown() *shutdown {
	return &shutdown{
		work:    newStage(4 * time.Second),
		waiting: newStage(time.Second),
		sending: newStage(3 * time.Second),
	}
}

// track runs answer on its own goroutine, and makes a shutdown wait for it.
func (s *shutdown) track(answer func()) {
	s.active.Add(1)
	go func() {
		defer s.active.Add(-1)
		answer()
	}()
}

// run returns once every interaction is answered, or the time is up.
func (s *shutdown) run() {
	s.begun.Store(true)
	for _, stage := range []stage{s.work, s.waiting, s.sending} {
		deadline := time.Now().Add(stage.grace)
		for s.active.Load() > 0 && time.Now().Before(deadline) {
			time.Sleep(5 * time.Millisecond)
		}
		stage.end(errStopping)
	}
}
