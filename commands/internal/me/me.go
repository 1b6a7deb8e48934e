// Package me holds /me: a member's results, and the data kept about them.
package me

import (
	"context"

	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/club/members"
)

// Command declares /me.
func Command(service members.Service, dailies daily.Service, kept *cache.Group) chat.Command {
	m := me{service, dailies, kept}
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
	members members.Service
	dailies daily.Service
	kept    *cache.Group
}

func (m me) hide(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	hidden := !req.Bool("off")
	text := "Your name can appear with the daily puzzle, in the servers where you solve it."
	if hidden {
		text = "You are hidden in every server: off the daily puzzle's leaderboard, and unnamed in its posts from " +
			"now on. Your streak and points go on, and `/me hide off:true` shows them again."
	}
	return chat.Reply{Text: text}, m.dailies.Hide(ctx, req.User.ID, hidden)
}

func askToForget(context.Context, *chat.Request) (chat.Reply, error) {
	return chat.Reply{
		Text: "**Forget you in every server?** This cannot be undone, so you may want /me export first.\n" +
			"- Deleted: your name, answers and source files in contests, your streak, daily results and games.\n" +
			"- Your proposals that still wait are deleted, and approved ones lose your name.\n" +
			"- Kept without your name: your scores and used tries, so that nobody's rank changes " +
			"and nobody gets fresh tries.\n" +
			"- Your opponents in duels keep their ratings, and yours starts afresh. You leave every cup.\n" +
			"- Kept for two days: a keyed hash of your ID, so that your limits in duels still hold " +
			"and your daily puzzles are unranked. If you wrote or opened a problem that is still to be shown, " +
			"the hash stays until two days after it is.\n" +
			"- Messages already posted stay in Discord.",
		Buttons: [][]chat.Button{{
			{Label: "Forget me", Call: chat.Do("me-forget"), Danger: true},
			{Label: "Keep my data", Call: chat.Do("me-keep")},
		}},
	}, nil
}

func (m me) forget(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	req.Memory.Forget()
	m.kept.Forget(req.User.ID)
	finished, err := m.members.Forget(ctx, req.User.ID, req.Time)
	reply := chat.Reply{Text: "You are forgotten. I store nothing new about you unless you play again.", Update: true}
	if !finished {
		reply.Text += " Your answers are many, so deleting the last of them goes on for a few minutes."
	}
	return reply, err
}

func keepMe(context.Context, *chat.Request) (chat.Reply, error) {
	return chat.Reply{Text: "Nothing was deleted.", Update: true}, nil
}
