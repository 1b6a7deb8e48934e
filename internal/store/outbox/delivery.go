package outbox

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/guard"
	"github.com/gridbot/gridbot/internal/store"
)

const (
	// lease is how long a post waits for a sender that has died. A live one renews it.
	lease = 6 * time.Second
	// nonceTrust is how long after a try Discord is relied on to drop a repeat. It promises "a few minutes".
	nonceTrust = 30 * time.Second
	// eventLead is how far ahead a scheduled event starts at the least, since Discord takes none in the past.
	eventLead = time.Minute
	// manyTries is when an expired post is given up, if its channel has not refused it.
	manyTries = 100
	// settleTimeout is how long a sender that is told to stop may take to record a result.
	settleTimeout = 3 * time.Second
)

// A claim is a leased post.
type claim struct {
	store.Post
	// earlier is the time of the first earlier try that may have arrived, or zero.
	earlier time.Time
	// message is the ID of what an edit replaces, or of a post once it is sent.
	message string
}

// claim leases the next post. Before anything is sent, it records that the post may arrive.
func (s Sender) claim(ctx context.Context) (claimed claim, err error) {
	// An idle outbox is polled without taking the writers' lock.
	_, err = store.Get(ctx, s.Store, func(tx *store.Tx) (store.Post, error) { return tx.DuePost(s.Now()) })
	if err != nil {
		return claim{}, err
	}
	err = s.Store.Update(ctx, func(tx *store.Tx) error {
		now := s.Now()
		post, err := tx.DuePost(now)
		if err != nil {
			return err
		}
		claimed = claim{Post: post, earlier: post.UnsureSince}
		claimed.Tries++
		claimed.Due = now.Add(lease)
		if claimed.earlier.IsZero() {
			claimed.UnsureSince = now
		}
		if post.Edit {
			named, err := tx.NamedPost(post.Server, post.Name)
			if unlessNotFound(err) != nil {
				return err
			}
			claimed.message = named.Message
		}
		return tx.SavePost(claimed.Post)
	})
	return claimed, err
}

// deliver makes one try and records its result. Its error is the database's.
func (s Sender) deliver(ctx context.Context, channels chat.Channels, claimed claim) error {
	sent := make(chan error, 1)
	var message string
	go func(claimed claim) {
		sent <- guard.Run(func() (err error) {
			message, err = s.send(ctx, channels, claimed)
			return err
		})
	}(claimed)
	for {
		select {
		case result := <-sent:
			claimed.message = message
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), settleTimeout)
			defer cancel()
			return s.Store.Update(ctx, func(tx *store.Tx) error { return s.settle(tx, claimed, result) })
		case <-time.After(lease / 3):
			claimed.Due = s.Now().Add(lease)
			// Should the lease be lost, the nonce still keeps a second sender harmless.
			_ = s.Store.Update(ctx, func(tx *store.Tx) error { return tx.SavePost(claimed.Post) })
		}
	}
}

func (s Sender) send(ctx context.Context, channels chat.Channels, claimed claim) (message string, err error) {
	var post chat.Post
	if err := json.Unmarshal(claimed.Body, &post); err != nil {
		return "", fmt.Errorf("%w: %w", chat.ErrPostRefused, err)
	}
	switch {
	case claimed.Edit && claimed.message == "": // Its post was given up.
		return "", nil
	case post.Role.Server != "":
		return "", channels.ChangeRole(ctx, post.Role)
	case post.Event.Server != "":
		return s.sendEvent(ctx, channels, claimed, post)
	case claimed.Edit:
		return claimed.message, channels.Edit(ctx, claimed.message, post)
	case !claimed.earlier.IsZero() && s.Now().Sub(claimed.earlier) > nonceTrust:
		message, err = channels.Posted(ctx, post.ChannelID, post.Key, claimed.earlier)
	}
	if message == "" && err == nil {
		message, err = channels.Post(ctx, post)
	}
	if post.Thread != "" && err == nil {
		if err := channels.OpenThread(ctx, message, post); err != nil {
			s.Log.Warn("left a post without its thread", "server", claimed.Server, "error", err)
		}
	}
	return message, err
}

// sendEvent looks for the event after any try that may have arrived, since an event has no nonce.
func (s Sender) sendEvent(
	ctx context.Context, channels chat.Channels, claimed claim, post chat.Post,
) (id string, err error) {
	event := post.Event
	if claimed.Edit {
		return claimed.message, channels.MoveEvent(ctx, claimed.message, event)
	}
	if !claimed.earlier.IsZero() {
		id, err = channels.AddedEvent(ctx, event.Server, post.Key)
	}
	if soonest := s.Now().Add(eventLead); event.Start.Before(soonest) {
		event.Start = soonest
	}
	if id != "" || err != nil || !event.Start.Before(event.End) {
		return id, err
	}
	return channels.AddEvent(ctx, event, post.Key)
}

// settle deletes a post that is done with, and gives any other its next try.
// A post is not dropped just for its age, since the bot itself may have been down.
func (s Sender) settle(tx *store.Tx, claimed claim, result error) error {
	post, now := claimed.Post, s.Now()
	log := s.Log.With("post", post.ID, "server", post.Server, "channel", post.Channel, "error", result)
	hindrance, hindered := errors.AsType[chat.Hindrance](result)
	switch {
	case result == nil:
		return errors.Join(tx.SaveMessageID(post, claimed.message), tx.DeletePost(post.ID))
	case errors.Is(result, chat.ErrPostRefused):
		log.Error("dropped an invalid post")
		return tx.DeletePost(post.ID)
	case errors.Is(result, chat.ErrChannelGone):
		post.Refusal = chat.ErrChannelGone.Error()
		post.Due = now.Add(backOff(post.Tries, time.Hour, 24*time.Hour))
	case errors.Is(result, chat.ErrChannelForbidden), hindered:
		post.Refusal = cmp.Or(string(hindrance), chat.ErrChannelForbidden.Error())
		post.Due = now.Add(backOff(post.Tries, 30*time.Second, 30*time.Minute))
	default:
		post.Refusal, post.Due = "", now.Add(backOff(post.Tries, time.Second, time.Minute))
	}
	if now.After(post.Expires) && (post.Refusal != "" || post.Tries >= manyTries) {
		log.Warn("gave up on a post")
		return tx.DeletePost(post.ID)
	}
	if post.Refusal != "" {
		post.UnsureSince = claimed.earlier // this try surely did not arrive
	}
	log.Warn("a post must wait", "until", post.Due)
	return tx.SavePost(post)
}

// backOff doubles a wait with each try, up to a limit.
func backOff(tries int, first, limit time.Duration) time.Duration {
	return min(first<<min(tries-1, 16), limit)
}
