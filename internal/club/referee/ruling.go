package referee

import (
	"context"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
)

// A Ruling is a host's change to a contest.
type Ruling struct {
	// Event makes the event from the contest as it stands.
	Event func(contest.Contest) history.Event
	// About is the member whom the event names, if any.
	About  []history.Member
	Reason string
	// Post words the notice for the contest's channel.
	Post func(after contest.Contest) chat.Reply
}

// Rule records and posts a ruling that the rules admit, and returns the contest after it.
func (r *Referee) Rule(ctx context.Context, t history.Terms, host Actor, ruling Ruling) (contest.Contest, error) {
	r.catchUpPosts(ctx, t)
	after, _, err := r.Record(ctx, t, Act{
		Interaction: host.Interaction,
		Members:     append([]history.Member{t.Member(host.ID, host.Name)}, ruling.About...),
		Content:     history.Content{Text: ruling.Reason},
		Event:       ruling.Event,
		Post:        ruling.Post,
	})
	return after, err
}

// catchUpPosts makes what is overdue come first, so that no notice precedes the start.
func (r *Referee) catchUpPosts(ctx context.Context, t history.Terms) {
	if _, err := r.Advance(ctx, t); err != nil {
		r.log.Warn("a contest is behind schedule", "server", t.Server, "contest", t.Number, "error", err)
	}
}
