// Package servers keeps each server's settings, and tells where the bot's posts are refused.
package servers

import (
	"context"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/store"
)

// A Service is for those who may manage the server.
type Service struct{ Store *store.Store }

// Settings returns a server's settings, which are empty until some are saved.
func (s Service) Settings(ctx context.Context, server string) (store.Settings, error) {
	return store.Get(ctx, s.Store, func(tx *store.Tx) (store.Settings, error) { return tx.Settings(server) })
}

// Change saves what change makes of a server's settings, unless it fails.
func (s Service) Change(
	ctx context.Context, server string, change func(*store.Settings) error,
) (settings store.Settings, err error) {
	err = s.Store.Update(ctx, func(tx *store.Tx) (err error) {
		if settings, err = tx.Settings(server); err != nil {
			return err
		}
		if err := change(&settings); err != nil {
			return err
		}
		return tx.SaveSettings(server, settings)
	})
	return settings, err
}

// Troubles lists a server's channels in which posts wait after a refusal.
func (s Service) Troubles(ctx context.Context, server string) ([]store.ChannelTrouble, error) {
	return store.Get(ctx, s.Store, func(tx *store.Tx) ([]store.ChannelTrouble, error) {
		return tx.ChannelTroubles(server)
	})
}

// RetryPosts has a channel's refused posts tried again now, and reports whether it has any.
func (s Service) RetryPosts(ctx context.Context, server, channel string, now time.Time) (bool, error) {
	troubles, err := s.Troubles(ctx, server)
	if !slices.ContainsFunc(troubles, func(t store.ChannelTrouble) bool { return t.Channel == channel }) {
		return false, err
	}
	return true, s.Store.Update(ctx, func(tx *store.Tx) error { return tx.RetryPosts(channel, now) })
}
