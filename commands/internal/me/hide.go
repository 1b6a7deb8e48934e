package me

import (
	"context"

	"github.com/gridbot/gridbot/internal/chat"
)

func (m me) hide(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	hidden := !req.Bool("off")
	text := "Your name can appear with the daily puzzle, in the servers where you solve it."
	if hidden {
		text = "You are hidden in every server: off the daily puzzle's leaderboard, and unnamed in its posts from " +
			"now on. Your streak and points go on, and `/me hide off:true` shows them again."
	}
	return chat.Reply{Text: text}, m.dailies.Hide(ctx, req.User.ID, hidden)
}
