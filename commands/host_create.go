package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/when"
)

const (
	previewLifetime = 24 * time.Hour
	maxOpenContests = 25 // in one server, running or yet to start
)

func (cs *contests) hostCreate() chat.Command {
	return chat.Command{
		Name:        "create",
		Description: "Preview a contest, and publish it in this channel",
		Options: []chat.Option{
			{Name: "preset", Description: "The format", Required: true, Choices: []chat.Choice{
				{Label: "sprint: work backwards, against the clock", Value: string(contest.Sprint)},
				{Label: "codejam: download an input, upload the output", Value: string(contest.CodeJam)},
				{Label: "golf: one shared input, best score wins", Value: string(contest.Golf)},
				{Label: "wundernut: a jury marks the programs", Value: string(contest.Wundernut)},
			}},
			{Name: "title", Description: "What to call it", Max: contest.MaxTitle},
			{Name: "puzzles", Description: "The tasks in order, such as classify,rotate (default: all six)", Max: 200},
			{Name: "level", Description: "Easy is by eye, medium on paper, hard by program (default: easy)", Choices: chat.Choices(task.Levels()...)},
			{Name: "start", Description: "Such as in 2h, 18:00 or tomorrow 9am (default: now)", Max: 60},
			{Name: "duration", Description: "Such as 45m or 7d (default: 1h)", Max: 60},
		},
		Examples: []chat.Example{{"preset": "sprint"}, {"preset": "golf", "start": "in 2h", "duration": "7d"}},
		Run:      needingBot(cs.preview),
	}
}

func (cs *contests) preview(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	settings, err := cs.settings(ctx, req)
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
	if len(lacking) > 0 {
		lines = append(lines, fmt.Sprintf("Left out, having no %s task: %s.", terms.Preset.Kind(), english.List(lacking, "and")))
	}
	if terms.Preset == contest.Wundernut && settings.JuryRole == "" {
		lines = append(lines, "**There is no jury yet.** Name its role in /host setup, or the results cannot come.")
	}
	if warning := postingWarning(req, req.ChannelID); warning != "" {
		lines = append(lines, warning)
	}
	reply, err := contestPoster(c, strings.Join(lines, "\n"))
	if err != nil {
		return chat.Reply{}, err
	}
	reply.Buttons = [][]chat.Button{{{Label: "Publish", Call: chat.Do("host-publish", req.ID).OnlyFor(req.User.ID).Privately(), Primary: true}}}
	return reply, cs.Store.Update(ctx, func(tx *store.Tx) error {
		return tx.SaveDraft(req.ID, terms, req.Time, req.Time.Add(previewLifetime))
	})
}

func draftTerms(req *chat.Request, settings store.Settings) (terms contest.Terms, lacking []string, err error) {
	terms = contest.Terms{
		Server:  req.GuildID,
		Channel: req.ChannelID,
		Preset:  contest.Preset(req.Text("preset")),
		Level:   cmp.Or(task.Level(req.Text("level")), task.Easy),
	}
	title := strings.Join(strings.Fields(strings.ReplaceAll(req.Text("title"), "\x00", " ")), " ")
	terms.Title = cmp.Or(english.Shorten(title, contest.MaxTitle), "Gridbot "+string(terms.Preset))
	if terms.Puzzles, lacking, err = contest.ChoosePuzzles(req.Text("puzzles"), terms.Preset); err != nil {
		return terms, nil, err
	}

	var zone *time.Location
	if settings.TimeZone != "" {
		zone = settings.Location()
	}
	terms.Start, err = when.Moment(cmp.Or(req.Text("start"), "now"), req.Time, zone)
	if errors.Is(err, when.ErrNoZone) {
		err = mistake.New("which time zone is %q in? Tell me once with /host setup timezone, or give a start such as \"in 2h\"", req.Text("start"))
	}
	if err != nil {
		return terms, nil, err
	}
	length, err := when.Duration(cmp.Or(req.Text("duration"), "1h"))
	terms.End = terms.Start.Add(length)
	return terms, lacking, err
}

func (cs *contests) publish(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	var terms contest.Terms
	err := cs.Store.Update(ctx, func(tx *store.Tx) error {
		draft, err := tx.TakeDraft(req.GuildID, req.Arg(0), req.Time)
		if errors.Is(err, store.ErrNotFound) {
			return mistake.New("this preview is already published, or more than a day old; /contest list shows which")
		} else if err != nil {
			return err
		}
		listings, err := tx.Contests(req.GuildID, req.Time)
		if err != nil {
			return err
		}
		if len(contestsThat(listings, func(l store.Listing) bool { return l.Open(req.Time) })) >= maxOpenContests {
			return mistake.New("a server has at most %d contests running or planned; end or cancel one first", maxOpenContests)
		}
		terms, err = tx.AddContest(draft.Publish(req.Time))
		return err
	})
	return chat.Reply{
		Text:   fmt.Sprintf("Published: %s is contest %d, from %s to %s.", contestTitle(terms), terms.Number, chat.When(terms.Start), chat.When(terms.End)),
		Update: true,
	}, err
}
