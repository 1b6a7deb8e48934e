package contests

import (
	"context"
	"fmt"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
)

// needingBot answers with the invite link in a server where nothing can be posted.
func needingBot(run chat.Handler) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		if req.Invite != "" {
			return chat.Reply{Text: invitation(req), Private: true}, nil
		}
		return run(ctx, req)
	}
}

func invitation(req *chat.Request) string {
	return "**I cannot post in this server**: it has my commands, but I am not a member. " +
		"Add me with this link, then try again: <" + req.Invite + ">"
}

// postingWarning says what may keep the bot's own posts out of a channel, or is empty.
func postingWarning(req *chat.Request, channel string) string {
	switch access := req.Access[channel]; {
	case req.Invite != "":
		return invitation(req)
	case len(access.Missing) > 0:
		return fmt.Sprintf("**I cannot post in <#%s>** without %s. Grant that, then run /host setup there.",
			channel, english.List(access.Missing, "and"))
	case access.MembersOnly:
		return fmt.Sprintf("**<#%s> is a private thread**, where I can post only as a member. "+
			"Mention me there to add me, if nobody has.", channel)
	}
	return ""
}

// PostingHere says what may keep the bot's posts out of the request's channel, and whether it surely does.
func PostingHere(req *chat.Request) (warning string, barred bool) {
	return postingWarning(req, req.ChannelID), req.Invite != "" || len(req.Access[req.ChannelID].Missing) > 0
}

// checkPosting reports on the request's channel, and has its refused posts tried again if they may pass.
func (h *Handlers) checkPosting(ctx context.Context, req *chat.Request) (string, error) {
	warning, barred := PostingHere(req)
	if barred {
		return warning, nil
	}
	refused, err := h.servers.RetryPosts(ctx, req.GuildID, req.ChannelID, h.now())
	if err != nil {
		return "", err
	}
	switch {
	case refused:
		return "**Discord refused my last post here**, so I am trying it again. " +
			"If it does not come, check that I am not timed out. " + warning, nil
	case warning != "":
		return warning, nil
	}
	return "I have every permission that I need in this channel.", nil
}
