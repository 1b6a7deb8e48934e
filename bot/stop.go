package bot

import (
	"context"
	"errors"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/mistake"
)

const stopAction = "stop-search"

var errStopped = errors.New("stopped by the member")

// stopRoute answers the Stop button.
func (b *bot) stopRoute() route {
	run := func(_ context.Context, req *chat.Request) (chat.Reply, error) {
		stop, ok := b.searches.Get(req.Arg(0))
		if !ok {
			return chat.Reply{}, mistake.New("this search has already ended")
		}
		stop(errStopped)
		return chat.Reply{Silent: true}, nil // The search's own last reply changes the message.
	}
	return route{Command: chat.Command{Run: run}, key: stopAction, updates: true}
}

// withStop gives a search's progress a Stop button, which cancels the handler's context.
// A handler that then returns a reply, such as its best result so far, has that shown.
func (p *pending) withStop(progress chat.Reply) chat.Reply {
	if p.route.Lane == chat.Search {
		call := chat.Do(stopAction, p.req.ID).OnlyFor(p.req.User.ID)
		progress.Buttons = [][]chat.Button{{{Label: "Stop", Danger: true, Call: call}}}
	}
	return progress
}
