// Package outbox delivers the posts that the bot makes by itself: in order
// within a channel, and once, however many processes run or crash.
//
// A post is stored by the transaction that causes it. A [Sender] leases it,
// sends it and deletes it. If that is cut short, the next try is made harmless
// by the post's nonce or, once the nonce has lapsed, by looking for the post.
//
// A post with a name can be edited. Of edits that come faster than their pace, only the latest is sent.
// Changes of roles and scheduled events are delivered in the same way, in queues of their own.
package outbox

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/store"
)

// MaxWait is how long a delivery waits while Discord refuses it, unless it has a lifetime of its own.
const MaxWait = 7 * 24 * time.Hour

const keyLength = 20

// The stored bodies of a change of a role and of an event. That of a post is its [chat.Post].
type (
	roleBody struct {
		Change chat.RoleChange `json:"role"`
	}
	eventBody struct {
		Key   string              `json:"key"`
		Event chat.ScheduledEvent `json:"event"`
	}
)

// Enqueue adds a post to the outbox, if and when the transaction commits.
func Enqueue(tx *store.Tx, now time.Time, post chat.Post) {
	post.Key = rand.Text()[:keyLength]
	delivery := store.Delivery{
		Queue: store.Queue{Kind: store.PostDelivery, Target: post.Channel}, Server: post.Server,
		Name: post.Name, Edit: post.Edit, Routine: post.Routine, Expires: now.Add(cmp.Or(post.Lifetime, MaxWait)),
	}
	add(tx, now, delivery, post, post.Pace)
}

// ChangeRole adds the change of a role, in the place of any that was refused for the same member.
func ChangeRole(tx *store.Tx, now time.Time, change chat.RoleChange) {
	queue := store.Queue{Kind: store.RoleDelivery, Target: change.Role, Member: change.User}
	tx.EmptyIfRefused(queue)
	delivery := store.Delivery{Queue: queue, Server: change.Server, Expires: now.Add(MaxWait)}
	add(tx, now, delivery, roleBody{change}, 0)
}

// AddEvent adds a scheduled event, unless its server has had one of this name.
func AddEvent(tx *store.Tx, now time.Time, name string, event chat.ScheduledEvent) {
	if tx.NamedPost(event.Server, name).Name != "" {
		return
	}
	delivery := store.Delivery{Queue: eventQueue(event), Server: event.Server, Name: name, Expires: event.End}
	add(tx, now, delivery, eventBody{rand.Text()[:keyLength], event}, 0)
}

// MoveEvent gives the scheduled event of a name, if there is one, another end. The zero time deletes it.
func MoveEvent(tx *store.Tx, now time.Time, name string, event chat.ScheduledEvent) {
	delivery := store.Delivery{
		Queue: eventQueue(event), Server: event.Server, Name: name, Edit: true, Expires: now.Add(MaxWait),
	}
	add(tx, now, delivery, eventBody{Event: event}, 0)
}

func eventQueue(event chat.ScheduledEvent) store.Queue {
	return store.Queue{Kind: store.EventDelivery, Target: event.Server}
}

// add stores a delivery with its body. If it is an edit, the next must wait for pace.
func add[B chat.Post | roleBody | eventBody](
	tx *store.Tx, now time.Time, d store.Delivery, body B, pace time.Duration,
) {
	d.Due = now
	d.Body, _ = json.Marshal(body) // These types always encode.
	named := store.NamedPost{Server: d.Server, Name: d.Name, Target: d.Target, Routine: d.Routine, NextEdit: now}
	if d.Edit {
		named = tx.NamedPost(d.Server, d.Name)
		if named.Name == "" || tx.ReplaceEdit(d) {
			return
		}
		d.Target, d.Routine = named.Target, named.Routine
		if named.NextEdit.After(now) {
			d.Due = named.NextEdit
		}
		named.NextEdit = d.Due.Add(pace)
	}
	if d.Name != "" {
		tx.SaveNamedPost(named)
	}
	tx.AddDelivery(d)
}
