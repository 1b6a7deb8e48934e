package contests

import (
	"context"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
)

func (h *Handlers) hostCopy() chat.Command {
	return chat.Command{
		Name:        "copy",
		Description: "Start a draft with the tasks of a past contest",
		Options:     []chat.Option{h.contestOption(), timeOptions()[0], timeOptions()[1], h.countInOption()},
		Lane:        chat.Solve,
		Run:         needingBot(h.on(toCopy, h.copyContest)),
	}
}

func (h *Handlers) copyContest(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	var terms history.Terms
	var problems history.Problems
	err := h.pictures.Do(ctx, req.GuildID, func() (err error) { // A copy cleans the pictures of release 2.
		terms, problems, err = c.Copy(req.User.ID, req.Time)
		return err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	if err := h.Referee.MayReveal(ctx, c, actor(req)); err != nil {
		return chat.Reply{}, err
	}
	settings, err := h.Servers.Settings(ctx, req.GuildID)
	if err != nil {
		return chat.Reply{}, err
	}
	length := terms.End.Sub(terms.Start)
	terms.Channel = req.ChannelID
	terms.Start, terms.End, err = requestedTimes(req, settings, length)
	if err != nil {
		return chat.Reply{}, err
	}
	return h.newDraft(ctx, req, terms, problems)
}
