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
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/when"
)

// A preview is a draft as one request finds, changes and shows it.
type preview struct {
	history.Draft
	settings store.Settings
	// picked is the task that the lower buttons act on, if there is one of that number, or else the nearest.
	picked int
	// notes say how the request was read.
	notes []string
}

// A previewStep does to a preview what a request asks.
type previewStep func(context.Context, *chat.Request, *preview) error

// previewing returns a handler that shows the preview which a step fills in.
func (h *Handlers) previewing(step previewStep) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (_ chat.Reply, err error) {
		var p preview
		if p.settings, err = h.Servers.Settings(ctx, req.GuildID); err != nil {
			return chat.Reply{}, err
		}
		if err := step(ctx, req, &p); err != nil {
			return chat.Reply{}, err
		}
		return p.reply(req)
	}
}

// editing is like [Handlers.previewing] for a step that changes the request's draft.
func (h *Handlers) editing(step previewStep) chat.Handler {
	return h.previewing(func(ctx context.Context, req *chat.Request, p *preview) (err error) {
		p.Draft, err = h.Hosting.EditDraft(ctx, draftKey(req), func(d history.Draft) (history.Draft, error) {
			p.Draft, p.notes = d, nil
			err := step(ctx, req, p)
			return p.Draft, err
		})
		return err
	})
}

// draftActions answer the buttons of a preview. Each call starts with the draft's ID.
func (h *Handlers) draftActions() []chat.Action {
	return append(TryActions("host-answer", "host-judge", h.triedTask), []chat.Action{
		{Name: "host-pick", Lane: chat.Solve, Run: ui.InPlace(h.previewing(h.pickTask))},
		{Name: "host-write", Run: openWrittenForm},
		{Name: "host-puzzle", Run: openPuzzleForm},
		{Name: "host-add", Lane: chat.Solve, Run: h.add},
		{Name: "host-edit", Run: h.taskForm("edit", editForm)},
		{Name: "host-opening", Run: h.taskForm("opening", openingForm)},
		{Name: "host-space", Lane: chat.Solve, Run: ui.InPlace(h.editing(spaceByDays))},
		{Name: "host-change", Lane: chat.Solve, Run: ui.InPlace(h.editing(changeTask))},
		{Name: "host-try", NewMessage: true, Lane: chat.Solve, Run: h.tryTask},
		{Name: "host-discard", Run: h.discardDraft},
	}...)
}

func (h *Handlers) hostDraft() chat.Command {
	return chat.Command{
		Name:        "draft",
		Description: "Show the preview of one of your drafts again, or change its times or season",
		Options: []chat.Option{
			{Name: "draft", Description: "Its title (default: your latest)", Max: 100, Suggest: h.suggestDrafts},
			{Name: "start", Description: "A new start, such as in 2h, 18:00 or tomorrow 9am", Max: 60},
			{Name: "duration", Description: "A new length, such as 45m or 7d", Max: 60},
			h.countInOption(),
		},
		Lane: chat.Solve,
		Run: func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
			if len(req.Values) > 0 { // Even naming a draft makes it the latest, to which /host add then adds.
				return h.editing(h.schedule)(ctx, req)
			}
			return h.previewing(h.pickTask)(ctx, req)
		},
	}
}

func (h *Handlers) suggestDrafts(ctx context.Context, req *chat.Request, typed string) (choices []chat.Choice) {
	drafts, _ := h.Hosting.Drafts(ctx, boards.Actor(req)) // without the database there are just no suggestions
	for _, d := range drafts {
		label := d.Terms.Title
		if slices.ContainsFunc(drafts, func(other history.Draft) bool {
			return other.ID != d.ID && strings.EqualFold(other.Terms.Title, d.Terms.Title)
		}) {
			age := hosting.DraftLifetime - d.Expires.Sub(req.Time)
			label = english.Shorten(label, 45) + " · changed " + when.Spell(age) + " ago" // within Discord's 100
		}
		if fitsTyped(d.Terms.Title, typed) {
			choices = append(choices, chat.Choice{Label: label, Value: d.ID})
		}
	}
	return choices
}

func draftKey(req *chat.Request) hosting.DraftKey {
	return hosting.DraftKey{Host: boards.Actor(req), Name: cmp.Or(req.Arg(0), req.Text("draft"))}
}

