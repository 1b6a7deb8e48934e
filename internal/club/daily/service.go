package daily

import (
	"context"
	"log/slog"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/store"
)

// A Service keeps members' plays, and puts each day's puzzle in the outbox once
// for each server that has asked for it. Any number may work on one database.
type Service struct {
	Store   *store.Store
	Now     func() time.Time
	Log     *slog.Logger
	Wording Wording
}

// A Wording makes the parts of a post. Recap and Card run within a transaction, so they must be quick.
type Wording struct {
	// Post shows the top of today's puzzle, and the solution of yesterday's unless that is nil.
	Post func(today Puzzle, yesterday *Puzzle) (chat.Reply, error)
	// Recap tells how the day before went, at the end of a post's text.
	Recap func(Puzzle, Recap) string
	// Card tells of the post's own day, and is edited as that goes on.
	Card func(Puzzle, store.DailyTally) *chat.Card
}

// Hide keeps a member's name out of every server's posts and leaderboard, or lets it back in.
func (s Service) Hide(ctx context.Context, user string, hidden bool) error {
	return s.Store.Update(ctx, func(tx *store.Tx) error { return tx.SaveDailyHidden(user, hidden) })
}
