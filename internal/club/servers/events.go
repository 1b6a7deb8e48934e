package servers

import (
	"errors"
	"fmt"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
)

// EventQueue is what the outbox has for a channel while it lists a server's scheduled events.
func EventQueue(server string) string { return "events/" + server }

// ListEvent lists a contest among its server's scheduled events, once, if the hosts have asked for that.
func ListEvent(tx *store.Tx, now time.Time, t history.Terms, ends time.Time) error {
	settings, err := tx.Settings(t.Server)
	if err != nil || !settings.ListsEvents {
		return err
	}
	post := eventPost(t, ends)
	post.Lifetime = ends.Sub(now)
	_, err = tx.NamedPost(t.Server, post.Name)
	if !errors.Is(err, store.ErrNotFound) {
		return err
	}
	return outbox.Enqueue(tx, now, post)
}

// MoveEvent gives a contest's scheduled event, if it has one, another end. The zero time deletes it.
func MoveEvent(tx *store.Tx, now time.Time, t history.Terms, ends time.Time) error {
	post := eventPost(t, ends)
	post.Edit = true
	return outbox.Enqueue(tx, now, post)
}

func eventPost(t history.Terms, ends time.Time) outbox.Post {
	return outbox.Post{
		Server: t.Server, Channel: EventQueue(t.Server), Name: fmt.Sprint(t.ID(), "/event"),
		Event: chat.ScheduledEvent{
			Server: t.Server, Channel: t.Channel, Name: t.Title, Start: t.Start, End: ends,
			Description: fmt.Sprintf("Puzzle contest %d, in <#%s>. Nobody has to join.", t.Number, t.Channel),
		},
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
