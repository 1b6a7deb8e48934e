// Package commands holds Gridbot's slash commands, a file each, with the
// declaration beside the handler. Package bot runs them.
package commands

import (
	"log/slog"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/store"
)

// Env is what the commands work with. Declaring them touches none of it.
type Env struct {
	Store *store.Store
	Now   func() time.Time
	Log   *slog.Logger
}

// New returns every command, and the jobs that run beside them.
func New(env Env) chat.App {
	drafts := newDrafts() // One for all, so that /me forget reaches every draft.
	cs := newContests(env, drafts)
	community, contests := communityApp(env, drafts, cs.referee), cs.app()
	commands := slices.Concat(
		classifyCommands(),
		[]chat.Command{
			censusCommand(),
			rotateCommand(),
			voronoiCommand(),
			solitaireCommand(),
			mastermindCommand(env),
			connectCommand(),
		},
		community.Commands,
		contests.Commands,
	)
	return chat.App{
		Commands:  append(commands, helpCommand(commands)),
		Jobs:      slices.Concat(community.Jobs, contests.Jobs),
		OnServers: community.OnServers,
	}
}
