package duels

import (
	"context"
	"fmt"
	"strconv"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/contests"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/cups"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/store"
)

// cupHandlers answer the buttons of a cup's messages.
type cupHandlers struct {
	*Handlers
	cups cups.Service
}

// CupActions declares the buttons of a cup's messages.
func (h *Handlers) CupActions(service cups.Service) []chat.Action {
	c := cupHandlers{h, service}
	return []chat.Action{
		{Name: "cup-join", NewMessage: true, Run: c.join},
		{Name: "cup-leave", NewMessage: true, Run: c.leave},
		{Name: "cup-start", NewMessage: true, Run: c.start},
		{Name: "cup-ready", NewMessage: true, Lane: chat.Play, Run: c.ready},
		{Name: "cup-not-ready", Run: ui.InPlace(c.notReady)},
		{Name: "cup-bracket", NewMessage: true, Lane: chat.Play, Run: c.bracket},
		{Name: "cup-award-form", Run: c.hostForm(awardForm)},
		{Name: "cup-award", NewMessage: true, Run: c.award},
		{Name: "cup-cancel-form", Run: c.hostForm(cancelForm)},
		{Name: "cup-cancel", NewMessage: true, Run: c.cancel},
	}
}

// cupCall carries a cup's ID, and the number of a match or 0.
func cupCall(action string, c store.Cup, match int) chat.Call {
	return chat.Do(action, strconv.FormatInt(c.ID, 10), strconv.Itoa(match)).Privately()
}

func matchIn(req *chat.Request) int { return req.IntArg(1) }

func (h cupHandlers) join(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	c, err := h.cups.Join(ctx, contests.CupKey(req), boards.Actor(req))
	return chat.Reply{Text: "You are in. The cup starts " + chat.FromNow(c.Start) + ", or sooner if a host says so. " +
		"I ping you here for each of your matches."}, err
}

func (h cupHandlers) leave(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	_, err := h.cups.Leave(ctx, contests.CupKey(req), boards.Actor(req))
	return chat.Reply{Text: "You are not in this cup. You can join until it starts."}, err
}

func (h cupHandlers) start(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	c, err := h.cups.Start(ctx, contests.CupKey(req), boards.Actor(req))
	return chat.Reply{Text: fmt.Sprintf("The cup has started, with %d players.", len(c.Players))}, err
}

// ready shows the first board if the duel has begun.
func (h cupHandlers) ready(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	c, err := h.cups.SetReady(ctx, contests.CupKey(req), boards.Actor(req), matchIn(req), true)
	if err != nil {
		return chat.Reply{}, err
	}
	m := c.Bracket.Matches[matchIn(req)]
	text := "You are ready. The duel begins the moment your opponent is, and I ping you. " +
		"If you must step away, press **Not ready**."
	switch {
	case m.Duel() != 0:
		d, err := h.duels.Load(ctx, req.GuildID, m.Duel())
		if err != nil {
			return chat.Reply{}, err
		}
		return h.nextBoard(ctx, req, d, 0, "The duel is on!")
	case !m.Open():
		return chat.Reply{Text: outcome(c, m)}, nil
	case m.BothReady():
		text = "You are both ready, but one of you is in another duel. Yours begins when that ends, and I ping you."
	}
	back := chat.Button{Label: "Not ready", Call: cupCall("cup-not-ready", c, matchIn(req))}
	return chat.Reply{Text: text, Buttons: [][]chat.Button{{back}}}, nil
}

func (h cupHandlers) notReady(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	_, err := h.cups.SetReady(ctx, contests.CupKey(req), boards.Actor(req), matchIn(req), false)
	return chat.Reply{Text: "You are not ready. Press **Ready** again in time, or you forfeit the match."}, err
}

func (h cupHandlers) bracket(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	c, err := h.cups.Load(ctx, contests.CupKey(req))
	if err != nil {
		return chat.Reply{}, err
	}
	return CupView{}.Post(c), nil
}

// hostForm returns a handler that opens a form for a host, and adds a field for their reason.
func (h cupHandlers) hostForm(formFor func(c store.Cup, match int) (chat.Form, error)) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		c, err := h.cups.Load(ctx, contests.CupKey(req))
		if err != nil {
			return chat.Reply{}, err
		}
		if err := cups.CheckHost(c, req.User); err != nil {
			return chat.Reply{}, err
		}
		form, err := formFor(c, matchIn(req))
		form.Fields = append(form.Fields, chat.Field{
			Name: "reason", Label: "Reason", Description: "Why, for the players and the record", Optional: true,
		})
		return chat.Reply{Form: &form}, err
	}
}

func awardForm(c store.Cup, match int) (chat.Form, error) {
	m := c.Bracket.Matches[match]
	if !m.Open() {
		return chat.Form{}, cups.ErrDecided
	}
	winner := chat.Field{Name: "winner", Label: "Who goes on", Kind: chat.ChoiceField}
	for _, seed := range m.Seeds {
		label := fmt.Sprintf("%s (seed %d)", ui.KnownAs(c.Player(seed).Name), seed)
		winner.Choices = append(winner.Choices, chat.Choice{Label: label, Value: strconv.Itoa(seed)})
	}
	return chat.Form{Title: "Award the match", Call: cupCall("cup-award", c, match), Fields: []chat.Field{winner}}, nil
}

func cancelForm(c store.Cup, _ int) (chat.Form, error) {
	return chat.Form{
		Title: "Cancel the cup", Text: "It ends with no winner. This cannot be undone.",
		Call: cupCall("cup-cancel", c, 0),
	}, nil
}

func (h cupHandlers) award(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	reason := english.OneLine(req.Text("reason"))
	_, err := h.cups.Award(ctx, contests.CupKey(req), boards.Actor(req), matchIn(req), req.Int("winner", 0), reason)
	return chat.Reply{Text: "Recorded. The match is awarded."}, err
}

func (h cupHandlers) cancel(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	_, err := h.cups.Cancel(ctx, contests.CupKey(req), boards.Actor(req), english.OneLine(req.Text("reason")))
	return chat.Reply{Text: "Recorded. The cup is cancelled."}, err
}
