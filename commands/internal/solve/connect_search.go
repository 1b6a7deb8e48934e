package solve

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/guard"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/connect"
)

const (
	connectTimeLimit = 20 * time.Second
	connectShowEvery = time.Second
)

// connectSearches knows the running searches, so that a button can stop one.
type connectSearches struct {
	mu    sync.Mutex
	stops map[string]context.CancelFunc // by request
}

// start returns the context of a request's search, which must be stopped.
func (c *connectSearches) start(ctx context.Context, id string) (_ context.Context, stop func()) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeLimit)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stops[id] = cancel
	return ctx, func() {
		cancel()
		c.take(id)
	}
}

// connectSearch solves on one core, and now and then shows a best so far that is new.
func connectSearch(ctx context.Context, board engine.Board, fill bool,
	show func(engine.Solution)) (connect.Result, error) {
	var unshown atomic.Pointer[engine.Solution]
	unshown.Store(&engine.Solution{Board: board})
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var reporter errgroup.Group
	reporter.Go(guard.Func(func() error {
		for ticks := time.Tick(connectShowEvery); ; {
			select {
			case <-ctx.Done():
				return nil
			case <-ticks:
				if best := unshown.Swap(nil); best != nil {
					show(*best)
				}
			}
		}
	}))
	result := connect.Solve(ctx, board, fill, engine.Options{Cores: 1, Progress: func(s engine.Solution) {
		unshown.Store(&s)
	}})
	stop()
	return result, reporter.Wait()
}

func (c *connectSearches) stop(_ context.Context, req *chat.Request) (chat.Reply, error) {
	stop := c.take(req.Arg(0))
	if stop == nil {
		return chat.Reply{}, mistake.New("this search has already ended")
	}
	stop()
	return chat.Reply{Update: true, ButtonsOnly: true}, nil
}

// take forgets a search, and returns what stops it or nil.
func (c *connectSearches) take(id string) context.CancelFunc {
	c.mu.Lock()
	defer c.mu.Unlock()
	stop := c.stops[id]
	delete(c.stops, id)
	return stop
}
