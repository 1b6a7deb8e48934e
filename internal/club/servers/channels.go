package servers

import (
	"context"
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
	listed, err := store.Read(ctx, s.Store, func(tx *store.Tx) []store.Listing {
		return listedContests(tx, s.Now(), change.Server)
	})
	if err != nil {
		return err
	}
	for _, l := range listed {
		readers, err := change.Readers(ctx, l.Channel)
		if err == nil && !readers.All {
			err = s.Store.Write(ctx, func(tx *store.Tx) { s.moveEvent(tx, l.Terms, time.Time{}) })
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
	used, err := store.Read(ctx, s.Store, func(tx *store.Tx) bool {
		shown := tx.ProblemEntries(change.Server, store.ProblemShown)
		postedThere := func(p store.ProblemEntry) bool { return p.Channel == change.Deleted }
		return slices.ContainsFunc(shown, postedThere) || tx.HasContestIn(change.Server, change.Deleted)
	})
	if !used {
		return err
	}
	return s.Store.Write(ctx, func(tx *store.Tx) {
		if slices.Contains(change.FormerReaders, change.Server) { // the ID of @everyone
			tx.OpenProblemsOf(change.Server, change.Deleted)
		}
		tx.SaveFormerReaders(change.Server, change.Deleted, change.FormerReaders)
	})
}

// Readers tells who can see the contests of a channel. Those of a deleted one stay with the roles that could see it,
// and with the moderators, who may have to cancel them.
func (s Service) Readers(ctx context.Context, by play.Actor, channel string) (chat.Readers, error) {
	readers, err := by.Readers(ctx, channel)
	if err != nil || !readers.Deleted {
		return readers, err
	}
	roles, err := store.Read(ctx, s.Store, func(tx *store.Tx) []string { return tx.FormerReaders(by.Server, channel) })
	readers.All = readers.All || slices.Contains(roles, by.Server) // the ID of @everyone
	readers.Asker = readers.Asker || readers.All || by.User.Manager ||
		slices.ContainsFunc(roles, func(role string) bool { return slices.Contains(by.User.Roles, role) })
	return readers, err
}

// listedContests returns a server's open contests for which a scheduled event was asked for.
func listedContests(tx *store.Tx, now time.Time, server string) []store.Listing {
	return slices.DeleteFunc(tx.Contests(server, now), func(l store.Listing) bool {
		return !l.Open(now) || tx.NamedPost(server, eventName(l.Terms)).Name == ""
	})
}

// ListEvent lists a contest among its server's scheduled events, once, if the hosts have asked for that.
func ListEvent(tx *store.Tx, now time.Time, t history.Terms, ends time.Time) {
	if tx.Settings(t.Server).ListsEvents {
		outbox.AddEvent(tx, now, eventName(t), scheduledEvent(t, ends))
	}
}

// MoveEvent is the [referee.Listener] that keeps a contest's scheduled event in step with its end.
func (s Service) MoveEvent(_ context.Context, change referee.Change) (referee.Write, error) {
	var ends time.Time
	switch change.Event.Kind {
	case history.Extended:
		ends = change.After.Ends()
	case history.Ended, history.Cancelled:
	default:
		return nil, nil
	}
	return func(tx *store.Tx) error {
		s.moveEvent(tx, change.After.Terms, ends)
		return nil
	}, nil
}

// moveEvent gives a contest's scheduled event, if it has one, another end. The zero time deletes it.
func (s Service) moveEvent(tx *store.Tx, t history.Terms, ends time.Time) {
	outbox.MoveEvent(tx, s.Now(), eventName(t), scheduledEvent(t, ends))
}

func eventName(t history.Terms) string { return fmt.Sprint(t.ID(), "/event") }

func scheduledEvent(t history.Terms, ends time.Time) chat.ScheduledEvent {
	return chat.ScheduledEvent{
		Server: t.Server, Channel: t.Channel, Name: english.OneLine(t.Title), Start: t.Start, End: ends,
		Description: fmt.Sprintf("Puzzle contest %d, in <#%s>. Nobody has to join.", t.Number, t.Channel),
	}
}
