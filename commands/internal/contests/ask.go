package contests

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

// Discord takes five rows of five buttons.
const (
	buttonsPerRow = 5
	maxButtons    = 25
)

// A pendingCommand waits for its member to say which contest it means. Its files and texts do not fit a button's ID.
type pendingCommand struct {
	id     string
	values map[string]string
	files  map[string]chat.Upload
	names  map[string]string
	run    contestHandler
}

// askWhich puts a command aside, and offers a button for each contest that it could mean.
func (h *Handlers) askWhich(
	ctx context.Context, req *chat.Request, listings []store.Listing, run contestHandler,
) (chat.Reply, error) {
	private, err := h.mustBePrivate(ctx, req, channelsOf(listings)...)
	if err != nil {
		return chat.Reply{}, err
	}
	size := 0
	for _, value := range req.Values {
		size += len(value)
	}
	for _, file := range req.Files {
		size += len(file.Data)
	}
	h.pending.Put(req.User.ID, pendingCommand{req.ID, req.Values, req.Files, req.Names, run}, size)

	var lines []string
	var buttons []chat.Button
	for _, l := range listings[:min(len(listings), maxButtons)] {
		call := chat.Do("contest-choose", strconv.Itoa(l.Number), req.ID).OnlyFor(req.User.ID).Privately()
		buttons = append(buttons, chat.Button{Label: contestLabel(l.Terms), Call: call})
		lines = append(lines, contestLine(l, req.Time))
	}
	card := &chat.Card{Text: strings.Join(lines[:min(len(lines), listedContests)], "\n")}
	if len(listings) > maxButtons {
		card.Footer = fmt.Sprintf("The contest option finds the other %d.", len(listings)-maxButtons)
	}
	return chat.Reply{
		Text:    "Which contest do you mean? Nothing is done until you choose.",
		Card:    card,
		Buttons: slices.Collect(slices.Chunk(buttons, buttonsPerRow)),
		Private: private,
	}, nil
}

// resume runs the pending command on the chosen contest. After a refusal, another can still be chosen.
func (h *Handlers) resume(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	pending, _ := h.pending.Get(req.User.ID)
	if pending.run == nil || pending.id != req.Arg(1) {
		return chat.Reply{}, mistake.New("this question has expired, so the button did nothing; run the command again")
	}
	listings, err := h.named(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	command := *req
	command.ID = pending.id // so that a double press records one event
	command.Values, command.Files, command.Names, command.Args = pending.values, pending.files, pending.names, nil
	reply, err := h.runOn(ctx, &command, listings[0].Terms, pending.run)
	if err == nil && reply.Form == nil {
		h.pending.Put(req.User.ID, pendingCommand{}, 0)
		reply.Update = true
	}
	return reply, err
}
