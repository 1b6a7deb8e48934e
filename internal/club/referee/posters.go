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

// posterName names the two posts that show a contest's times and tasks, so that they can be edited. Others have none.
func posterName(c contest.Contest, kind history.EventKind) string {
	if kind != history.Announced && kind != history.Started {
		return ""
	}
	return fmt.Sprint(c.ID(), "/", kind)
}

// posterEdits brings those posts up to date, if the event changes what they show.
func (r *Referee) posterEdits(ctx context.Context, after contest.Contest, e history.Event) ([]chat.Post, error) {
	if after.Preset == contest.Duel { // It has one message, which followDuel edits.
		return nil, nil
	}
	switch e.Kind {
	case history.Extended, history.Ended, history.Voided, history.Cancelled:
		return r.currentPosters(ctx, after)
	}
	return nil, nil
}

// UpdatePosters brings those posts up to date after a change that is no event, such as of the contest's season.
func (r *Referee) UpdatePosters(ctx context.Context, t history.Terms) error {
	return r.withLock(ctx, t, func(l *liveContest) error {
		if err := r.store.View(ctx, l.catchUp); err != nil {
			return err
		}
		edits, err := r.currentPosters(ctx, l.contest)
		if err != nil {
			return err
		}
		return r.store.Update(ctx, func(tx *store.Tx) error { return r.enqueue(tx, edits) })
	})
}

func (r *Referee) currentPosters(ctx context.Context, after contest.Contest) ([]chat.Post, error) {
	var posters []history.Event
	if after.Start.After(after.Published) {
		posters = append(posters, history.Event{Kind: history.Announced, At: after.Published})
	}
	if !r.now().Before(after.Start) {
		posters = append(posters, history.Event{Kind: history.Started, At: after.Start})
	}
	var edits []chat.Post
	for _, poster := range posters {
		reply, err := r.announce(ctx, after, poster)
		if err != nil {
			return nil, err
		}
		name := posterName(after, poster.Kind)
		edits = append(edits, chat.Post{Server: after.Server, Reply: reply, Name: name, Edit: true})
	}
	return edits, nil
}

func (r *Referee) enqueue(tx *store.Tx, posts []chat.Post) error {
	for _, post := range posts {
		if err := outbox.Enqueue(tx, r.now(), post); err != nil {
			return err
		}
	}
	return nil
}
