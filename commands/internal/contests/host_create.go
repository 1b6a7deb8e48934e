package contests

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/when"
)

func (h *Handlers) hostCreate() chat.Command {
	var presets []chat.Choice
	for _, preset := range contest.Presets() {
		presets = append(presets, chat.Choice{Label: string(preset) + ": " + summaryOf(preset), Value: string(preset)})
	}
	return chat.Command{
		Name:        "create",
		Description: "Preview a contest, and publish it in this channel",
		Options: []chat.Option{
			{Name: "preset", Description: "The format", Required: true, Choices: presets},
			{Name: "title", Description: "What to call it", Max: contest.MaxTitle},
			{Name: "puzzles", Description: "The tasks in order, such as classify,rotate (default: I pick)", Max: 200},
			{
				Name: "level", Description: "Easy is by eye, medium on paper, hard by program (default: easy)",
				Choices: chat.Choices(task.Levels()...),
			},
			startOption,
			durationOption,
			inputOption("Everyone's input, for the one puzzle that you name"),
			{
				Name: "teams", Description: "Let members play in teams of up to this many (default: alone)",
				Type: chat.IntOption, Min: 2, Max: contest.MaxTeamSize,
			},
			{
				Name: "repeat", Choices: chat.Choices(history.Daily, history.Weekly, history.Monthly),
				Description: "Plan the next when one ends, at the same time of day and with fresh tasks",
			},
			h.countInOption(),
		},
		Examples: []chat.Example{{"preset": "sprint"}, {"preset": "golf", "start": "in 2h", "duration": "7d"}},
		Lane:     chat.Solve,
		Run:      needingBot(h.previewing(h.create)),
	}
}

var (
	startOption = chat.Option{
		Name: "start", Description: "Such as in 2h, 18:00 or tomorrow 9am (default: now)", Max: 60,
	}
	durationOption = chat.Option{
		Name: "duration", Description: "Such as 45m or 7d (default: 1h, or that of a copied contest)", Max: 60,
	}
)

func (h *Handlers) create(ctx context.Context, req *chat.Request, p *preview) (err error) {
	p.Terms = history.Terms{
		Server: req.GuildID, Channel: req.ChannelID, Start: req.Time, End: req.Time.Add(time.Hour),
		Title: titleOr(req, "Gridbot "+req.Text("preset")), Preset: history.Preset(req.Text("preset")),
		Level: cmp.Or(req.Text("level"), string(task.Easy)), TeamSize: req.Int("teams", 0),
		Series: history.Series{Repeat: history.Repeat(req.Text("repeat"))},
	}
	p.Terms.Puzzles, err = contest.ChoosePuzzles(req.Text("puzzles"), p.Terms.Preset, task.Level(p.Terms.Level))
	if err != nil {
		return err
	}
	p.Problems = contest.PresetProblems(p.Terms)
	if req.Has("file") {
		if len(p.Problems) != 1 {
			return mistake.New("which puzzle is the file for? Name just that one in puzzles; /host add adds more")
		}
		if p.Problems[0], err = p.readFile(ctx, req, p.Terms.Puzzles[0]); err != nil {
			return err
		}
	}
	return h.keepNew(ctx, req, p)
}

func titleOr(req *chat.Request, usual string) string {
	return cmp.Or(english.Shorten(english.OneLine(req.Text("title")), contest.MaxTitle), usual)
}

// keepNew stores a new draft, with the times and the season of a request.
func (h *Handlers) keepNew(ctx context.Context, req *chat.Request, p *preview) (err error) {
	if err := h.schedule(ctx, req, p); err != nil {
		return err
	}
	p.Draft, err = h.Hosting.NewDraft(ctx, boards.Actor(req), p.Draft)
	return err
}

func (h *Handlers) publish(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	terms, err := h.Hosting.Publish(ctx, draftKey(req))
	if err != nil {
		return chat.Reply{}, err
	}
	text := fmt.Sprintf("Published: %s is contest %d, from %s to %s.",
		contestTitle(terms), terms.Number, chat.When(terms.Start), chat.When(terms.End))
	if terms.Series.Repeat != "" { // A start that has passed since the preview moves the whole series.
		text += " " + seriesNote(terms)
	}
	return chat.Reply{Text: text, Update: true}, nil
}

func (h *Handlers) hostCopy() chat.Command {
	return chat.Command{
		Name:        "copy",
		Description: "Start a draft with the tasks of a past contest",
		Options:     []chat.Option{h.contestOption(), startOption, durationOption, h.countInOption()},
		Lane:        chat.Solve,
		Run:         needingBot(h.on(toCopy, h.copyContest)),
	}
}

func (h *Handlers) copyContest(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	return h.previewing(func(ctx context.Context, req *chat.Request, p *preview) error {
		err := h.Pictures.Do(ctx, req.GuildID, func() (err error) { // A copy cleans the pictures of release 2.
			p.Terms, p.Problems, err = c.Copy(req.User.ID, req.Time)
			return err
		})
		if err != nil {
			return err
		}
		if err := h.Referee.MayReveal(ctx, c, boards.Actor(req)); err != nil {
			return err
		}
		p.Terms.Channel, p.Terms.Start, p.Terms.End = req.ChannelID, req.Time, req.Time.Add(c.End.Sub(c.Start))
		return h.keepNew(ctx, req, p)
	})(ctx, req)
}

// seriesNote tells a host when a draft will repeat.
func seriesNote(terms history.Terms) string {
	zone := when.ZoneOrUTC(terms.Series.Zone)
	start := terms.Start.In(zone)
	days := fmt.Sprintf("on day %d of every month", start.Day())
	switch {
	case terms.Series.Repeat == history.Daily:
		days = "every day"
	case terms.Series.Repeat == history.Weekly:
		days = "every " + start.Weekday().String()
	case start.Day() > 28:
		days += ", or the last of a shorter one,"
	}
	return fmt.Sprintf("It repeats %s at %s, %s time, until /host stop.",
		days, start.Format("15:04"), chat.Escape(when.ZoneName(zone)))
}

func (h *Handlers) hostStop() chat.Command {
	which := h.contestOption()
	which.Description = "Its title, or the number of its latest contest (default: the only series)"
	return chat.Command{
		Name: "stop", Description: "Stop a series, so that no more of its contests are planned",
		Options: []chat.Option{which}, Run: h.on(toStop, h.stopSeries),
	}
}

func (h *Handlers) stopSeries(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	reply := chat.Reply{Text: fmt.Sprintf("The series %s is stopped. Its last contest is number %d.",
		contestTitle(c.Terms), c.Number)}
	if c.Phase(req.Time) == history.Upcoming {
		reply.Text += fmt.Sprintf(" That one is already planned for %s.", chat.When(c.Start))
		reply.Buttons = [][]chat.Button{{
			{Label: "Cancel that one too", Call: contestCall("host-cancel", c.Terms), Danger: true},
		}}
	}
	return reply, h.Hosting.StopSeries(ctx, c.Terms)
}
