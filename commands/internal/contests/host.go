package contests

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/servers"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/store"
)

func (h *Handlers) hostCommand() chat.Command {
	subcommands := slices.Concat(
		[]chat.Command{h.hostCreate(), h.hostAdd(), h.hostDraft(), h.hostCopy(), h.hostSetup()},
		h.hostRulings(),
		[]chat.Command{h.hostStop(), h.hostClose(), h.hostAnnounce(), h.hostExport(), h.hostDaily()})
	for i := range subcommands {
		subcommands[i].Run = h.tellingWaiting(h.tellingTroubles(subcommands[i].Run))
	}
	return chat.Command{
		Name:        "host",
		Description: "Run contests in this server",
		ServerOnly:  true,
		ForManagers: true,
		Private:     true,
		Subcommands: append(subcommands, h.hostQuestions()),
		// Unless they check for themselves, these buttons are only ever in a private reply to the host.
		Actions: slices.Concat(h.draftActions(), h.questionActions(), []chat.Action{
			{Name: "host-publish", Run: needingBot(h.publish)},
			{Name: "host-cancel", NewMessage: true, Run: h.on(toCancel, h.cancel)},
			{Name: "host-export", NewMessage: true, Lane: chat.Export, Run: h.on(toRead, h.export)},
		}),
	}
}

// tellingTroubles is how a host learns that posts do not arrive: a bot may not send unasked DMs.
func (h *Handlers) tellingTroubles(run chat.Handler) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		reply, err := run(ctx, req)
		if err != nil {
			return chat.Reply{}, err
		}
		return h.withTroubles(ctx, req, reply), nil
	}
}

func (h *Handlers) withTroubles(ctx context.Context, req *chat.Request, reply chat.Reply) chat.Reply {
	if req.Invite != "" {
		if !strings.Contains(reply.Text, req.Invite) {
			reply.Text += "\n" + invitation(req)
		}
		return reply
	}
	troubles, err := h.servers.Troubles(ctx, req.GuildID)
	if err != nil {
		h.log.Warn("could not look for refused posts", "error", err) // what the host asked for is done all the same
	}
	for _, trouble := range troubles[:min(len(troubles), 5)] {
		reply.Text += troubleLine(req.GuildID, trouble)
	}
	return reply
}

func troubleLine(server string, trouble store.ChannelTrouble) string {
	switch {
	case strings.HasPrefix(trouble.Channel, servers.RoleQueue("")):
		return roleTrouble(trouble.Reason) + " Once that is mended, run /host setup."
	case trouble.Channel == servers.EventQueue(server):
		return "\n**I cannot list scheduled events**: " + trouble.Reason + ". Once that is mended, run /host setup."
	}
	return fmt.Sprintf("\n**I cannot post in <#%s>**: %s. Waiting: %s. Contests go on through /contest and /submit.",
		trouble.Channel, trouble.Reason, english.Count(trouble.Waiting, "post"))
}
