package contests

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/hosting"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// draftActions answer the buttons of a preview. Each call starts with the draft's ID.
func (h *Handlers) draftActions() []chat.Action {
	return []chat.Action{
		{Name: "host-pick", Lane: chat.Solve, Run: ui.InPlace(h.pickTask)},
		{Name: "host-write", Run: openWrittenForm},
		{Name: "host-puzzle", Run: openPuzzleForm},
		{Name: "host-add", Lane: chat.Solve, Run: h.addProblem},
		{Name: "host-edit", Run: h.openEditForm},
		{Name: "host-opening", Run: h.openOpeningForm},
		{Name: "host-space", Lane: chat.Solve, Run: ui.InPlace(h.spaceByDays)},
		{Name: "host-change", Lane: chat.Solve, Run: ui.InPlace(h.changeTask)},
		{Name: "host-try", NewMessage: true, Lane: chat.Solve, Run: h.tryTask},
		{Name: "host-answer", NewMessage: true, Run: openTryForm},
		{Name: "host-judge", NewMessage: true, Lane: chat.Solve, Run: h.judgeTry},
		{Name: "host-discard", Run: h.discardDraft},
	}
}

func (h *Handlers) hostDraft() chat.Command {
	return chat.Command{
		Name:        "draft",
		Description: "Show the preview of one of your drafts again, or change its times or season",
		Options: []chat.Option{
			{Name: "draft", Description: "Which (default: the last you changed)", Max: 100, Suggest: h.suggestDrafts},
			{Name: "start", Description: "A new start, such as in 2h, 18:00 or tomorrow 9am", Max: 60},
			{Name: "duration", Description: "A new length, such as 45m or 7d", Max: 60},
			h.countInOption(),
		},
		Lane: chat.Solve,
		Run:  h.reopenDraft,
	}
}

func (h *Handlers) suggestDrafts(ctx context.Context, req *chat.Request, _ string) (choices []chat.Choice) {
	drafts, _ := h.Hosting.Drafts(ctx, boards.Actor(req)) // without the database there are just no suggestions
	for _, d := range drafts[:min(len(drafts), chat.MaxChoices)] {
		choices = append(choices, chat.Choice{Label: d.Terms.Title, Value: d.ID})
	}
	return choices
}

// reopenDraft shows a draft's preview again, after changing its times or season if the request gives any.
func (h *Handlers) reopenDraft(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	if !req.Has("start") && !req.Has("duration") && !req.Has("season") {
		return h.pickTask(ctx, req)
	}
	season, err := h.Seasons.Joinable(ctx, req.GuildID, req.Text("season"))
	if err != nil {
		return chat.Reply{}, err
	}
	return h.editDraft(ctx, req, draftKey(req), 1, newSeasonNote(season), func(d *history.Draft) error {
		d.Season = cmp.Or(season.Name, d.Season)
		return h.setTimes(ctx, req, &d.Terms, d.Terms.End.Sub(d.Terms.Start))
	})
}

// editDraft changes a draft, and then shows it as [Handlers.showDraft] does.
func (h *Handlers) editDraft(
	ctx context.Context, req *chat.Request, key hosting.DraftKey, picked int, notes []string,
	edit func(*history.Draft) error,
) (chat.Reply, error) {
	d, err := h.Hosting.EditDraft(ctx, key, edit)
	if err != nil {
		return chat.Reply{}, err
	}
	return h.showDraft(ctx, req, d, picked, notes...)
}

func draftKey(req *chat.Request) hosting.DraftKey {
	return hosting.DraftKey{Host: boards.Actor(req), ID: cmp.Or(req.Arg(0), req.Text("draft"))}
}

