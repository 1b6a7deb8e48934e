// Package outbox delivers the posts that the bot makes by itself: in order
// within a channel, and once, however many processes run or crash.
//
// A post is stored by the transaction that causes it. A [Sender] leases it,
// sends it and deletes it. If that is cut short, the next try is made harmless
// by the post's nonce or, once the nonce has lapsed, by looking for the post.
//
// A post with a name can be edited. Of edits that come faster than their pace, only the latest is sent.
// The changes of a member's role and of a scheduled event travel as posts too.
package outbox

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/store"
)

// MaxWait is how long a post waits for a channel that will not take it.
const MaxWait = 7 * 24 * time.Hour

const keyLength = 20

// A Post is a message for a channel.
type Post struct {
	Server   string
	Channel  string
	Reply    chat.Reply
	PingRole string
	// Thread, if set, names a thread to open on the post, where the bot may.
	Thread string
	// Name, if set, lets the post be edited later. No two posts of a server may share one.
	Name string
	// Edit makes this an edit of the server's post with the same Name, if there is one, in whichever channel.
	// It takes the place of any edit that still waits.
	Edit bool
	// Pace is how long after this edit the next must wait.
	Pace time.Duration
	// CardOnly makes an edit change the card and leave the rest.
	CardOnly bool
	// Routine marks a post that many servers get at once, and that contests' posts may pass.
	Routine bool
	// Lifetime, if set, replaces MaxWait for a post that goes stale sooner.
	Lifetime time.Duration
	// Role or Event, if set, is sent instead of a message. Channel then only names the queue in which it waits.
	Role  chat.RoleChange
	Event chat.ScheduledEvent
}

// Enqueue adds a post to the outbox, if and when the transaction commits.
func Enqueue(tx *store.Tx, now time.Time, post Post) error {
	if post.Edit {
		return enqueueEdit(tx, now, post)
	}
	stored, err := post.stored(now)
	if err != nil {
		return err
	}
	if post.Name != "" {
		if err := tx.SaveNamedPost(store.NamedPost{
			Server: post.Server, Name: post.Name, Channel: post.Channel, Routine: post.Routine, NextEdit: now,
		}); err != nil {
			return err
		}
	}
	return tx.AddPost(stored)
}

func enqueueEdit(tx *store.Tx, now time.Time, edit Post) error {
	named, err := tx.NamedPost(edit.Server, edit.Name)
	if err != nil {
		return unlessNotFound(err)
	}
	edit.Channel, edit.Routine = named.Channel, named.Routine
	stored, err := edit.stored(now)
	if err != nil {
		return err
	}
	if replaced, err := tx.ReplaceEdit(stored); replaced || err != nil {
		return err
	}
	if named.NextEdit.After(now) {
		stored.Due = named.NextEdit
	}
	named.NextEdit = stored.Due.Add(edit.Pace)
	return errors.Join(tx.SaveNamedPost(named), tx.AddPost(stored))
}

func (p Post) stored(now time.Time) (store.Post, error) {
	body, err := json.Marshal(chat.Post{
		ChannelID: p.Channel, Key: rand.Text()[:keyLength], Reply: p.Reply, PingRole: p.PingRole,
		Thread: p.Thread, CardOnly: p.CardOnly, Role: p.Role, Event: p.Event,
	})
	return store.Post{
		Server: p.Server, Channel: p.Channel, Name: p.Name, Edit: p.Edit, Body: body, Routine: p.Routine,
		Due: now, Expires: now.Add(cmp.Or(p.Lifetime, MaxWait)),
	}, err
}
