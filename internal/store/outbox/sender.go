package outbox

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/guard"
	"github.com/gridbot/gridbot/internal/job"
	"github.com/gridbot/gridbot/internal/store"
)

const (
	// poll is how often the outbox is looked at.
	poll = 250 * time.Millisecond
	// maxInFlight bounds the posts in flight, so that a slow channel holds up no other.
	maxInFlight = 8
)

// A Sender empties the outbox. Any number may work on one database.
type Sender struct {
	Store *store.Store
	Now   func() time.Time
	Log   *slog.Logger
}

// Run delivers posts until ctx ends. It is a [chat.Job].
func (s Sender) Run(ctx context.Context, channels chat.Channels) {
	var sending sync.WaitGroup
	defer sending.Wait()
	inFlight := make(chan struct{}, maxInFlight)
	job.Repeat(ctx, poll, s.Log, "cannot read the outbox", func(ctx context.Context) error {
		for {
			inFlight <- struct{}{}
			first, err := s.claim(ctx)
			if err != nil {
				<-inFlight
				return unlessNotFound(err)
			}
			sending.Go(func() {
				defer func() { <-inFlight }()
				// The channel's next post may be due as soon as this one is sent.
				err := guard.Run(func() error {
					return errors.Join(s.deliver(ctx, channels, first), s.Flush(ctx, channels))
				})
				if err != nil && ctx.Err() == nil {
					s.Log.Warn("cannot record a delivery", "error", err)
				}
			})
		}
	})
}

func unlessNotFound(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}

// Flush tries each post that is due, one at a time, and returns when none is.
func (s Sender) Flush(ctx context.Context, channels chat.Channels) error {
	for {
		claim, err := s.claim(ctx)
		if err != nil {
			return unlessNotFound(err)
		}
		if err := s.deliver(ctx, channels, claim); err != nil {
			return err
		}
	}
}
