package outbox

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/guard"
	"github.com/gridbot/gridbot/internal/job"
	"github.com/gridbot/gridbot/internal/store"
)

// maxInFlight bounds the posts in flight, so that a slow channel holds up no other. One server may have half.
const maxInFlight = 8

// A Sender empties the outbox. Any number may work on one database.
type Sender struct {
	Store *store.Store
	Now   func() time.Time
	Log   *slog.Logger
}

// Run delivers posts until ctx ends. It is a [chat.Job].
func (s Sender) Run(ctx context.Context, channels chat.Channels) {
	var sending sync.WaitGroup
	defer sending.Wait()
	// inFlight lists the server of each delivery under way, until that has been read from finished.
	inFlight, finished := []string{}, make(chan string, maxInFlight)
	ctx = job.WithWaker(ctx, &s.Store.DeliveryAdded)
	job.Poll(ctx, s.Log, "cannot read the outbox", func(ctx context.Context) error {
		for {
			for len(finished) > 0 || len(inFlight) == maxInFlight {
				i := slices.Index(inFlight, <-finished)
				inFlight = slices.Delete(inFlight, i, i+1)
			}
			claimed, err := s.claim(ctx, withFullShare(inFlight))
			if err != nil {
				return unlessNotFound(err)
			}
			inFlight = append(inFlight, claimed.Server)
			sending.Go(func() {
				err := guard.Run(func() error { return s.deliver(ctx, channels, claimed) })
				if err != nil && ctx.Err() == nil {
					s.Log.Warn("cannot record a delivery", "error", err)
				}
				finished <- claimed.Server
				s.Store.DeliveryAdded.Wake() // The next in its queue may be due now.
			})
		}
	})
}

// withFullShare returns the server that has half of maxInFlight, or "". While a place is free, there is at most one.
func withFullShare(inFlight []string) string {
	counts := map[string]int{}
	for _, server := range inFlight {
		if counts[server]++; counts[server] == maxInFlight/2 {
			return server
		}
	}
	return ""
}

func unlessNotFound(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}

// Flush tries each post that is due, one at a time, and returns when none is.
func (s Sender) Flush(ctx context.Context, channels chat.Channels) error {
	for {
		claimed, err := s.claim(ctx, "")
		if err != nil {
			return unlessNotFound(err)
		}
		if err := s.deliver(ctx, channels, claimed); err != nil {
			return err
		}
	}
}

const (
	// lease is how long a post waits for a sender that has died. A live one renews it.
	lease = 6 * time.Second
	// tryTime bounds one try, with all its requests and their retries.
	tryTime = 30 * time.Second
	// nonceTrust is how long after a try Discord is relied on to drop a repeat. It promises "a few minutes".
	nonceTrust = 30 * time.Second
	// eventLead is how far ahead a scheduled event starts at the least, since Discord takes none in the past.
	eventLead = time.Minute
	// manyTries is when an expired post is given up, if its channel has not refused it.
	manyTries = 100
	// finishTime is how long a sender that is told to stop may take to finish a try, and again to record its result.
	finishTime = 2 * time.Second
)

// A claim is a leased delivery.
type claim struct {
	store.Delivery
	// earlier is the time of the first earlier try that may have arrived, or zero.
	earlier time.Time
	// message is the ID of what an edit replaces, or of a post once it is sent.
	message string
	// cut is why a post was sent without its files or its text, if it was.
	cut string
}

// claim leases the next delivery that is not for the server except. It records that the delivery may arrive.
func (s Sender) claim(ctx context.Context, except string) (claimed claim, err error) {
	// An idle outbox is polled without taking the writers' lock.
	_, err = store.Get(ctx, s.Store, func(tx *store.Tx) (store.Delivery, error) {
		return tx.DueDelivery(s.Now(), except)
	})
	if err != nil {
		return claim{}, err
	}
	err = s.Store.Update(ctx, func(tx *store.Tx) error {
		now := s.Now()
		post, err := tx.DueDelivery(now, except)
		if err != nil {
			return err
		}
		claimed = claim{Delivery: post, earlier: post.UnsureSince}
		claimed.Tries++
		claimed.Due = now.Add(lease)
		if claimed.earlier.IsZero() {
			claimed.UnsureSince = now
		}
		if post.Edit {
			claimed.message = tx.NamedPost(post.Server, post.Name).Message
		}
		tx.SaveDelivery(claimed.Delivery)
		return nil
	})
	return claimed, err
}

// deliver makes one try and records its result. It fails only if the database does.
func (s Sender) deliver(ctx context.Context, channels chat.Channels, claimed claim) error {
	sending, cancel := withTimeToFinish(ctx)
	defer cancel()
	sent := make(chan error, 1)
	tried := claimed
	go func() { sent <- guard.Run(func() error { return s.send(sending, channels, &tried) }) }()
	for {
		select {
		case result := <-sent:
			settling, cancel := withTimeToFinish(ctx)
			defer cancel()
			return s.Store.Write(settling, func(tx *store.Tx) { s.settle(tx, tried, result) })
		case <-time.After(lease / 3):
			claimed.Due = s.Now().Add(lease)
			// If the lease is lost, the nonce still keeps a second sender from posting twice.
			_ = s.Store.Write(ctx, func(tx *store.Tx) { tx.SaveDelivery(claimed.Delivery) })
		}
	}
}

// withTimeToFinish returns a context that ends finishTime after ctx does.
func withTimeToFinish(ctx context.Context) (context.Context, context.CancelFunc) {
	longer, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(finishTime, cancel) })
	return longer, func() { stop(); cancel() }
}

