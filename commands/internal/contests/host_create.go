package contests

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/internal/chat"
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
			{Name: "puzzles", Description: "The tasks in order, such as classify,rotate (default: I pick)", Max: 200},
			{
				Name: "level", Description: "Easy is by eye, medium on paper, hard by program (default: easy)",
				Choices: chat.Choices(task.Levels()...),
			},
			timeOptions()[0],
			timeOptions()[1],
			inputOption("Everyone's input, for the one puzzle that you name"),
			teamsOption(),
			repeatOption(),
			h.countInOption(),
		},
		Examples: []chat.Example{{"preset": "sprint"}, {"preset": "golf", "start": "in 2h", "duration": "7d"}},
		Lane:     chat.Solve,
		Run:      needingBot(h.preview),
	}
}

func timeOptions() []chat.Option {
	return []chat.Option{
		{Name: "start", Description: "Such as in 2h, 18:00 or tomorrow 9am (default: now)", Max: 60},
		{Name: "duration", Description: "Such as 45m or 7d (default: 1h, or that of a copied contest)", Max: 60},
	}
}

func (h *Handlers) preview(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	terms, err := h.draftTerms(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	problems := contest.PresetProblems(terms)
	var fileNotes []string
	if req.Has("file") {
		if len(problems) != 1 {
			return chat.Reply{}, mistake.New("which puzzle is the file for? Name just that one in puzzles; " +
				"/host add adds more")
		}
		problems[0], fileNotes, err = contest.GivenProblem(ctx, terms.Puzzles[0], history.File(req.Files["file"]))
		if err != nil {
			return chat.Reply{}, err
		}
	}
	return h.newDraft(ctx, req, terms, problems, append(aboutFile(fileNotes), startNote(req)...)...)
}

// startNote says how a start was read, if it could mean something else.
func startNote(req *chat.Request) []string {
	if reading := when.Reading(req.Text("start")); reading != "" {
		return []string{chat.Escape("The start " + reading + ".")}
	}
	return nil
}

// newDraft keeps a draft, in the season that the request names, and previews it.
func (h *Handlers) newDraft(
	ctx context.Context, req *chat.Request, terms history.Terms, problems history.Problems, notes ...string,
) (chat.Reply, error) {
	season, err := h.Seasons.Joinable(ctx, req.GuildID, req.Text("season"))
	if err != nil {
		return chat.Reply{}, err
	}
	d := history.Draft{Terms: terms, Problems: problems, Season: season.Name}
	d, err = h.Hosting.NewDraft(ctx, boards.Actor(req), d)
	if err != nil {
		return chat.Reply{}, err
	}
	return h.showDraft(ctx, req, d, 1, append(newSeasonNote(season), notes...)...)
}

func (h *Handlers) draftTerms(ctx context.Context, req *chat.Request) (terms history.Terms, err error) {
	terms = history.Terms{
		Server:   req.GuildID,
		Channel:  req.ChannelID,
		Preset:   history.Preset(req.Text("preset")),
		Level:    cmp.Or(req.Text("level"), string(task.Easy)),
		TeamSize: req.Int("teams", 0),
		Series:   history.Series{Repeat: history.Repeat(req.Text("repeat"))},
	}
	title := english.OneLine(req.Text("title"))
	terms.Title = cmp.Or(english.Shorten(title, contest.MaxTitle), "Gridbot "+string(terms.Preset))
	terms.Puzzles, err = contest.ChoosePuzzles(req.Text("puzzles"), terms.Preset, task.Level(terms.Level))
	if err != nil {
		return terms, err
	}
	err = h.setTimes(ctx, req, &terms, time.Hour)
	return terms, err
}

// setTimes gives terms the times of a request, and a series the time zone of its start.
// Terms that have a start keep it unless the request gives another.
func (h *Handlers) setTimes(ctx context.Context, req *chat.Request, terms *history.Terms, length time.Duration) error {
	settings, err := h.Servers.Settings(ctx, req.GuildID)
	if err != nil {
		return err
	}
	start, end, err := requestedTimes(req, settings, length)
	if req.Has("start") || terms.Start.IsZero() {
		terms.Start = start
		if repeat := terms.Series.Repeat; repeat != "" {
			zone := when.ZoneOf(req.Text("start"), settings.Location())
			terms.Series = history.Series{Repeat: repeat, Zone: zone.String()}
		}
	}
	terms.End = terms.Start.Add(end.Sub(start))
	return err
}

// requestedTimes reads the [timeOptions], given the length that a contest has by default.
func requestedTimes(
	req *chat.Request, settings store.Settings, length time.Duration,
) (start, end time.Time, err error) {
	start, err = when.Moment(cmp.Or(req.Text("start"), "now"), req.Time, chosenZone(settings))
	if errors.Is(err, when.ErrNoZone) {
		err = mistake.New("which time zone is %q in? Tell me once with /host setup timezone, "+
			"or give a start such as \"in 2h\"", req.Text("start"))
	}
	if err == nil && req.Text("duration") != "" {
		length, err = when.Duration(req.Text("duration"))
	}
	return start, start.Add(length), err
}

// chosenZone returns nil for a server that has not set its time zone.
func chosenZone(settings store.Settings) *time.Location {
	if settings.TimeZone == "" {
		return nil
	}
	return settings.Location()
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
		Options:     []chat.Option{h.contestOption(), timeOptions()[0], timeOptions()[1], h.countInOption()},
		Lane:        chat.Solve,
		Run:         needingBot(h.on(toCopy, h.copyContest)),
	}
}

func (h *Handlers) copyContest(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	var terms history.Terms
	var problems history.Problems
	err := h.pictures.Do(ctx, req.GuildID, func() (err error) { // A copy cleans the pictures of release 2.
		terms, problems, err = c.Copy(req.User.ID, req.Time)
		return err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	if err := h.Referee.MayReveal(ctx, c, boards.Actor(req)); err != nil {
		return chat.Reply{}, err
	}
	length := terms.End.Sub(terms.Start)
	terms.Channel, terms.Start = req.ChannelID, time.Time{}
	if err := h.setTimes(ctx, req, &terms, length); err != nil {
		return chat.Reply{}, err
	}
	return h.newDraft(ctx, req, terms, problems)
}

func repeatOption() chat.Option {
	return chat.Option{
		Name: "repeat", Description: "Plan the next when one ends, at the same time of day and with fresh tasks",
		Choices: chat.Choices(history.Daily, history.Weekly, history.Monthly),
	}
}

// seriesNote tells a host when a draft will repeat.
func seriesNote(terms history.Terms) string {
	zone := when.ZoneOrUTC(terms.Series.Zone)
	start := terms.Start.In(zone)
	clock, place := start.Format("15:04"), chat.Escape(when.ZoneName(zone))
	switch {
	case terms.Series.Repeat == history.Daily:
		return fmt.Sprintf("It repeats every day at %s, %s time, until /host stop.", clock, place)
	case terms.Series.Repeat == history.Weekly:
		return fmt.Sprintf("It repeats every %s at %s, %s time, until /host stop.", start.Weekday(), clock, place)
	case start.Day() > 28:
		return fmt.Sprintf("It repeats on day %d of every month, or the last of a shorter one, at %s, %s time, "+
			"until /host stop.", start.Day(), clock, place)
	}
	return fmt.Sprintf("It repeats on day %d of every month at %s, %s time, until /host stop.",
		start.Day(), clock, place)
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
