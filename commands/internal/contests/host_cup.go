package contests

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/cups"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/when"
)

// joiningTime is how long members have to join a cup whose host gives no start.
const joiningTime = 15 * time.Minute

// HostCup declares /host cup, with the actions of a cup's public messages.
func (h *Handlers) HostCup(public []chat.Action) chat.Command {
	return chat.Command{
		Name: "cup", Description: "Preview a knock-out of duels, and publish it in this channel",
		Options: []chat.Option{
			{Name: "title", Description: "What to call it", Max: contest.MaxTitle},
			{Name: "start", Description: "When joining ends, such as in 2h or friday 20:00 (default: in 15m)", Max: 60},
			h.countInOption(),
			{Name: "round", Description: "How long a pair has to begin, from 10m to 7d (default: 10m)", Max: 60},
		},
		Examples: []chat.Example{{}},
		Run:      needingBot(h.previewCup),
		Actions:  append(public, chat.Action{Name: "cup-publish", Run: needingBot(h.withNotes(h.publishCup))}),
	}
}

func (h *Handlers) previewCup(ctx context.Context, req *chat.Request) (_ chat.Reply, err error) {
	p := preview{Draft: history.Draft{Terms: history.Terms{Start: req.Time.Add(joiningTime)}}}
	if p.settings, err = h.Servers.Settings(ctx, req.GuildID); err != nil {
		return chat.Reply{}, err
	}
	if err := h.schedule(ctx, req, &p); err != nil { // A cup's start and season are read as a contest's.
		return chat.Reply{}, err
	}
	c := store.Cup{
		Server: req.GuildID, Channel: req.ChannelID, Title: titleOr(req, cups.DefaultTitle),
		Start: p.Terms.Start, Season: p.Season, Round: cups.MinRound,
	}
	if req.Has("round") {
		if c.Round, err = when.Duration(req.Text("round")); err != nil {
			return chat.Reply{}, err
		}
	}
	if c, err = h.Cups.Draft(ctx, c, req.Time); err != nil {
		return chat.Reply{}, err
	}
	heading := chat.Small("This is a preview. Nothing is posted until you press Publish.")
	lines := slices.Concat([]string{heading, h.Cups.View.Post(c).Text}, p.notes)
	publish := chat.Button{Label: "Publish", Call: chat.Do("cup-publish", strconv.FormatInt(c.ID, 10)), Primary: true}
	return chat.Reply{
		Text: strings.Join(append(lines, postingWarning(req, c.Channel)), "\n"), Buttons: [][]chat.Button{{publish}},
	}, nil
}

// CupKey returns the cup that a button names in its first argument.
func CupKey(req *chat.Request) store.CupKey {
	return store.CupKey{Server: req.GuildID, ID: int64(req.IntArg(0))}
}

func (h *Handlers) publishCup(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	c, err := h.Cups.Publish(ctx, CupKey(req), boards.Actor(req))
	text := "Published: " + chat.Bold(c.Title) + " starts " + chat.When(c.Start) + ". Members join on its post."
	return chat.Reply{Text: text, Update: true}, err
}
