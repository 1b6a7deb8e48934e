// Package servers keeps each server's settings, champions and scheduled events,
// and tells where the bot's posts are refused.
package servers

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/store"
)

// A Service is for those who may manage the server.
type Service struct {
	Store *store.Store
	Now   func() time.Time
}

// Settings returns a server's settings, which are empty until some are saved.
func (s Service) Settings(ctx context.Context, server string) (store.Settings, error) {
	return store.Get(ctx, s.Store, func(tx *store.Tx) (store.Settings, error) { return tx.Settings(server) })
}

// Change saves what change makes of a server's settings, unless it fails. The champions and the open contests'
// scheduled events follow.
func (s Service) Change(
	ctx context.Context, server string, change func(*store.Settings) error,
) (settings store.Settings, err error) {
	err = s.Store.Update(ctx, func(tx *store.Tx) (err error) {
		if settings, err = tx.Settings(server); err != nil {
			return err
		}
		formerRole := settings.ChampionRole
		if err := change(&settings); err != nil {
			return err
		}
		if err := tx.SaveSettings(server, settings); err != nil {
			return err
		}
		if err := replaceRole(tx, s.Now(), server, formerRole, settings.ChampionRole); err != nil {
			return err
		}
		return listOpenContests(tx, s.Now(), server)
	})
	return settings, err
}

// Troubles lists a server's channels and other queues in which posts wait after a refusal.
func (s Service) Troubles(ctx context.Context, server string) ([]store.ChannelTrouble, error) {
	return store.Get(ctx, s.Store, func(tx *store.Tx) ([]store.ChannelTrouble, error) {
		settings, err := tx.Settings(server)
		if err != nil {
			return nil, err
		}
		troubles, err := tx.ChannelTroubles(server)
		return wanted(troubles, server, settings), err
	})
}

// wanted keeps the troubles that the settings still care about, with one for all the queues of the champion's role.
func wanted(troubles []store.ChannelTrouble, server string, settings store.Settings) (kept []store.ChannelTrouble) {
	role := RoleQueue(settings.ChampionRole)
	for _, t := range troubles {
		switch {
		case strings.HasPrefix(t.Channel, role+"/"):
			kept = append(kept, store.ChannelTrouble{Channel: role, Reason: t.Reason})
		case strings.HasPrefix(t.Channel, RoleQueue("")), t.Channel == EventQueue(server) && !settings.ListsEvents:
		default:
			kept = append(kept, t)
		}
	}
	return slices.CompactFunc(kept, func(a, b store.ChannelTrouble) bool { return a.Channel == b.Channel })
}

// RetryPosts has a channel's refused posts tried again now, and reports whether it has any.
func (s Service) RetryPosts(ctx context.Context, server, channel string, now time.Time) (bool, error) {
	troubles, err := s.Troubles(ctx, server)
	if !slices.ContainsFunc(troubles, func(t store.ChannelTrouble) bool { return t.Channel == channel }) {
		return false, err
	}
	return true, s.Store.Update(ctx, func(tx *store.Tx) error { return tx.RetryPosts(channel, now) })
}