func (p preview) reply(req *chat.Request) (chat.Reply, error) {
	p.picked = min(max(p.picked, 1), len(p.Problems))
	unfinished := contest.CheckComplete(p.Draft, req.Time)
	reply := chat.Reply{Text: p.remarks(req, unfinished)}
	if len(p.Problems) > 0 {
		c, err := contest.Preview(p.Draft, req.Time)
		if err != nil {
			return chat.Reply{}, err
		}
		if reply, err = poster(c, c.Ends(), reply.Text); err != nil { // At the end, no task is hidden.
			return chat.Reply{}, err
		}
		reply.Card.Footer, reply.Buttons = pickedNote(c, p.picked), p.pickedButtons()
		reply.Menu = &chat.Menu{
			Placeholder: "Pick a task to try, edit, move or remove", Call: p.call("host-pick"),
			Choices: taskChoices(c, c.Ends()),
		}
	}
	full := len(p.Problems) == contest.MaxTasks
	onlyGenerated := contest.FormatOf(p.Terms.Preset).Kind == task.Golf || p.Terms.Series.Repeat != ""
	reply.Buttons = slices.Insert(reply.Buttons, 0, []chat.Button{
		{Label: "Publish", Call: p.call("host-publish").OnlyFor(p.Host), Primary: true, Disabled: unfinished != nil},
		{Label: "Write a task", Call: p.call("host-write"), Disabled: full || onlyGenerated},
		{Label: "Add a puzzle", Call: p.call("host-puzzle"), Disabled: full},
		{Label: "One task a day", Call: p.call("host-space"), Disabled: len(p.Problems) < 2},
		{Label: "Discard", Call: p.call("host-discard"), Danger: true},
	})
	return reply, nil
}

// remarks stand above the poster. They end with why the draft cannot be published yet, if it cannot.
func (p preview) remarks(req *chat.Request, unfinished error) string {
	lines := append([]string{"A preview of " + contestTitle(p.Terms) + ", which only you see."}, p.notes...)
	if !p.Terms.Start.After(req.Time) {
		lines[0] += " It starts when you publish it."
	}
	if req.ChannelID != p.Terms.Channel {
		lines[0] += " It will be in <#" + p.Terms.Channel + ">."
	}
	if p.Season != "" {
		lines[0] += countsIn(p.Season)
	}
	if p.Terms.Series.Repeat != "" {
		lines = append(lines, seriesNote(p.Terms.Publish(req.Time)))
	}
	if contest.FormatOf(p.Terms.Preset).HasJury && p.settings.JuryRole == "" {
		lines = append(lines, "**There is no jury yet.** Name its role in /host setup, or the results cannot come.")
	}
	if warning := postingWarning(req, p.Terms.Channel); warning != "" {
		lines = append(lines, warning)
	}
	if p.picked > 0 && p.problem().Written() && p.problem().HasAnswer() {
		lines = append(lines, Accepts(fmt.Sprint("Task ", p.picked), *p.problem()))
	}
	if unfinished != nil {
		lines = append(lines, english.Sentence(unfinished.Error()))
	}
	return strings.Join(lines, "\n")
}

func (p preview) problem() *history.Problem { return &p.Problems[p.picked-1] }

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

func (p preview) call(action string) chat.Call { return chat.Do(action, p.ID).Privately() }

// taskCall names the picked task by its number in this revision of the draft.
func (p preview) taskCall(action string, more ...string) chat.Call {
	return chat.Do(action, append([]string{p.ID, strconv.Itoa(p.picked), p.Revision}, more...)...).Privately()
}

// pickCalled picks the task of a [preview.taskCall], unless its number may mean another task by now.
func (p *preview) pickCalled(req *chat.Request) error {
	if p.picked = req.IntArg(1); req.Arg(2) != p.Revision || p.picked < 1 || p.picked > len(p.Problems) {
		return hosting.ErrDraftChanged
	}
	return nil
}

func (h *Handlers) calledTask(ctx context.Context, req *chat.Request) (p preview, err error) {
	if p.Draft, err = h.Hosting.Draft(ctx, draftKey(req)); err == nil {
		err = p.pickCalled(req)
	}
	return p, err
}

func (p preview) pickedButtons() [][]chat.Button {
	rows := [][]chat.Button{{
		{Label: fmt.Sprintf("Try task %d", p.picked), Call: p.taskCall("host-try")},
		{Label: "Edit", Call: p.taskCall("host-edit")},
		{Label: "Move up", Call: p.taskCall("host-change", "up"), Disabled: p.picked == 1},
		{Label: "Move down", Call: p.taskCall("host-change", "down"), Disabled: p.picked == len(p.Problems)},
		{Label: "Remove", Call: p.taskCall("host-change", "remove")},
	}, {
		{Label: "Opening", Call: p.taskCall("host-opening")},
	}}
	if p.problem().Written() {
		rows[1][0].Label = "Opening and solution"
	}
	if p.problem().UnclearBars {
		rows = append(rows, []chat.Button{
			{Label: contest.OneAnswer, Call: p.taskCall("host-change", "one"), Primary: true},
			{Label: contest.SeveralAnswers, Call: p.taskCall("host-change", "several"), Primary: true},
		})
	}
	return rows
}