// showDraft is the preview, with buttons for the picked task or else the nearest, and any notes above it.
func (h *Handlers) showDraft(
	ctx context.Context, req *chat.Request, d history.Draft, picked int, notes ...string,
) (chat.Reply, error) {
	settings, err := h.Servers.Settings(ctx, req.GuildID)
	if err != nil {
		return chat.Reply{}, err
	}
	lines := append([]string{"A preview of " + contestTitle(d.Terms) + ", which only you see."}, notes...)
	if !d.Terms.Start.After(req.Time) {
		lines[0] += " It starts when you publish it."
	}
	if req.ChannelID != d.Terms.Channel {
		lines[0] += " It will be in <#" + d.Terms.Channel + ">."
	}
	if d.Season != "" {
		lines[0] += countsIn(d.Season)
	}
	repeats := d.Terms.Series.Repeat != ""
	if repeats {
		lines = append(lines, seriesNote(d.Terms.Publish(req.Time)))
	}
	format := contest.FormatOf(d.Terms.Preset)
	if format.HasJury && settings.JuryRole == "" {
		lines = append(lines, "**There is no jury yet.** Name its role in /host setup, or the results cannot come.")
	}
	if warning := postingWarning(req, d.Terms.Channel); warning != "" {
		lines = append(lines, warning)
	}
	picked = min(max(picked, 1), len(d.Problems))
	if picked > 0 && d.Problems[picked-1].Written() && d.Problems[picked-1].HasAnswer() {
		lines = append(lines, Accepts(fmt.Sprint("Task ", picked), d.Problems[picked-1]))
	}
	unfinished := contest.CheckComplete(d, req.Time)
	if unfinished != nil {
		lines = append(lines, english.Sentence(unfinished.Error()))
	}
	reply := chat.Reply{Text: strings.Join(lines, "\n")}
	publish := chat.Do("host-publish", d.ID).OnlyFor(req.User.ID).Privately()
	buttons := [][]chat.Button{{
		{Label: "Publish", Call: publish, Primary: true, Disabled: unfinished != nil},
		{
			Label: "Write a task", Call: chat.Do("host-write", d.ID).Privately(),
			Disabled: len(d.Problems) == contest.MaxTasks || format.Kind == task.Golf || repeats,
		},
		{
			Label: "Add a puzzle", Call: chat.Do("host-puzzle", d.ID).Privately(),
			Disabled: len(d.Problems) == contest.MaxTasks,
		},
		{Label: "One task a day", Call: chat.Do("host-space", d.ID).Privately(), Disabled: len(d.Problems) < 2},
		{Label: "Discard", Call: chat.Do("host-discard", d.ID).Privately(), Danger: true},
	}}
	if len(d.Problems) > 0 {
		c, err := contest.Preview(d, req.Time)
		if err != nil {
			return chat.Reply{}, err
		}
		reply, err = poster(c, c.Ends(), reply.Text) // At the end, no task is hidden.
		if err != nil {
			return chat.Reply{}, err
		}
		reply.Card.Footer, reply.Menu = pickedNote(c, picked), pickMenu(c, d)
		buttons = append(buttons, pickedButtons(d, picked)...)
	}
	reply.Buttons = buttons
	return reply, nil
}

func pickedNote(c contest.Contest, picked int) string {
	note := fmt.Sprintf("The lower buttons act on task %d.", picked)
	if c.Unfolds() {
		note += " Until a task opens, members see only when it will."
	}
	if c.Author != 0 {
		note += " As an author, you play unranked."
	}
	return note + " The draft is kept for 30 days, under /host draft."
}

func pickMenu(c contest.Contest, d history.Draft) *chat.Menu {
	return &chat.Menu{
		Placeholder: "Pick a task to try, edit, move or remove",
		Call:        chat.Do("host-pick", d.ID).Privately(),
		Choices:     taskChoices(c, c.Ends()),
	}
}

// taskCall names a task by its number in one revision of a draft.
func taskCall(action string, d history.Draft, number int, more ...string) chat.Call {
	return chat.Do(action, append([]string{d.ID, strconv.Itoa(number), d.Revision}, more...)...).Privately()
}

// calledTask returns the number in a [taskCall], unless it may mean another task by now.
func calledTask(req *chat.Request, d history.Draft) (int, error) {
	if number := req.IntArg(1); req.Arg(2) == d.Revision && number >= 1 && number <= len(d.Problems) {
		return number, nil
	}
	return 0, hosting.ErrDraftChanged
}

func pickedButtons(d history.Draft, number int) [][]chat.Button {
	rows := [][]chat.Button{{
		{Label: fmt.Sprintf("Try task %d", number), Call: taskCall("host-try", d, number)},
		{Label: "Edit", Call: taskCall("host-edit", d, number)},
		{Label: "Move up", Call: taskCall("host-change", d, number, "up"), Disabled: number == 1},
		{Label: "Move down", Call: taskCall("host-change", d, number, "down"), Disabled: number == len(d.Problems)},
		{Label: "Remove", Call: taskCall("host-change", d, number, "remove")},
	}, {
		{Label: "Opening", Call: taskCall("host-opening", d, number)},
	}}
	if d.Problems[number-1].Written() {
		rows[1][0].Label = "Opening and solution"
	}
	if d.Problems[number-1].UnclearBars {
		rows = append(rows, []chat.Button{
			{Label: contest.OneAnswer, Call: taskCall("host-change", d, number, "one"), Primary: true},
			{Label: contest.SeveralAnswers, Call: taskCall("host-change", d, number, "several"), Primary: true},
		})
	}
	return rows
}

func (h *Handlers) pickTask(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	d, err := h.Hosting.Draft(ctx, draftKey(req))
	if err != nil {
		return chat.Reply{}, err
	}
	picked, _ := strconv.Atoi(req.Picked) // /host draft has none
	return h.showDraft(ctx, req, d, picked)
}

