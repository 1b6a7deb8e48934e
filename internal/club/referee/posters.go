package referee

import (
	"context"
	"fmt"
	"slices"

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
	if !slices.Contains([]history.EventKind{history.Extended, history.Ended, history.Voided}, e.Kind) {
		return nil, nil
	}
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