// send makes one try, and notes in the claim what came of it.
func (s Sender) send(ctx context.Context, channels chat.Channels, claimed *claim) (err error) {
	ctx, cancel := context.WithTimeout(ctx, tryTime)
	defer cancel()
	claimed.Body, err = store.Get(ctx, s.Store, func(tx *store.Tx) ([]byte, error) {
		return tx.DeliveryBody(claimed.ID)
	})
	switch {
	case err != nil:
		return err
	case claimed.Edit && claimed.message == "": // The post that it would edit was never sent.
		return nil
	case claimed.Kind == store.RoleDelivery:
		var body roleBody
		if err := claimed.decode(&body); err != nil {
			return err
		}
		return channels.ChangeRole(ctx, body.Change)
	case claimed.Kind == store.EventDelivery:
		return s.sendEvent(ctx, channels, claimed)
	}
	post := chat.Post{Server: claimed.Server, Channel: claimed.Target}
	if err := claimed.decode(&post); err != nil {
		return err
	}
	err = s.sendPost(ctx, channels, claimed, post)
	if errors.Is(err, chat.ErrUploadsLimited) {
		post.NoFiles, claimed.cut = true, string(chat.ErrUploadsLimited)
		err = s.sendPost(ctx, channels, claimed, post)
	}
	if rejection, rejected := errors.AsType[chat.Rejection](err); rejected && post.Reply.Nameless != "" {
		text := post.Reply.Nameless + "\n" + chat.Small("Discord blocked part of this post.")
		post.Reply = chat.Reply{Text: text, Buttons: post.Reply.Buttons, Ping: post.Reply.Ping}
		claimed.cut, err = rejection.Reason, s.sendPost(ctx, channels, claimed, post)
	}
	return err
}

func (c *claim) decode(body any) error {
	if err := json.Unmarshal(c.Body, body); err != nil {
		return chat.Rejection{Reason: "its stored copy is damaged", Err: err}
	}
	return nil
}

func (s Sender) sendPost(ctx context.Context, channels chat.Channels, claimed *claim, post chat.Post) (err error) {
	if claimed.Edit {
		return channels.Edit(ctx, claimed.message, post)
	}
	if !claimed.earlier.IsZero() && s.Now().Sub(claimed.earlier) > nonceTrust {
		claimed.message, err = channels.Posted(ctx, post.Channel, post.Key, claimed.earlier)
	}
	if claimed.message == "" && err == nil {
		claimed.message, err = channels.Post(ctx, post)
	}
	if post.Thread != "" && err == nil {
		if err := channels.OpenThread(ctx, claimed.message, post); err != nil {
			s.Log.Warn("left a post without its thread", "server", claimed.Server, "error", err)
		}
	}
	return err
}

// sendEvent looks for the event after any try that may have arrived, since an event has no nonce.
func (s Sender) sendEvent(ctx context.Context, channels chat.Channels, claimed *claim) (err error) {
	var body eventBody
	if err := claimed.decode(&body); err != nil {
		return err
	}
	event := body.Event
	if claimed.Edit {
		err = channels.MoveEvent(ctx, claimed.message, event)
		if err == nil && event.End.IsZero() {
			claimed.message = "" // It is deleted, so later edits have nothing to change.
		}
		return err
	}
	if !claimed.earlier.IsZero() {
		claimed.message, err = channels.AddedEvent(ctx, event.Server, body.Key)
	}
	if soonest := s.Now().Add(eventLead); event.Start.Before(soonest) {
		event.Start = soonest
	}
	if claimed.message == "" && err == nil && event.Start.Before(event.End) {
		claimed.message, err = channels.AddEvent(ctx, event, body.Key)
	}
	return err
}

// settle deletes a delivery that is finished, and gives any other its next try. The hosts are told of whatever is
// lost. Nothing is dropped just for its age, since the bot itself may have been down.
func (s Sender) settle(tx *store.Tx, claimed claim, result error) {
	d, now := claimed.Delivery, s.Now()
	log := s.Log.With("delivery", d.ID, "server", d.Server, "kind", d.Kind, "target", d.Target, "error", result)
	refusal, refused := errors.AsType[chat.Refusal](result)
	rejection, rejected := errors.AsType[chat.Rejection](result)
	var loss string
	switch {
	case result == nil:
		tx.SaveMessageID(d, claimed.message, now)
		loss = claimed.cut
	case rejected:
		loss = rejection.Reason
	case refused && d.Edit && d.Kind == store.PostDelivery, now.After(d.Expires) && (refused || d.Tries >= manyTries):
		loss = cmp.Or(string(refusal), "every try failed")
	default:
		d.Due, d.Refusal = now.Add(backOff(d.Tries, refusal)), string(refusal)
		if refused {
			d.UnsureSince = claimed.earlier // This try certainly did not arrive.
		}
		log.Warn("a delivery must wait", "until", d.Due)
		tx.SaveDelivery(d)
		return
	}
	if loss != "" {
		log.Warn("a delivery was lost, or sent in part", "reason", loss)
		tx.AddLoss(d, loss, now)
	}
	tx.DeleteDelivery(d.ID)
}

// backOff doubles a wait with each try, up to a limit. The refusal is empty after a mere failure.
func backOff(tries int, refusal chat.Refusal) time.Duration {
	first, limit := 30*time.Second, 30*time.Minute
	switch refusal {
	case "":
		first, limit = time.Second, time.Minute
	case chat.ErrChannelGone:
		first, limit = time.Hour, 24*time.Hour
	}
	return min(first<<min(tries-1, 16), limit)
}