func (h *Handlers) pickTask(ctx context.Context, req *chat.Request, p *preview) (err error) {
	p.picked, _ = strconv.Atoi(req.Picked) // /host draft has none
	p.Draft, err = h.Hosting.Draft(ctx, draftKey(req))
	return err
}

// taskForm returns the handler that opens a form for one change to a task.
func (h *Handlers) taskForm(change string, formFor func(history.Problem) *chat.Form) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		p, err := h.calledTask(ctx, req)
		if err != nil {
			return chat.Reply{}, err
		}
		form := formFor(*p.problem())
		form.Title, form.Call = cmp.Or(form.Title, fmt.Sprint("Task ", p.picked)), p.taskCall("host-change", change)
		return chat.Reply{Form: form}, nil
	}
}

func changeTask(_ context.Context, req *chat.Request, p *preview) (err error) {
	if err := p.pickCalled(req); err != nil {
		return err
	}
	switch problem, change := p.problem(), req.Arg(3); change {
	case "edit":
		return readTexts(req, problem)
	case "opening":
		return readOpeningAndSolution(req, p.settings, problem)
	case "one":
		problem.UnclearBars = false
	case "several":
		*problem, err = contest.WithAnswers(*problem, contest.SplitAtEveryBar(contest.Answers(*problem)))
	case "remove":
		p.Problems = slices.Delete(p.Problems, p.picked-1, p.picked)
	case "up", "down":
		p.picked = min(max(p.picked+map[string]int{"up": -1, "down": 1}[change], 1), len(p.Problems))
		*problem, *p.problem() = *p.problem(), *problem
	}
	return err
}

func spaceByDays(_ context.Context, _ *chat.Request, p *preview) error {
	contest.SpaceByDays(&p.Draft, p.settings.Location())
	return nil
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

// triedContest returns the contest that a draft would be, with all of the called task.
func (h *Handlers) triedContest(ctx context.Context, req *chat.Request) (contest.Contest, error) {
	p, err := h.calledTask(ctx, req)
	if err != nil {
		return contest.Contest{}, err
	}
	if *p.problem(), err = h.Hosting.WholeProblem(ctx, p.Draft, p.picked); err != nil {
		return contest.Contest{}, err
	}
	return contest.Preview(p.Draft, req.Time)
}

func (h *Handlers) triedTask(ctx context.Context, req *chat.Request) (task.Task, error) {
	c, err := h.triedContest(ctx, req)
	if err != nil {
		return task.Task{}, err
	}
	return c.Task(req.IntArg(1), 0)
}

func (h *Handlers) tryTask(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	c, err := h.triedContest(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	reply, err := taskCardFor(c, req.IntArg(1), 0)
	reply.Text, reply.Buttons = "A try, of which nothing is recorded.", tryButton("Answer", "host-answer", req)
	if hint := c.Problems[req.IntArg(1)-1].Hint; hint != "" {
		reply.Text += "\nIts hint: " + chat.Escape(hint)
	}
	return reply, err
}

func tryButton(label, form string, req *chat.Request) [][]chat.Button {
	return [][]chat.Button{{{Label: label, Call: chat.Do(form, req.Args...).Privately(), Primary: true}}}
}

// TryActions let a host try answers to a task of their own: one opens the form, and the other tells the verdict.
func TryActions(form, judge string, taskOf func(context.Context, *chat.Request) (task.Task, error)) []chat.Action {
	open := func(_ context.Context, req *chat.Request) (chat.Reply, error) {
		call := chat.Do(judge, req.Args...).Privately()
		return chat.Reply{Form: &chat.Form{Title: "Try an answer", Call: call, Fields: boards.AnswerFields()}}, nil
	}
	tell := func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		asked, err := taskOf(ctx, req)
		if err != nil {
			return chat.Reply{}, err
		}
		answer, err := boards.AnswerOf(req).Read()
		if err != nil {
			return chat.Reply{}, err
		}
		verdict, err := asked.Judge([]byte(answer))
		reply := chat.Reply{Text: "That would be accepted.", Buttons: tryButton("Try another", form, req)}
		if !verdict.Accepted {
			reply.Text = "That would be rejected. " + chat.Escape(english.Sentence(verdict.Remark))
		}
		return reply, err
	}
	return []chat.Action{
		{Name: form, NewMessage: true, Run: open}, {Name: judge, NewMessage: true, Lane: chat.Solve, Run: tell},
	}
}
