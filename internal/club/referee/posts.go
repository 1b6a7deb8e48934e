package referee

import (
	"context"
	"fmt"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
)

// posting returns the listener that posts a reply in the contest's channel, and edits the posters if the event
// changes what they show.
func (r *Referee) posting(reply chat.Reply) Listener {
	return func(ctx context.Context, change Change) (_ Write, err error) {
		c, kind := change.After, change.Event.Kind
		post := chat.Post{Server: c.Server, Channel: c.Channel, Reply: reply}
		var edits []chat.Post
		switch kind {
		case history.Announced, history.Started:
			post.Name = posterName(c, kind)
		case history.Results:
			post.Name = resultsName(c.Terms, c.Seq)
		case history.Extended, history.Ended, history.Voided, history.Cancelled, history.Released:
			edits, err = r.currentPosters(ctx, c)
		}
		return func(tx *store.Tx) error {
			if pings(change) {
				post.PingRole = tx.Settings(c.Server).PingRole
			}
			r.enqueue(tx, append([]chat.Post{post}, edits...))
			return nil
		}, err
	}
}

// pings reports whether a post pings the server's role: the start does, and a task that opens.
// Of several that are posted together, only the last does.
func pings(change Change) bool {
	e := change.Event
	if e.Kind != history.Started && e.Kind != history.Released {
		return false
	}
	next, _ := change.After.Next()
	return next.Kind != history.Released || next.At.After(e.At)
}

// posterName names a poster: one of the two posts, before and at the start, that show a contest's times and tasks.
func posterName(c contest.Contest, kind history.EventKind) string {
	return fmt.Sprint(c.ID(), "/", kind)
}

// UpdatePosters edits the posters after a change that is not an event, such as a move to another season.
func (r *Referee) UpdatePosters(ctx context.Context, t history.Terms) error {
	return r.withLock(ctx, t, func(l *liveContest) error {
		c, err := store.Read(ctx, r.Store, l.catchUp)
		if err != nil {
			return err
		}
		edits, err := r.currentPosters(ctx, c)
		if err != nil {
			return err
		}
		return r.Store.Write(ctx, func(tx *store.Tx) { r.enqueue(tx, edits) })
	})
}

func (r *Referee) currentPosters(ctx context.Context, after contest.Contest) ([]chat.Post, error) {
	var posters []history.EventKind
	if after.Start.After(after.Published) {
		posters = append(posters, history.Announced)
	}
	if !r.Now().Before(after.Start) {
		posters = append(posters, history.Started)
	}
	var edits []chat.Post
	for _, kind := range posters {
		reply, err := r.Announce(ctx, after, history.Event{Kind: kind, At: r.Now()})
		if err != nil {
			return nil, err
		}
		name := posterName(after, kind)
		edits = append(edits, chat.Post{Server: after.Server, Reply: reply, Name: name, Edit: true})
	}
	return edits, nil
}

func (r *Referee) enqueue(tx *store.Tx, posts []chat.Post) {
	for _, post := range posts {
		outbox.Enqueue(tx, r.Now(), post)
	}
}

// EditResults brings a contest's posts of results in line with the sources and names that may now be shown.
func (r *Referee) EditResults(ctx context.Context, t history.Terms) error {
	return r.withLock(ctx, t, func(*liveContest) error { // This waits for results that are being posted.
		edits, err := r.resultsEdits(ctx, t)
		if err != nil || edits == nil {
			return err
		}
		return r.Store.Write(ctx, func(tx *store.Tx) { r.enqueue(tx, edits) })
	})
}

// resultsName names a post of the results. There is one more after each correction.
func resultsName(t history.Terms, seq int) string { return fmt.Sprint(t.ID(), "/results/", seq) }

// resultsEdits makes each post of the results again, from the events that came before it.
func (r *Referee) resultsEdits(ctx context.Context, t history.Terms) (edits []chat.Post, err error) {
	c, err := r.begin(ctx, t)
	if err != nil {
		return nil, err
	}
	events, err := store.Read(ctx, r.Store, func(tx *store.Tx) (events []history.Event) {
		tx.Events(t, 0, func(e history.Event) { events = append(events, e) })
		return events
	})
	if err != nil {
		return nil, err
	}
	for _, e := range events {
		if e.Kind == history.Results {
			reply, err := r.Announce(ctx, c, e)
			if err != nil {
				return nil, err
			}
			edits = append(edits, chat.Post{Server: t.Server, Reply: reply, Name: resultsName(t, e.Seq), Edit: true})
		}
		c = c.With(e)
	}
	return edits, nil
}
