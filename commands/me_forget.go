package commands

import (
	"context"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
)

// forgettingPoll is how often the store is asked for content that /me forget has left to delete.
const forgettingPoll = 5 * time.Second

func askToForget(context.Context, *chat.Request) (chat.Reply, error) {
	return chat.Reply{
		Text: "**Forget you in every server?** This cannot be undone, so you may want /me export first.\n" +
			"- Deleted: your name, answers and source files in contests, your streak and your games.\n" +
			"- Kept without your name: your scores and used tries, so that nobody's rank changes " +
			"and nobody gets fresh tries.\n" +
			"- Messages already posted stay in Discord.",
		Buttons: [][]chat.Button{{
			{Label: "Forget me", Call: chat.Do("me-forget"), Danger: true},
			{Label: "Keep my data", Call: chat.Do("me-keep")},
		}},
	}, nil
}

func (m me) forget(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	m.drafts.forget(req.User.ID)
	finished, err := m.store.Forget(ctx, req.User.ID)
	reply := chat.Reply{Text: "You are forgotten. I store nothing new about you unless you play again.", Update: true}
	if !finished {
		reply.Text += " Your answers are many, so deleting the last of them goes on for a few minutes."
	}
	return reply, err
}

// finishForgetting is the job that deletes what /me forget has left, also before a crash.
func finishForgetting(env Env) chat.Job {
	return func(ctx context.Context, _ chat.Channels) {
		for {
			err := env.Store.FinishForgetting(ctx)
			if err != nil && ctx.Err() == nil {
				env.Log.Warn("cannot finish forgetting", "error", err)
			}
			select {
			case <-ctx.Done():
				return
			case <-time.After(forgettingPoll):
			}
		}
	}
}

func keepMe(context.Context, *chat.Request) (chat.Reply, error) {
	return chat.Reply{Text: "Nothing was deleted.", Update: true}, nil
}
