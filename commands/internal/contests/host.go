package contests

import (
	"slices"

	"github.com/gridbot/gridbot/internal/chat"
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
			{Name: "host-publish", Lane: chat.Solve, Run: needingBot(h.tellingTroubles(h.publish))},
			{Name: "host-cancel", NewMessage: true, Run: h.on(toCancel, h.cancel)},
			{Name: "host-export", NewMessage: true, Lane: chat.Export, Run: h.on(toRead, h.export)},
		}),
	}
}
