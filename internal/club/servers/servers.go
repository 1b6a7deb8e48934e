// Package servers keeps each server's settings, champions and scheduled events,
// and tells where the bot's posts are refused.
package servers

import (
	"context"
	"slices"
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

// Change edits a server's settings, and updates the champions' role and the scheduled events to match.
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
		if err := replaceRole(tx, s.Now(), server, formerRole, settings); err != nil {
			return err
		}
		return listOpenContests(tx, s.Now(), server)
	})
	return settings, err
}

// Troubles lists what Discord has refused in a server, except roles and events that its hosts no longer want.
func (s Service) Troubles(ctx context.Context, server string) ([]store.DeliveryTrouble, error) {
	return store.Get(ctx, s.Store, func(tx *store.Tx) ([]store.DeliveryTrouble, error) { return troubles(tx, server) })
}

func troubles(tx *store.Tx, server string) ([]store.DeliveryTrouble, error) {
	settings, err := tx.Settings(server)
	if err != nil {
		return nil, err
	}
	all, err := tx.Troubles(server)
	return slices.DeleteFunc(all, func(t store.DeliveryTrouble) bool {
		return t.Kind == store.RoleDelivery && t.Target != settings.ChampionRole ||
			t.Kind == store.EventDelivery && !settings.ListsEvents
	}), err
}

// Review returns a server's troubles for a host to read, and clears the list of lost deliveries. It retries the refused
// roles and events, and the refused posts of one channel, if that is not empty.
func (s Service) Review(
	ctx context.Context, server, channel string, now time.Time,
) (found []store.DeliveryTrouble, err error) {
	err = s.Store.Update(ctx, func(tx *store.Tx) (err error) {
		if found, err = troubles(tx, server); err != nil {
			return err
		}
		for _, t := range found {
			if t.Kind != store.PostDelivery || t.Target == channel {
				if err := tx.RetryRefused(t.Target, now); err != nil {
					return err
				}
			}
		}
		return tx.DeleteLosses(server)
	})
	return found, err
}
