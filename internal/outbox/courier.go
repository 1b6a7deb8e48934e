package outbox

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/guard"
	"github.com/gridbot/gridbot/internal/store"
)

const (
	// poll is how often the outbox is looked at.
	poll = 250 * time.Millisecond
	// pause replaces poll while the database fails.
	pause = 5 * time.Second
	// senders bounds the posts in flight, so that a slow channel holds up no other.
	senders = 8
)

// A Courier empties the outbox. Any number may work on one database.
type Courier struct {
	Store *store.Store
	Now   func() time.Time
	Log   *slog.Logger
}

// Run delivers posts until ctx ends. It is a [chat.Job].
func (c Courier) Run(ctx context.Context, channels chat.Channels) {
	var sending sync.WaitGroup
	defer sending.Wait()
	busy := make(chan struct{}, senders)
	finished := make(chan struct{}, 1) // a channel's next post may be due
	for ctx.Err() == nil {
		busy <- struct{}{}
		claim, err := c.claim(ctx)
		if err == nil {
			sending.Go(func() {
				if err := guard.Run(func() error { return c.deliver(ctx, channels, claim) }); err != nil {
					c.Log.Warn("cannot record a delivery", "post", claim.ID, "error", err)
				}
				<-busy
				select {
				case finished <- struct{}{}:
				default:
				}
			})
			continue
		}
		<-busy
		wait := poll
		if !errors.Is(err, store.ErrNotFound) && ctx.Err() == nil {
			c.Log.Warn("cannot read the outbox", "error", err)
			wait = pause
		}
		select {
		case <-ctx.Done():
		case <-finished:
		case <-time.After(wait):
		}
	}
}

// Flush tries each post that is due, one at a time, and returns when none is.
func (c Courier) Flush(ctx context.Context, channels chat.Channels) error {
	for {
		claim, err := c.claim(ctx)
		if errors.Is(err, store.ErrNotFound) {
			return nil
		}
		if err == nil {
			err = c.deliver(ctx, channels, claim)
		}
		if err != nil {
			return err
		}
	}
}
