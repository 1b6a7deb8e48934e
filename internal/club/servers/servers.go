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
	return store.Read(ctx, s.Store, func(tx *store.Tx) store.Settings { return tx.Settings(server) })
}

// Change edits a server's settings, and updates the champions' role and the scheduled events to match.
func (s Service) Change(
	ctx context.Context, server string, change func(*store.Settings) error,
) (settings store.Settings, err error) {
	err = s.Store.Update(ctx, func(tx *store.Tx) error {
		settings = tx.Settings(server)
		formerRole := settings.ChampionRole
		if err := change(&settings); err != nil {
			return err
		}
		tx.SaveSettings(server, settings)
		replaceRole(tx, s.Now(), server, formerRole, settings)
		for _, l := range tx.Contests(server, s.Now()) {
			if l.Open(s.Now()) {
				ListEvent(tx, s.Now(), l.Terms, l.Ends)
			}
		}
		return nil
	})
	return settings, err
}

// Troubles lists what Discord has refused in a server, except roles and events that its hosts no longer want.
func (s Service) Troubles(ctx context.Context, server string) ([]store.DeliveryTrouble, error) {
	return store.Read(ctx, s.Store, func(tx *store.Tx) []store.DeliveryTrouble { return troubles(tx, server) })
}

func troubles(tx *store.Tx, server string) []store.DeliveryTrouble {
	settings := tx.Settings(server)
	return slices.DeleteFunc(tx.Troubles(server), func(t store.DeliveryTrouble) bool {
		return t.Kind == store.RoleDelivery && t.Target != settings.ChampionRole ||
			t.Kind == store.EventDelivery && !settings.ListsEvents
	})
}

// Review returns a server's troubles for a host to read, and clears the list of lost deliveries. It retries the refused
// roles and events, and the refused posts of one channel, if that is not empty.
func (s Service) Review(
	ctx context.Context, server, channel string, now time.Time,
) (found []store.DeliveryTrouble, err error) {
	err = s.Store.Write(ctx, func(tx *store.Tx) {
		found = troubles(tx, server)
		for _, t := range found {
			if t.Kind != store.PostDelivery || t.Target == channel {
				tx.RetryRefused(t.Target, now)
			}
		}
		tx.DeleteLosses(server)
	})
	return found, err
}
