package outbox

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/guard"
	"github.com/gridbot/gridbot/internal/job"
	"github.com/gridbot/gridbot/internal/store"
)

// maxInFlight bounds the posts in flight, so that a slow channel holds up no other. One server may have half.
const maxInFlight = 8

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
	inFlight, servers := make(chan struct{}, maxInFlight), new(serversInFlight)
	ctx = job.WithWaker(ctx, &s.Store.DeliveryAdded)
	job.Poll(ctx, s.Log, "cannot read the outbox", func(ctx context.Context) error {
		for {
			inFlight <- struct{}{}
			first, err := servers.claim(ctx, s)
			if err != nil {
				<-inFlight
				return unlessNotFound(err)
			}
			sending.Go(func() {
				defer func() { <-inFlight }()
				err := guard.Run(func() error { return s.deliverFrom(ctx, channels, servers, first) })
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
	servers := new(serversInFlight)
	first, err := servers.claim(ctx, s)
	if err != nil {
		return unlessNotFound(err)
	}
	return s.deliverFrom(ctx, channels, servers, first)
}

// deliverFrom delivers a claim and then whatever else is due, as the channel's next post may now be.
func (s Sender) deliverFrom(ctx context.Context, channels chat.Channels, servers *serversInFlight, next claim) error {
	for {
		err := guard.Run(func() error { return s.deliver(ctx, channels, next) })
		servers.release(next.Server)
		if err != nil {
			return err
		}
		if next, err = servers.claim(ctx, s); err != nil {
			return unlessNotFound(err)
		}
	}
}

// serversInFlight lists the server of each delivery in flight.
type serversInFlight struct {
	mu      sync.Mutex
	servers []string
}

// claim passes over a server that has its half of the deliveries. While there is room for another, only one can.
func (f *serversInFlight) claim(ctx context.Context, s Sender) (claim, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	full, counts := "", map[string]int{}
	for _, server := range f.servers {
		if counts[server]++; counts[server] == maxInFlight/2 {
			full = server
		}
	}
	claimed, err := s.claim(ctx, full)
	if err == nil {
		f.servers = append(f.servers, claimed.Server)
	}
	return claimed, err
}

func (f *serversInFlight) release(server string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	i := slices.Index(f.servers, server)
	f.servers = slices.Delete(f.servers, i, i+1)
}
