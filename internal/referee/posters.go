package referee

import (
	"context"
	"fmt"
	"slices"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/outbox"
	"github.com/gridbot/gridbot/internal/store"
)

// posterName names the two posts that show a contest's times and tasks, so that they can be edited. Others have none.
func posterName(c contest.Contest, kind contest.EventKind) string {
	if kind != contest.Announced && kind != contest.Started {
		return ""
	}
	return fmt.Sprint(c.ID(), "/", kind)
}

// posterEdits brings those posts up to date, if the event changes what they show.
func (r *Referee) posterEdits(ctx context.Context, after contest.Contest, e contest.Event) ([]outbox.Post, error) {
	if !slices.Contains([]contest.EventKind{contest.Extended, contest.Ended, contest.Voided}, e.Kind) {
		return nil, nil
	}
	var posters []contest.Event
	if after.Start.After(after.Published) {
		posters = append(posters, contest.Event{Kind: contest.Announced, At: after.Published})
	}
	if !r.now().Before(after.Start) {
		posters = append(posters, contest.Event{Kind: contest.Started, At: after.Start})
	}
	var edits []outbox.Post
	for _, poster := range posters {
		reply, err := r.announce(ctx, after, poster)
		if err != nil {
			return nil, err
		}
		name := posterName(after, poster.Kind)
		edits = append(edits,
			outbox.Post{Server: after.Server, Channel: after.Channel, Reply: reply, Name: name, Edits: poster.At})
	}
	return edits, nil
}

func (r *Referee) enqueue(tx *store.Tx, posts []outbox.Post) error {
	for _, post := range posts {
		if err := outbox.Enqueue(tx, r.now(), post); err != nil {
			return err
		}
	}
	return nil
}
