package contests

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/store"
)

func (h *Handlers) hostCommand(more []chat.Command) chat.Command {
	subcommands := slices.Concat(
		[]chat.Command{h.hostCreate(), h.hostAdd(), h.hostDraft(), h.hostCopy(), h.hostSetup()},
		h.hostRulings(),
		[]chat.Command{h.hostStop(), h.hostClose(), h.hostAnnounce(), h.hostExport(), h.hostDaily()}, more)
	for i := range subcommands {
		subcommands[i].Run = h.withNotes(subcommands[i].Run)
	}
	return chat.Command{
		Name:        "host",
		Description: "Run contests and the daily in this server",
		ServerOnly:  true,
		ForManagers: true,
		Private:     true,
		Subcommands: append(subcommands, h.hostQuestions()),
		// Unless they check for themselves, these buttons are only ever in a private reply to the host.
		Actions: slices.Concat(h.draftActions(), h.questionActions(), []chat.Action{
			{Name: "host-publish", Lane: chat.Solve, Run: needingBot(h.withNotes(h.publish))},
			{Name: "host-cancel", NewMessage: true, Run: h.on(toCancel, h.cancel)},
			{Name: "host-export", NewMessage: true, Lane: chat.Export, Run: h.on(toRead, h.export)},
		}),
	}
}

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

// postingWarning returns a warning if the bot may be unable to post in a channel, or else "".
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

// PostingHere returns a warning if the bot may be unable to post in the request's channel. If it certainly is, barred
// is set.
func PostingHere(req *chat.Request) (warning string, barred bool) {
	return postingWarning(req, req.ChannelID), req.Invite != "" || len(req.Access[req.ChannelID].Missing) > 0
}

// checkPosting reports whether the bot can post in the request's channel, and which posts were lost anywhere. It
// retries the refused deliveries that may now succeed.
func (h *Handlers) checkPosting(ctx context.Context, req *chat.Request) (string, error) {
	report, barred := PostingHere(req)
	here := req.ChannelID
	if barred {
		here = ""
	}
	troubles, err := h.Servers.Review(ctx, req.GuildID, here, req.Time)
	for _, trouble := range troubles {
		if !trouble.Lost.IsZero() {
			report += troubleLine(trouble)
		} else if trouble.Kind == store.PostDelivery && trouble.Target == here {
			report = "**Discord refused my last post here**, so I am trying it again. " +
				"If it does not come, check that I am not timed out. " + report
		}
	}
	return cmp.Or(strings.TrimSpace(report), "I have every permission that I need in this channel."), err
}

// withNotes adds to a reply what Discord has refused and how many messages wait, since a bot may not tell hosts by an
// unasked DM.
func (h *Handlers) withNotes(run chat.Handler) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		reply, err := run(ctx, req)
		if err != nil {
			return chat.Reply{}, err
		}
		if req.Invite == "" || !strings.Contains(reply.Text, req.Invite) {
			reply.Text += h.deliveryNote(ctx, req)
		}
		if waiting, _ := h.waitingFor(ctx, req); len(waiting) > 0 { // what the host asked for is done all the same
			reply.Text += ui.Footnotes("/host questions has " + english.Count(len(waiting), "message") + " for you")
		}
		return reply, nil
	}
}

func (h *Handlers) deliveryNote(ctx context.Context, req *chat.Request) (note string) {
	const shown = 5
	if req.Invite != "" {
		return "\n" + invitation(req)
	}
	troubles, err := h.Servers.Troubles(ctx, req.GuildID)
	if err != nil {
		h.Log.Warn("could not look for refused posts", "error", err) // what the host asked for is done all the same
	}
	for _, trouble := range troubles[:min(len(troubles), shown)] {
		note += troubleLine(trouble)
	}
	if slices.ContainsFunc(troubles, func(t store.DeliveryTrouble) bool { return !t.Lost.IsZero() }) {
		note += "\n" + chat.Small("/host setup lists all that Discord refused, and then clears the list.")
	}
	return note
}

func troubleLine(t store.DeliveryTrouble) string {
	posts := english.Count(t.Count, "post")
	switch {
	case t.Kind == store.RoleDelivery:
		return roleTrouble(t.Reason) + " Once that is fixed, run /host setup."
	case t.Kind == store.EventDelivery:
		return "\n**I cannot list scheduled events**: " + t.Reason + ". Once that is fixed, run /host setup."
	case t.Lost.IsZero():
		return fmt.Sprintf("\n**I cannot post in <#%s>**: %s. Waiting: %s. "+
			"Contests go on through /contest and /submit.", t.Target, t.Reason, posts)
	}
	return fmt.Sprintf("\n**Discord refused %s in <#%s>**, most recently %s: %s.",
		posts, t.Target, chat.FromNow(t.Lost), t.Reason)
}
