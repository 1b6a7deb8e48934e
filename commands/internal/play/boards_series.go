package play

import (
	"context"
	"crypto/rand"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
)

// Show draws the member's board for the task that a mode's arguments name, as [OpenButton] would.
// With it a mode can lead from one board to the next.
func (b *Boards) Show(ctx context.Context, req *chat.Request, mode string, args ...string) (chat.Reply, error) {
	const idLength = 20
	opening := *req
	opening.ID, opening.Args = rand.Text()[:idLength], modeCall("", mode, args).Args
	return b.open(ctx, &opening)
}

// Steps lists the steps on a member's board in a server. One that is not kept has none.
func (b *Boards) Steps(ctx context.Context, user, server, mode string, args ...string) ([]string, error) {
	steps, err := b.games.Steps(ctx, user, server, chat.Do(mode, args...).ID())
	return strings.Fields(steps), err
}

func (s session) closed(ctx context.Context) (Outcome, error) {
	if s.Closed == nil {
		return Outcome{}, nil
	}
	outcome, err := s.Closed(ctx, s.req)
	outcome.Update = true
	return outcome, err
}
