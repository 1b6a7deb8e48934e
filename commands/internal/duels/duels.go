// Package duels holds /duel, with a duel's public message, its boards and the ranking of duellists.
package duels

import (
	"context"
	"slices"
	"strconv"

	"github.com/gridbot/gridbot/commands/internal/contests"
	"github.com/gridbot/gridbot/commands/internal/play"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/duels"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
)

// Handlers answer /duel and its buttons.
type Handlers struct {
	duels  duels.Service
	boards *play.Boards
}

// New returns the handlers.
func New(service duels.Service, boards *play.Boards) *Handlers { return &Handlers{service, boards} }

// Command declares /duel.
func (h *Handlers) Command() chat.Command {
	button := func(name string, run duelHandler) chat.Action {
		return chat.Action{Name: name, Lane: chat.Play, NewMessage: true, Run: h.on(run)}
	}
	return chat.Command{
		Name: "duel", Description: "Race another member through five easy tasks",
		Options: []chat.Option{
			{Name: "opponent", Description: "Whom you challenge (default: whoever accepts)", Type: chat.UserOption},
		},
		Examples:   []chat.Example{{}},
		ServerOnly: true, Private: true, Lane: chat.Play, Run: h.duel,
		Actions: []chat.Action{
			button("duel-accept", h.accept),
			button("duel-decline", h.recording(history.Declined, "You declined the challenge.")),
			button("duel-withdraw", h.recording(history.Cancelled, "You withdrew your challenge.")),
			button("duel-give-up", h.recording(history.Resigned, "You gave up, which is a loss.")),
			button("duel-play", h.play),
			button("duel-rematch", h.rematch),
			{Name: "duel-skip", Lane: chat.Play, Run: ui.InPlace(h.on(h.play))},
		},
	}
}

// duelButton makes a call whose first argument is the duel's number, which means nothing in another server.
func duelButton(label, action string, d duels.Duel) chat.Button {
	return chat.Button{Label: label, Call: chat.Do(action, strconv.Itoa(d.Number)).Privately()}
}

type duelHandler func(ctx context.Context, req *chat.Request, d duels.Duel) (chat.Reply, error)

func (h *Handlers) load(ctx context.Context, req *chat.Request) (duels.Duel, error) {
	return h.duels.Load(ctx, req.GuildID, req.IntArg(0))
}

// on hands run the duel that a [duelButton] means.
func (h *Handlers) on(run duelHandler) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		d, err := h.load(ctx, req)
		if err != nil {
			return chat.Reply{}, err
		}
		return run(ctx, req, d)
	}
}

func actor(req *chat.Request) referee.Actor {
	return referee.Actor{User: req.User, Interaction: req.ID, At: req.Time}
}

func (h *Handlers) duel(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	opponent := req.Text("opponent")
	if slices.Contains(req.Bots, opponent) {
		return chat.Reply{}, mistake.New("a bot cannot duel; name a member, or leave the opponent out")
	}
	return h.challenge(ctx, req, chat.User{ID: opponent, Name: req.Names[opponent]})
}

func (h *Handlers) rematch(ctx context.Context, req *chat.Request, d duels.Duel) (chat.Reply, error) {
	if err := d.MaySeeDuel(d.Player(req.User.ID)); err != nil {
		return chat.Reply{}, err
	}
	opponent := d.Pairing.Sides[1-sideOf(d, req)]
	if opponent.User == "" {
		return chat.Reply{}, mistake.New("I no longer know who your opponent was; /duel challenges anyone")
	}
	return h.challenge(ctx, req, chat.User{ID: opponent.User, Name: opponent.Name})
}

func (h *Handlers) challenge(ctx context.Context, req *chat.Request, opponent chat.User) (chat.Reply, error) {
	warning, barred := contests.PostingHere(req)
	if barred && req.Invite == "" {
		warning += " Until a moderator does, duel in another channel."
	}
	if barred {
		return chat.Reply{Text: warning}, nil
	}
	d, err := h.duels.Challenge(ctx, req.GuildID, req.ChannelID, actor(req), opponent)
	if err != nil {
		return chat.Reply{}, err
	}
	if d.Duel.Accepted {
		return h.nextBoard(ctx, req, d, 0, "They had challenged you already, so the duel is on!")
	}
	const text = "Your challenge goes to this channel. Stay near it: once it is accepted, the clock runs " +
		"and it shows **Play**."
	return chat.Reply{Text: joinLines(text, warning)}, nil
}

func (h *Handlers) accept(ctx context.Context, req *chat.Request, d duels.Duel) (chat.Reply, error) {
	d, err := h.duels.Act(ctx, d.Terms, actor(req), history.Accepted)
	if err != nil {
		return chat.Reply{}, err
	}
	return h.nextBoard(ctx, req, d, 0, "The duel is on!")
}

// recording returns the handler of a button that only records an event.
func (h *Handlers) recording(kind history.EventKind, done string) duelHandler {
	return func(ctx context.Context, req *chat.Request, d duels.Duel) (chat.Reply, error) {
		_, err := h.duels.Act(ctx, d.Terms, actor(req), kind)
		return chat.Reply{Text: done}, err
	}
}
