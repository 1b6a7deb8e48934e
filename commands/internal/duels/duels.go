// Package duels holds /duel, with a duel's public message, its boards and the ranking of duellists.
package duels

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/contests"
	"github.com/gridbot/gridbot/commands/internal/leaderboard"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/duels"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/rank"
)

// Handlers answer /duel and its buttons.
type Handlers struct {
	duels  duels.Service
	boards *boards.Boards
	shown  *cache.Cache[seat, shownBoard]
}

// New returns the handlers, which keep each player's latest request in a cache of the group.
func New(service duels.Service, b *boards.Boards, kept *cache.Group) *Handlers {
	return &Handlers{service, b, cache.NewIn[seat, shownBoard](kept, 16<<20, contest.DuelTime)}
}

// Command declares /duel.
func (h *Handlers) Command() chat.Command {
	h.boards.Add(duels.Mode, h.boardView())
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
			button("duel-give-up", h.askToGiveUp),
			button("duel-play", h.play),
			button("duel-rematch", h.rematch),
			{Name: "duel-skip", Lane: chat.Play, Run: ui.InPlace(h.on(h.play))},
			{Name: "duel-resign", Lane: chat.Play, Run: ui.InPlace(h.on(h.giveUp))},
		},
	}
}

// duelButton makes a call whose first argument is the duel's number, which means nothing in another server.
func duelButton(label, action string, d duels.Duel) chat.Button {
	return chat.Button{Label: label, Call: chat.Do(action, strconv.Itoa(d.Number)).Privately()}
}

type duelHandler func(ctx context.Context, req *chat.Request, d duels.Duel) (chat.Reply, error)

// on returns a handler that calls run with the duel that a [duelButton] means.
func (h *Handlers) on(run duelHandler) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		d, err := h.duels.Load(ctx, req.GuildID, req.IntArg(0))
		if err != nil {
			return chat.Reply{}, err
		}
		return run(ctx, req, d)
	}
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
	d, err := h.duels.Challenge(ctx, req.GuildID, req.ChannelID, boards.Actor(req), opponent)
	if err != nil {
		return chat.Reply{}, err
	}
	if d.Duel.Accepted {
		return h.nextBoard(ctx, req, d, 0, "They had challenged you already, so the duel is on!")
	}
	const text = "Your challenge goes to this channel. Once it is accepted I ping you, and the clock runs."
	return chat.Reply{Text: joinLines(text, warning)}, nil
}

func (h *Handlers) accept(ctx context.Context, req *chat.Request, d duels.Duel) (chat.Reply, error) {
	d, err := h.duels.Act(ctx, d.Terms, boards.Actor(req), history.Accepted)
	if err != nil {
		return chat.Reply{}, err
	}
	return h.nextBoard(ctx, req, d, 0, "The duel is on!")
}

// recording returns the handler of a button that only records an event.
func (h *Handlers) recording(kind history.EventKind, done string) duelHandler {
	return func(ctx context.Context, req *chat.Request, d duels.Duel) (chat.Reply, error) {
		_, err := h.duels.Act(ctx, d.Terms, boards.Actor(req), kind)
		return chat.Reply{Text: done}, err
	}
}

const ranking = "duels"

// Ranking is the table of a server's ratings.
func (h *Handlers) Ranking() leaderboard.Source { return leaderboard.Source{Of: ranking, Rank: h.rank} }

func (h *Handlers) rank(ctx context.Context, req *chat.Request) (leaderboard.Ranking, error) {
	duellists, err := h.duels.Ratings(ctx, req.GuildID)
	rows := make([]leaderboard.Row, len(duellists))
	ranked := 0 // Provisional ratings come last, and have no rank.
	for i, duellist := range duellists {
		r := duellist.Rating
		deviation := strconv.Itoa(round(duels.Strength(r, req.Time).Deviation))
		rows[i] = leaderboard.Row{
			Member: duellist.User, Name: duellist.Name, Score: round(r.Value),
			Figures: []string{deviation, fmt.Sprintf("%d-%d-%d", r.Wins, r.Draws, r.Losses)},
		}
		if !r.Provisional() {
			ranked++
		}
	}
	tied := func(a, b leaderboard.Row) bool { return a.Score == b.Score }
	rank.Assign(rows[:ranked], func(row *leaderboard.Row) *int { return &row.Rank }, tied)
	return leaderboard.Ranking{
		Title: "Duels", Detail: "Ratings in this server", Headings: []string{"Rating", "+/-", "W-D-L"}, Rows: rows,
		Key: fmt.Sprintf("+/- is how unsure a rating is, and W-D-L counts rated wins, draws and losses; "+
			"a rating is provisional, and has no rank, until %d rated duels", history.ProvisionalDuels),
		Empty: "Nobody has a rating yet. /duel starts a duel.",
	}, err
}
