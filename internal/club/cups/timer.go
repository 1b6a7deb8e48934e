package cups

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/guard"
	"github.com/gridbot/gridbot/internal/job"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
)

const (
	// postPace is the least time between two edits of a cup's post, each of which may upload a picture.
	postPace = 2 * time.Second
	// leastExtension is the least by which a deadline is moved. Posting a first round's messages may take that long.
	leastExtension = time.Minute
)

// Run is the job that calls [Service.Tick].
func (s Service) Run(ctx context.Context, channels chat.Channels) {
	job.Poll(ctx, s.Log, "a cup is behind schedule", func(ctx context.Context) error { return s.Tick(ctx, channels) })
}

// Tick moves on the cups that are due, and brings their posts up to date. A cup that fails holds up no other.
// A cup waits while its server's members cannot reach the bot.
func (s Service) Tick(ctx context.Context, channels chat.Channels) error {
	due, err := store.Read(ctx, s.Store, func(tx *store.Tx) []store.CupKey { return tx.DueCups(s.Now()) })
	for _, key := range due {
		if connected := channels.ConnectedSince(key.Server); !connected.IsZero() {
			ctx := store.OnBehalfOf(ctx, key.Server)
			err = errors.Join(err, guard.Run(func() error { return s.refresh(ctx, key, connected) }))
		}
	}
	return err
}

// refresh draws the post before it writes. If the cup changes meanwhile, the post stays due for the next tick.
func (s Service) refresh(ctx context.Context, key store.CupKey, connected time.Time) error {
	c, err := s.Load(ctx, key)
	if err != nil {
		return err
	}
	if !c.Due.IsZero() && !c.Due.After(s.Now()) {
		_, err := s.update(ctx, key, func(tx *store.Tx, c *store.Cup) error { return s.timeOut(tx, c, connected) })
		return err
	}
	edit := chat.Post{Server: c.Server, Name: postName(c), Reply: s.View.Post(c), Edit: true, Pace: postPace}
	return s.Store.Write(ctx, func(tx *store.Tx) {
		if tx.MarkCupPosted(c) {
			outbox.Enqueue(tx, s.Now(), edit)
		}
	})
}

// timeOut acts on the deadlines that have passed.
func (s Service) timeOut(tx *store.Tx, c *store.Cup, connected time.Time) error {
	refusal, _ := tx.Backlog(c.Channel)
	if c.Open() && chat.Refusal(refusal) == chat.ErrChannelGone { // It was deleted while the bot was away.
		c.Phase = store.CupCancelled
	}
	// This first takes out anyone who is forgotten.
	if err := s.advance(tx, c); err != nil {
		return err
	}
	reachableFor := min(s.Now().Sub(connected), s.Store.AvailableFor())
	switch {
	case c.Phase == store.CupRunning:
		s.timeOutMatches(tx, c, reachableFor)
	case c.Phase == store.CupJoining && !c.Due.After(s.Now()):
		s.timeOutJoining(tx, c, reachableFor)
	}
	return nil
}

// timeOutJoining starts a cup, once the bot has had Discord and its database for the shortest round, or ever since the
// cup was published. Until then it moves the start, and says so.
func (s Service) timeOutJoining(tx *store.Tx, c *store.Cup, reachableFor time.Duration) {
	now, left := s.Now(), MinRound-reachableFor
	if left < leastExtension || reachableFor >= now.Sub(c.Acts[0].At) {
		start(c)
		return
	}
	c.Start = now.Add(left)
	outbox.Enqueue(tx, now, chat.Post{
		Server: c.Server, Channel: c.Channel, Reply: s.View.MoreTimeToJoin(*c), Lifetime: left,
	})
}

// timeOutMatches decides the matches whose time is up. But nobody forfeits until their match's message has been up for
// a whole round, and the bot has had Discord and its database for the shortest one. Until then it moves the deadline,
// and calls them again.
func (s Service) timeOutMatches(tx *store.Tx, c *store.Cup, reachableFor time.Duration) {
	now := s.Now()
	_, backlog := tx.Backlog(c.Channel)
	for n := range c.Bracket.Matches {
		m := &c.Bracket.Matches[n]
		if m.Due().IsZero() || m.Due().After(now) {
			continue
		}
		arrived := tx.NamedPost(c.Server, matchName(*c, n)).Arrived
		left := max(c.Round-now.Sub(cmp.Or(arrived, now)), MinRound-reachableFor)
		if left < leastExtension {
			m.Forfeit()
			continue
		}
		m.Deadline = now.Add(left)
		call := chat.Post{Server: c.Server, Channel: c.Channel}
		switch {
		case !arrived.IsZero():
			call.Reply, call.Lifetime = s.View.MoreTime(*c, n), left
		case backlog:
			continue // The message may yet arrive, and ping them.
		default: // The outbox has given it up.
			call.Reply, call.Name = s.View.Match(*c, n), matchName(*c, n)
		}
		outbox.Enqueue(tx, now, call)
	}
}
