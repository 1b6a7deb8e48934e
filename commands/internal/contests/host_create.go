package contests

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/when"
)

func (h *Handlers) hostCreate() chat.Command {
	var presets []chat.Choice
	for _, preset := range contest.Presets() {
		presets = append(presets, chat.Choice{
			Label: string(preset) + ": " + viewOf(preset).summary(), Value: string(preset),
		})
	}
	return chat.Command{
		Name:        "create",
		Description: "Preview a contest, and publish it in this channel",
		Options: []chat.Option{
			{Name: "preset", Description: "The format", Required: true, Choices: presets},
			{Name: "title", Description: "What to call it", Max: contest.MaxTitle},
			{Name: "puzzles", Description: "The tasks in order, such as classify,rotate (default: all six)", Max: 200},
			{
				Name: "level", Description: "Easy is by eye, medium on paper, hard by program (default: easy)",
				Choices: chat.Choices(task.Levels()...),
			},
			{Name: "start", Description: "Such as in 2h, 18:00 or tomorrow 9am (default: now)", Max: 60},
			{Name: "duration", Description: "Such as 45m or 7d (default: 1h)", Max: 60},
		},
		Examples: []chat.Example{{"preset": "sprint"}, {"preset": "golf", "start": "in 2h", "duration": "7d"}},
		Run:      needingBot(h.preview),
	}
}

func (h *Handlers) preview(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	settings, err := h.servers.Settings(ctx, req.GuildID)
	if err != nil {
		return chat.Reply{}, err
	}
	terms, lacking, err := draftTerms(req, settings)
	if err != nil {
		return chat.Reply{}, err
	}
	c, err := contest.New(terms)
	if err != nil {
		return chat.Reply{}, err
	}

	lines := []string{"A preview of " + contestTitle(terms) + ", which only you see."}
	if terms.Start.Equal(req.Time) {
		lines[0] += " It starts when you publish it."
	}
	if reading := when.Reading(req.Text("start")); reading != "" {
		lines = append(lines, chat.Escape("The start "+reading+"."))
	}
	if len(lacking) > 0 {
		lines = append(lines, fmt.Sprintf("Left out, having no %s task: %s.",
			c.Format.Kind(), english.List(lacking, "and")))
	}
	if c.Format.HasJury() && settings.JuryRole == "" {
		lines = append(lines, "**There is no jury yet.** Name its role in /host setup, or the results cannot come.")
	}
	if warning := postingWarning(req, req.ChannelID); warning != "" {
		lines = append(lines, warning)
	}
	reply, err := poster(c, strings.Join(lines, "\n"))
	if err != nil {
		return chat.Reply{}, err
	}
	reply.Buttons = [][]chat.Button{{{Label: "Publish",
		Call: chat.Do("host-publish", req.ID).OnlyFor(req.User.ID).Privately(), Primary: true}}}
	_, err = h.Referee.NewDraft(ctx, actor(req), terms, c.Problems)
	return reply, err
}

func draftTerms(req *chat.Request, settings store.Settings) (terms history.Terms, lacking []string, err error) {
	terms = history.Terms{
		Server:  req.GuildID,
		Channel: req.ChannelID,
		Preset:  history.Preset(req.Text("preset")),
		Level:   cmp.Or(req.Text("level"), string(task.Easy)),
	}
	title := strings.Join(strings.Fields(strings.ReplaceAll(req.Text("title"), "\x00", " ")), " ")
	terms.Title = cmp.Or(english.Shorten(title, contest.MaxTitle), "Gridbot "+string(terms.Preset))
	terms.Puzzles, lacking, err = contest.ChoosePuzzles(req.Text("puzzles"), terms.Preset)
	if err != nil {
		return terms, nil, err
	}

	var zone *time.Location
	if settings.TimeZone != "" {
		zone = settings.Location()
	}
	terms.Start, err = when.Moment(cmp.Or(req.Text("start"), "now"), req.Time, zone)
	if errors.Is(err, when.ErrNoZone) {
		err = mistake.New("which time zone is %q in? Tell me once with /host setup timezone, "+
			"or give a start such as \"in 2h\"", req.Text("start"))
	}
	if err != nil {
		return terms, nil, err
	}
	length, err := when.Duration(cmp.Or(req.Text("duration"), "1h"))
	terms.End = terms.Start.Add(length)
	return terms, lacking, err
}

func (h *Handlers) publish(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	terms, err := h.Referee.Publish(ctx, referee.DraftKey{Host: actor(req), Server: req.GuildID, ID: req.Arg(0)})
	return chat.Reply{
		Text: fmt.Sprintf("Published: %s is contest %d, from %s to %s.",
			contestTitle(terms), terms.Number, chat.When(terms.Start), chat.When(terms.End)),
		Update: true,
	}, err
}
