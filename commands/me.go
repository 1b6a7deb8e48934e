package commands

import (
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/referee"
	"github.com/gridbot/gridbot/internal/store"
)

func meCommand(env Env, drafts drafts, referee *referee.Referee) chat.Command {
	m := me{env.Store, drafts, referee}
	return chat.Command{
		Name:        "me",
		Description: "Your results, and the data kept about you",
		Private:     true,
		Subcommands: []chat.Command{
			{Name: "stats", Description: "See your streak and your contest results", Examples: []chat.Example{{}}, Lane: chat.Solve, Run: m.stats},
			{Name: "export", Description: "Download your data from every server", Examples: []chat.Example{{}}, Lane: chat.Export, Run: m.export},
			{Name: "forget", Description: "Delete your name, answers, streak and games", Examples: []chat.Example{{}}, Run: askToForget,
				Actions: []chat.Action{{Name: "me-forget", Run: m.forget}, {Name: "me-keep", Run: keepMe}}},
		},
	}
}

type me struct {
	store   *store.Store
	drafts  drafts
	referee *referee.Referee
}
