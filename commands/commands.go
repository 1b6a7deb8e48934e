// Package commands assembles Gridbot's slash commands, and the services behind them. Package bot runs them.
package commands

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/gridbot/gridbot/commands/internal/contests"
	"github.com/gridbot/gridbot/commands/internal/duels"
	"github.com/gridbot/gridbot/commands/internal/help"
	"github.com/gridbot/gridbot/commands/internal/leaderboard"
	"github.com/gridbot/gridbot/commands/internal/me"
	"github.com/gridbot/gridbot/commands/internal/play"
	"github.com/gridbot/gridbot/commands/internal/solve"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/club/games"
	"github.com/gridbot/gridbot/internal/club/members"
	"github.com/gridbot/gridbot/internal/club/servers"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
	"github.com/gridbot/gridbot/internal/store/retention"
)

// Env is what the commands work with. Declaring them touches none of it.
type Env struct {
	Store *store.Store
	Now   func() time.Time
	Log   *slog.Logger
}

// New returns every command, and the jobs that run beside them.
func New(env Env) chat.App {
	dailies := daily.Service{Store: env.Store, Now: env.Now, Log: env.Log, Wording: play.DailyWording()}
	typed, boards := play.NewTyped(), play.NewBoards(games.Service{Store: env.Store})
	hosting := contests.New(env.Store, env.Now, env.Log, dailies, typed)
	boards.Add(hosting.BoardMode())
	duelling := duels.New(hosting.Referee, boards)
	people := members.Service{
		Store: env.Store, Referee: hosting.Referee, Log: env.Log,
		Servers: servers.Service{Store: env.Store, Now: env.Now},
	}
	sender := outbox.Sender{Store: env.Store, Now: env.Now, Log: env.Log}
	cleaner := &retention.Cleaner{Store: env.Store, Now: env.Now, Log: env.Log}

	// In this order: season, daily, duels.
	rankings := []leaderboard.Source{hosting.SeasonSource(), play.DailyRanking(dailies), duelling.Ranking()}

	solvers := solve.Commands(boards)
	others := slices.Concat(
		[]chat.Command{play.Daily(dailies, boards, typed), play.Practice(boards, typed),
			me.Command(people, dailies, typed.Forget, hosting.Forget)},
		hosting.Commands(),
		[]chat.Command{duelling.Command(), leaderboard.Command(rankings...)},
	)
	return chat.App{
		Commands: slices.Concat(solvers, others, []chat.Command{help.Command(solvers, others)}),
		Jobs: []chat.Job{
			sender.Run, dailies.Run, cleaner.Run, people.Run, hosting.Referee.Run, hosting.Referee.RunDuels,
		},
		OnServers: func(ctx context.Context, event chat.ServerEvent) error {
			if event.Channels != nil {
				return people.Servers.OnChannels(ctx, *event.Channels)
			}
			return cleaner.OnServers(ctx, event)
		},
	}
}
