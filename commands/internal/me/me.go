// Package me holds /me: a member's results, and the data kept about them.
package me

import (
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/club/members"
)

// Command declares /me. Each of forgetters drops what is held in memory for a user.
func Command(service members.Service, dailies daily.Service, forgetters ...func(user string)) chat.Command {
	m := me{service, dailies, forgetters}
	return chat.Command{
		Name:        "me",
		Description: "Your results, and the data kept about you",
		Private:     true,
		Subcommands: []chat.Command{
			{
				Name: "stats", Description: "See your streak and your contest results", Examples: []chat.Example{{}},
				Lane: chat.Solve, Run: m.stats,
			},
			{
				Name: "hide", Description: "Keep your name out of the daily puzzle's posts and leaderboards",
				Options:  []chat.Option{{Name: "off", Description: "Show your name again", Type: chat.BoolOption}},
				Examples: []chat.Example{{}}, Run: m.hide,
			},
			{
				Name: "export", Description: "Download your data from every server", Examples: []chat.Example{{}},
				Lane: chat.Export, Run: m.export,
			},
			{Name: "forget", Description: "Delete your name, answers, streak and games", Examples: []chat.Example{{}},
				Run:     askToForget,
				Actions: []chat.Action{{Name: "me-forget", Run: m.forget}, {Name: "me-keep", Run: keepMe}}},
		},
	}
}

type me struct {
	members    members.Service
	dailies    daily.Service
	forgetters []func(user string)
}
