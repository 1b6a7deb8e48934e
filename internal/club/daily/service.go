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

// A Wording makes the posts.
type Wording struct {
	// Post makes what all servers' posts of a day share, which is all but the text.
	Post func(Calendar, Day) (chat.Reply, error)
	// Text runs within a transaction, so it must be quick.
	Text func(Calendar, News) string
}

// Hide keeps a member's name out of every server's posts and leaderboard, or lets it back in.
func (s Service) Hide(ctx context.Context, user string, hidden bool) error {
	return s.Store.Update(ctx, func(tx *store.Tx) error { return tx.SaveDailyHidden(user, hidden) })
}
