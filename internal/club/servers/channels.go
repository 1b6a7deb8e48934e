package servers

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
)

// OnChannels keeps who could see a deleted channel that has contests,
// and deletes the scheduled events of contests that not everyone can see any more.
func (s Service) OnChannels(ctx context.Context, change chat.ChannelChange) error {
	if err := s.keepFormerReaders(ctx, change); err != nil {
		return err
	}
	listed, err := store.Get(ctx, s.Store, func(tx *store.Tx) ([]store.Listing, error) {
		return listedContests(tx, s.Now(), change.Server)
	})
	if err != nil {
		return err
	}
	for _, l := range listed {
		readers, err := change.Readers(ctx, l.Channel)
		if err == nil && !readers.All {
			err = s.Store.Update(ctx, func(tx *store.Tx) error { return s.moveEvent(tx, l.Terms, time.Time{}) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s Service) keepFormerReaders(ctx context.Context, change chat.ChannelChange) error {
	if len(change.FormerReaders) == 0 {
		return nil
	}
	used, err := store.Get(ctx, s.Store, func(tx *store.Tx) (bool, error) {
		shown, err := tx.ProblemEntries(change.Server, store.ProblemShown)
		postedThere := func(p store.ProblemEntry) bool { return p.Channel == change.Deleted }
		if err != nil || slices.ContainsFunc(shown, postedThere) {
			return err == nil, err
		}
		return tx.HasContestIn(change.Server, change.Deleted)
	})
	if !used {
		return err
	}
	return s.Store.Update(ctx, func(tx *store.Tx) error {
		if slices.Contains(change.FormerReaders, change.Server) { // the ID of @everyone
			if err := tx.OpenProblemsOf(change.Server, change.Deleted); err != nil {
				return err
			}
		}
		return tx.SaveFormerReaders(change.Server, change.Deleted, change.FormerReaders)
	})
}

// Readers tells who can see the contests of a channel. Those of a deleted one stay with the roles that could see it,
// and with the moderators, who may have to cancel them.
func (s Service) Readers(ctx context.Context, by play.Actor, channel string) (chat.Readers, error) {
	readers, err := by.Readers(ctx, channel)
	if err != nil || !readers.Deleted {
		return readers, err
	}
	roles, err := store.Get(ctx, s.Store, func(tx *store.Tx) ([]string, error) {
		return tx.FormerReaders(by.Server, channel)
	})
	readers.All = readers.All || slices.Contains(roles, by.Server) // the ID of @everyone
	readers.Asker = readers.Asker || readers.All || by.User.Manager ||
		slices.ContainsFunc(roles, func(role string) bool { return slices.Contains(by.User.Roles, role) })
	return readers, err
}

// listedContests returns a server's open contests for which a scheduled event was asked for.
func listedContests(tx *store.Tx, now time.Time, server string) (listed []store.Listing, err error) {
	listings, err := tx.Contests(server, now)
	for _, l := range listings {
		if !l.Open(now) {
			continue
		}
		switch _, err := tx.NamedPost(server, eventName(l.Terms)); {
		case err == nil:
			listed = append(listed, l)
		case !errors.Is(err, store.ErrNotFound):
			return nil, err
		}
	}
	return listed, err
}

// ListEvent lists a contest among its server's scheduled events, once, if the hosts have asked for that.
func ListEvent(tx *store.Tx, now time.Time, t history.Terms, ends time.Time) error {
	settings, err := tx.Settings(t.Server)
	if err != nil || !settings.ListsEvents {
		return err
	}
	return outbox.AddEvent(tx, now, eventName(t), scheduledEvent(t, ends))
}

// MoveEvent is the [referee.Listener] that keeps a contest's scheduled event in step with its end.
func (s Service) MoveEvent(_ context.Context, change referee.Change) (referee.Write, error) {
	c := change.After
	switch change.Event.Kind {
	case history.Extended:
		return func(tx *store.Tx) error { return s.moveEvent(tx, c.Terms, c.Ends()) }, nil
	case history.Ended, history.Cancelled:
		return func(tx *store.Tx) error { return s.moveEvent(tx, c.Terms, time.Time{}) }, nil
	}
	return nil, nil
}

// moveEvent gives a contest's scheduled event, if it has one, another end. The zero time deletes it.
func (s Service) moveEvent(tx *store.Tx, t history.Terms, ends time.Time) error {
	return outbox.MoveEvent(tx, s.Now(), eventName(t), scheduledEvent(t, ends))
}

func eventName(t history.Terms) string { return fmt.Sprint(t.ID(), "/event") }

func scheduledEvent(t history.Terms, ends time.Time) chat.ScheduledEvent {
	return chat.ScheduledEvent{
		Server: t.Server, Channel: t.Channel, Name: english.OneLine(t.Title), Start: t.Start, End: ends,
		Description: fmt.Sprintf("Puzzle contest %d, in <#%s>. Nobody has to join.", t.Number, t.Channel),
	}
}

func listOpenContests(tx *store.Tx, now time.Time, server string) error {
	listings, err := tx.Contests(server, now)
	for _, l := range listings {
		if err == nil && l.Open(now) {
			err = ListEvent(tx, now, l.Terms, l.Ends)
		}
	}
	return err
}
