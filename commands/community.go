package commands

import (
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/outbox"
	"github.com/gridbot/gridbot/internal/referee"
	"github.com/gridbot/gridbot/internal/retention"
)

// communityApp is what fills the days between contests, and the jobs that tend the store.
func communityApp(env Env, drafts drafts, referee *referee.Referee) chat.App {
	courier := outbox.Courier{Store: env.Store, Now: env.Now, Log: env.Log}
	keeper := &retention.Keeper{Store: env.Store, Now: env.Now, Log: env.Log}
	return chat.App{
		Commands:  []chat.Command{dailyCommand(env, drafts), practiceCommand(drafts), meCommand(env, drafts, referee)},
		Jobs:      []chat.Job{courier.Run, dailyPoster(env).Run, keeper.Run, finishForgetting(env)},
		OnServers: keeper.OnServers,
	}
}