func (h *Handlers) openEditForm(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	d, number, err := h.calledDraft(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	p, call := d.Problems[number-1], taskCall("host-change", d, number, "edit")
	if p.Written() {
		return chat.Reply{Form: writtenForm(call, typedAnswers(p), p)}, nil
	}
	form := &chat.Form{Title: fmt.Sprintf("Task %d", number), Call: call, Fields: pointsAndHintFields(p)}
	return chat.Reply{Form: form}, nil
}

func (h *Handlers) calledDraft(ctx context.Context, req *chat.Request) (history.Draft, int, error) {
	d, err := h.Hosting.Draft(ctx, draftKey(req))
	if err != nil {
		return d, 0, err
	}
	number, err := calledTask(req, d)
	return d, number, err
}

func (h *Handlers) changeTask(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	change := req.Arg(3)
	picked := req.IntArg(1) + map[string]int{"up": -1, "down": 1}[change]
	return h.editDraft(ctx, req, draftKey(req), picked, nil, func(d *history.Draft) error {
		number, err := calledTask(req, *d)
		if err != nil {
			return err
		}
		switch p := &d.Problems[number-1]; {
		case change == "edit":
			*p, err = withTexts(req, *p)
		case change == "opening":
			*p, err = h.withOpeningAndSolution(ctx, req, *p)
		case change == "one":
			p.UnclearBars = false
		case change == "several":
			*p, err = contest.WithAnswers(*p, contest.SplitAtEveryBar(contest.Answers(*p)))
		case change == "remove":
			d.Problems = slices.Delete(d.Problems, number-1, number)
		case picked >= 1 && picked <= len(d.Problems):
			*p, d.Problems[picked-1] = d.Problems[picked-1], *p
		}
		return err
	})
}

// discardDraft asks once, since a draft may be an evening's work.
func (h *Handlers) discardDraft(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	if req.Arg(1) == "" {
		sure := chat.Button{
			Label: "Discard it", Call: chat.Do("host-discard", req.Arg(0), "sure").Privately(), Danger: true,
		}
		return chat.Reply{Text: "Discard this draft, with its tasks and files?", Buttons: [][]chat.Button{{sure}}}, nil
	}
	return chat.Reply{Text: "The draft is discarded.", Update: true}, h.Hosting.DiscardDraft(ctx, draftKey(req))
}

// triedTask makes the host's instance of the task in a [taskCall].
func (h *Handlers) triedTask(ctx context.Context, req *chat.Request) (contest.Contest, task.Task, error) {
	d, number, err := h.calledDraft(ctx, req)
	if err != nil {
		return contest.Contest{}, task.Task{}, err
	}
	if d.Problems[number-1], err = h.Hosting.WholeProblem(ctx, d, number); err != nil {
		return contest.Contest{}, task.Task{}, err
	}
	c, err := contest.Preview(d, req.Time)
	if err != nil {
		return c, task.Task{}, err
	}
	instance, err := c.Task(number, 0)
	return c, instance, err
}

func tryButton(label string, req *chat.Request) [][]chat.Button {
	return [][]chat.Button{{{Label: label, Call: chat.Do("host-answer", req.Args...).Privately(), Primary: true}}}
}

func (h *Handlers) tryTask(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	c, instance, err := h.triedTask(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	reply := taskCard(c, req.IntArg(1), instance)
	reply.Text, reply.Buttons = "A try, of which nothing is recorded.", tryButton("Answer", req)
	if hint := c.Problems[req.IntArg(1)-1].Hint; hint != "" {
		reply.Text += "\nIts hint: " + chat.Escape(hint)
	}
	return reply, nil
}

func openTryForm(_ context.Context, req *chat.Request) (chat.Reply, error) {
	return chat.Reply{Form: &chat.Form{
		Title: "Try task " + req.Arg(1), Call: chat.Do("host-judge", req.Args...).Privately(),
		Fields: boards.AnswerFields(),
	}}, nil
}

func (h *Handlers) judgeTry(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	_, instance, err := h.triedTask(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	text, err := TryAnswer(req, instance)
	return chat.Reply{Text: text, Buttons: tryButton("Try another", req)}, err
}

// TryAnswer tells a host how the answer in a form would be judged.
func TryAnswer(req *chat.Request, asked task.Task) (string, error) {
	answer, err := boards.AnswerOf(req).Read()
	if err != nil {
		return "", err
	}
	verdict, err := asked.Judge([]byte(answer))
	if !verdict.Accepted {
		return "That would be rejected. " + chat.Escape(english.Sentence(verdict.Remark)), err
	}
	return "That would be accepted.", err
}
