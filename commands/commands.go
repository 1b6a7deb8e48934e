// Package commands assembles Gridbot's slash commands, and the services behind them. Package bot runs them.
package commands

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/contests"
	duelcommands "github.com/gridbot/gridbot/commands/internal/duels"
	"github.com/gridbot/gridbot/commands/internal/help"
	"github.com/gridbot/gridbot/commands/internal/leaderboard"
	"github.com/gridbot/gridbot/commands/internal/me"
	problemcommands "github.com/gridbot/gridbot/commands/internal/problems"
	"github.com/gridbot/gridbot/commands/internal/solo"
	"github.com/gridbot/gridbot/commands/internal/solve"
	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/catalog"
	"github.com/gridbot/gridbot/internal/club/cups"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/club/duels"
	"github.com/gridbot/gridbot/internal/club/entries"
	"github.com/gridbot/gridbot/internal/club/hosting"
	"github.com/gridbot/gridbot/internal/club/inbox"
	"github.com/gridbot/gridbot/internal/club/jury"
	"github.com/gridbot/gridbot/internal/club/members"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/club/problems"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/club/seasons"
	"github.com/gridbot/gridbot/internal/club/servers"
	"github.com/gridbot/gridbot/internal/club/teams"
	"github.com/gridbot/gridbot/internal/queue"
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

// New builds every service, and returns the commands and the jobs that run beside them.
func New(env Env) chat.App {
	db, now, log := env.Store, env.Now, env.Log
	dailies := daily.Service{Store: db, Now: now, Log: log, Template: solo.DailyTemplate()}
	catalogService := catalog.Service{Store: db}
	serverService := servers.Service{Store: db, Now: now}
	seasonService := seasons.Service{Store: db, Now: now, Log: log, Final: contests.FinalPost}
	hostingService := hosting.Service{Store: db, Now: now}

	posts := contests.Posts{Catalog: catalogService, Seasons: seasonService}
	contestReferee := referee.New(referee.Config{
		Store: db, Now: now, Log: log, Due: (*store.Tx).DueContests, Workers: 4, Announce: posts.Announce,
		Listeners: []referee.Listener{
			seasonService.Count, serverService.Crown, serverService.MoveEvent, hostingService.ContinueSeries,
		},
	})
	inboxService := inbox.Service{
		Store: db, Now: now, Log: log, Referee: contestReferee,
		StaffPost: contests.StaffPost, PublicPost: contests.PublicPost,
	}

	// Duels have a referee of their own, so that no contest's post waits while a replay is drawn.
	tracker := duels.Tracker{Store: db, Now: now, Log: log, View: duelcommands.View{}}
	cupService := cups.Service{Store: db, Now: now, Log: log, Duels: tracker, View: duelcommands.CupView{}}
	duelReferee := referee.New(referee.Config{
		Store: db, Now: now, Log: log, Due: (*store.Tx).DueDuels, Workers: 2,
		Listeners: []referee.Listener{tracker.Track, cupService.Follow},
	})
	duelService := duels.Service{Tracker: tracker, Referee: duelReferee}

	playing := boards.New(play.New(db, map[string]play.Mode{
		play.Practice: play.PracticeMode, play.Mastermind: play.MastermindMode, solve.Tinker: solve.TinkerMode,
		daily.Current: dailies.Read, daily.Past: dailies.Read, duels.Mode: duelService.Read,
		entries.Mode: entries.Service{Referee: contestReferee, Servers: serverService, Inbox: inboxService}.Read,
	}))
	contestHandlers := &contests.Handlers{
		Posts: posts, Referee: contestReferee, Hosting: hostingService, Servers: serverService, Dailies: dailies,
		Inbox: inboxService, Boards: playing, Cups: cupService,
		Jury:  jury.Service{Store: db, Referee: contestReferee, Catalog: catalogService},
		Teams: teams.Service{Referee: contestReferee},
		Log:   log, Pictures: queue.ByServer(1),
	}
	problemService := problems.Service{
		Store: db, Dailies: dailies, Imports: queue.ByServer(2), StaffPost: problemcommands.StaffPost,
	}
	problemHandlers := problemcommands.Handlers{Problems: problemService, Picture: contestHandlers.Picture}
	kept := new(cache.Group) // what handlers hold in memory of each member, for /me forget
	duelHandlers := duelcommands.New(duelService, playing, kept)
	people := members.Service{
		Store: db, Log: log, Referee: contestReferee,
		Duels: duelService, Seasons: seasonService, Problems: problemService,
	}
	sender := outbox.Sender{Store: db, Now: now, Log: log}
	cleaner := &retention.Cleaner{Store: db, Now: now, Log: log}

	solvers := solve.Commands(playing, kept)
	others := slices.Concat(
		[]chat.Command{
			problemHandlers.TellingAuthors(solo.Daily(dailies, playing)), problemHandlers.Propose(),
			solo.Practice(playing), me.Command(people, dailies, kept),
		},
		contestHandlers.Commands(
			append(problemHandlers.HostCommands(), contestHandlers.HostCup(duelHandlers.CupActions(cupService)))),
		[]chat.Command{
			duelHandlers.Command(),
			leaderboard.Command(contestHandlers.SeasonSource(), solo.DailyRanking(dailies), duelHandlers.Ranking()),
		},
	)
	return chat.App{
		Commands: slices.Concat(solvers, others, []chat.Command{help.Command(solvers, others)}),
		Jobs: []chat.Job{
			sender.Run, dailies.Run, dailies.ResumeCorrections, cleaner.Run, people.Run, seasonService.Run,
			contestReferee.WarmUp, contestReferee.Run, duelReferee.Run, cupService.Run,
		},
		OnServers: func(ctx context.Context, event chat.ServerEvent) error {
			if event.Channels != nil {
				return errors.Join(
					serverService.OnChannels(ctx, *event.Channels), cupService.OnChannels(ctx, *event.Channels))
			}
			return cleaner.OnServers(ctx, event)
		},
	}
}
