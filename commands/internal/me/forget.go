package me

import (
	"context"

	"github.com/gridbot/gridbot/internal/chat"
)

func askToForget(context.Context, *chat.Request) (chat.Reply, error) {
	return chat.Reply{
		Text: "**Forget you in every server?** This cannot be undone, so you may want /me export first.\n" +
			"- Deleted: your name, answers and source files in contests, your streak, daily results and games.\n" +
			"- Kept without your name: your scores and used tries, so that nobody's rank changes " +
			"and nobody gets fresh tries.\n" +
			"- Your opponents in duels keep their ratings, and yours starts afresh.\n" +
			"- Kept for two days: a keyed hash of your ID, so that your limits in duels still hold " +
			"and your daily puzzles are unranked.\n" +
			"- Messages already posted stay in Discord.",
		Buttons: [][]chat.Button{{
			{Label: "Forget me", Call: chat.Do("me-forget"), Danger: true},
			{Label: "Keep my data", Call: chat.Do("me-keep")},
		}},
	}, nil
}

func (m me) forget(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	req.Memory.Forget()
	for _, forget := range m.forgetters {
		forget(req.User.ID)
	}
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
