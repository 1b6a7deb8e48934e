package servers

import (
	"context"
	"fmt"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
)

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
