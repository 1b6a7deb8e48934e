package problems

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/contests"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/club/problems"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
)

// queueCommand's buttons check no permission, since they are only ever in a private reply to a host.
func (h Handlers) queueCommand() chat.Command {
	return chat.Command{
		Name: "queue", Description: "See the problems and proposals that wait for the daily, or add a sheet of them",
		Options: []chat.Option{
			ui.FileOption("A CSV or .xlsx sheet with the headers title, statement and answer, and perhaps date"),
			{Name: "proposals", Description: "Let members use /propose (default: true)", Type: chat.BoolOption},
		},
		Lane: chat.Solve,
		Run:  h.queue,
		Actions: append(contests.TryActions("queue-try", "queue-judge", h.triedTask), []chat.Action{
			{Name: "queue-list", Lane: chat.Play, Run: ui.InPlace(h.turnPage)},
			{Name: "queue-export", Lane: chat.Export, NewMessage: true, Run: h.export},
			{Name: "queue-show", Lane: chat.Play, Run: ui.InPlace(h.show)},
			{Name: "queue-edit", Run: h.editForm("queue-save")},
			{Name: "queue-save", Lane: chat.Solve, Run: ui.InPlace(h.edit)},
			{Name: "queue-move", Lane: chat.Play, Run: ui.InPlace(h.move)},
			{Name: "queue-remove", Lane: chat.Play, Run: ui.InPlace(h.remove)},
			{Name: "queue-decide", Lane: chat.Play, Run: ui.InPlace(h.decide)},
			{Name: "queue-correct", Lane: chat.Solve, Run: ui.InPlace(h.correct)},
		}...),
	}
}

// The second arguments of the calls about a problem. The first is its ID.
const (
	approve, decline                       = "approve", "decline"
	textsForm, detailsForm, correctionForm = "texts", "details", "correction"
)

func button(label, action string, p store.DailyProblem, more ...string) chat.Button {
	args := append([]string{strconv.FormatInt(p.ID, 10)}, more...)
	return chat.Button{Label: label, Call: chat.Do(action, args...).Privately()}
}

// calledID returns the ID of the problem that a button, a form or the menu names.
func calledID(req *chat.Request) int64 {
	id, _ := strconv.ParseInt(req.Arg(0)+req.Picked, 10, 64)
	return id
}

func (h Handlers) queue(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	var remark string
	if file, ok := req.Files["file"]; ok {
		result, err := h.Problems.Import(ctx, boards.Actor(req), file.Data, req.Values)
		if err != nil {
			return chat.Reply{}, mistake.In("I cannot take "+file.Name, err)
		}
		remark = describeImport(result)
	}
	if req.Has("proposals") {
		if err := h.Problems.AllowProposals(ctx, req.GuildID, req.Bool("proposals")); err != nil {
			return chat.Reply{}, err
		}
	}
	return h.list(ctx, req, 0, false, remark)
}

func describeImport(result problems.Import) string {
	text := fmt.Sprintf("I added %s.", english.Count(result.Added, "problem"))
	if result.Updated > 0 {
		text += fmt.Sprintf(" I updated %s that the queue already had.", english.Count(result.Updated, "problem"))
	}
	if result.AlreadyShown > 0 {
		text += fmt.Sprintf(" I skipped %s already shown.", english.Count(result.AlreadyShown, "problem"))
	}
	if result.Ignored != nil {
		columns := english.Shorten(strings.Join(result.Ignored, ", "), 200)
		text += " I did not read these columns: " + chat.Escape(columns) + "."
	}
	return text
}

func (h Handlers) turnPage(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	return h.list(ctx, req, req.IntArg(0), req.Arg(1) == "true", "")
}

const perPage = 15

// list shows the page that starts at an index: of the proposals and the queue, or else of the problems already shown.
func (h Handlers) list(ctx context.Context, req *chat.Request, at int, past bool, remark string) (chat.Reply, error) {
	q, err := h.Problems.Queue(ctx, boards.Actor(req))
	if err != nil {
		return chat.Reply{}, err
	}
	var choices []chat.Choice
	offer := func(when string, p store.ProblemEntry) {
		label := when + " · " + p.Title
		if p.Credit != "" {
			label += " · by " + p.Credit
		}
		choices = append(choices, chat.Choice{Label: label, Value: strconv.FormatInt(p.ID, 10)})
	}
	page := func(at int, past bool) chat.Call {
		return chat.Do("queue-list", strconv.Itoa(at), strconv.FormatBool(past)).Privately()
	}
	card := &chat.Card{Title: "The queue", Footer: "Opening or exporting a problem makes you unranked on it."}
	other := chat.Button{Label: "Already shown", Call: page(0, true), Disabled: len(q.Shown) == 0}
	if past {
		card.Title, other = "Already shown", queueButton()
		for _, p := range q.Shown {
			offer(shortDate(daily.Day(p.Day)), p)
		}
	} else {
		for _, p := range q.Proposals {
			offer("Proposed", p)
		}
		for _, slot := range q.Plan {
			offer(shortDate(slot.Day), slot.Problem)
		}
	}
	reply := chat.Reply{Text: strings.TrimSpace(remark + "\n" + describeQueue(req, q))}
	at = max(0, min(at, (len(choices)-1)/perPage*perPage))
	if len(choices) > 0 {
		reply.Card, reply.Menu = card, &chat.Menu{
			Placeholder: "Pick a problem to open", Call: chat.Do("queue-show").Privately(),
			Choices: choices[at:min(at+perPage, len(choices))],
		}
		for _, choice := range reply.Menu.Choices {
			card.Text += chat.Escape(choice.Label) + "\n"
		}
	}
	reply.Buttons = [][]chat.Button{append(
		ui.PageButtons(at, perPage, len(choices), func(at int) chat.Call { return page(at, past) }),
		other, chat.Button{Label: "Export", Call: chat.Do("queue-export").Privately()})}
	return reply, nil
}

func queueButton() chat.Button {
	return chat.Button{Label: "The queue", Call: chat.Do("queue-list").Privately()}
}

func shortDate(day daily.Day) string { return day.Format("Mon 2 Jan 2006") }

func describeQueue(req *chat.Request, q problems.Queue) string {
	text := "The queue is empty, so the daily is a generated puzzle. Add to it with " + req.Mention("host problem") +
		", or give this command a sheet as `file`. **Export** gives one with the headers."
	if days := q.DaysCovered(); len(q.Plan) > 0 {
		text = fmt.Sprintf("The queue has %s, until %s.", english.Count(len(q.Plan), "problem"),
			shortDate(q.Plan[len(q.Plan)-1].Day))
		if days > 0 {
			text += fmt.Sprintf(" It covers %s from %s.", english.Count(days, "day"), shortDate(q.Plan[0].Day))
		}
		if days < len(q.Plan) {
			text += " Generated puzzles fill its gaps."
		}
		if !q.IsPosted {
			text += " To have each posted on its day, run " + req.Mention("host daily") + "."
		}
	}
	if len(q.Proposals) > 0 {
		text += fmt.Sprintf("\nYou have %s to approve or decline.", english.Count(len(q.Proposals), "proposal"))
	}
	if !q.TakesProposals {
		text += "\nProposals are off, and `proposals:true` turns them on."
	}
	return text
}

func (h Handlers) export(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	sheet, err := h.Problems.Export(ctx, boards.Actor(req))
	return chat.Reply{
		Text: "Here is the queue, with its answers but without pictures and files. If you send it back, " +
			"each row updates the waiting problem that has its title and statement, and any other row is added.",
		Files: []chat.File{{Name: "queue.xlsx", Data: sheet}},
	}, err
}

func (h Handlers) show(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	return h.showProblem(ctx, req, calledID(req))
}

// showProblem shows a host one problem, with the buttons that suit its status.
func (h Handlers) showProblem(ctx context.Context, req *chat.Request, id int64) (chat.Reply, error) {
	p, err := h.Problems.Open(ctx, boards.Actor(req), id)
	if err != nil {
		return chat.Reply{}, err
	}
	q, err := h.Problems.Queue(ctx, boards.Actor(req))
	if err != nil {
		return chat.Reply{}, err
	}
	var remark string
	var more []chat.Button
	editing := []chat.Button{
		button("Try", "queue-try", p), button("Edit", "queue-edit", p, textsForm),
		button("Date and files", "queue-edit", p, detailsForm),
	}
	switch at := slices.IndexFunc(q.Plan, func(s daily.Slot) bool { return s.Problem.ID == id }); {
	case p.Status == store.ProblemShown:
		remark = "This is the daily of " + shortDate(daily.Day(p.Day)) + ". " +
			"If you correct it, every try is judged again, with points and streaks."
		editing = []chat.Button{editing[0], button("Correct", "queue-edit", p, correctionForm)}
	case at < 0:
		if remark = "This is a proposal."; p.Day != 0 {
			remark = "This is a proposal for " + shortDate(daily.Day(p.Day)) + "."
		}
		more = []chat.Button{
			button("Approve", "queue-decide", p, approve), button("Decline", "queue-decide", p, decline),
		}
	case p.Day != 0:
		remark = "This waits for " + shortDate(q.Plan[at].Day) + "."
		more = []chat.Button{button("Remove", "queue-remove", p)}
	default:
		remark = "This takes a free day, which is " + shortDate(q.Plan[at].Day) + " as the queue stands."
		more = []chat.Button{
			button("Move up", "queue-move", p, "-1"), button("Move down", "queue-move", p, "1"),
			button("Remove", "queue-remove", p),
		}
	}
	reply := preview(p, remark)
	if p.Source != "" {
		reply.Text += "\n**Source**: " + chat.Escape(p.Source)
	}
	if p.Solution != "" {
		reply.Text += "\n**Solution**: " + english.Shorten(p.Solution, 600)
	}
	reply.Buttons = [][]chat.Button{editing, append(more, queueButton())}
	return reply, nil
}

// editedBy names the fields of each form that edits a problem.
func editedBy(form string) []string {
	return map[string][]string{
		textsForm:      {"title", "statement", "answer", "solution", "source"},
		detailsForm:    {"date", "exact", "picture", "file"},
		correctionForm: {"statement", "answer", "exact", "solution", "source"},
	}[form]
}

// editForm returns the handler that opens a problem's form, which is then sent to an action.
func (h Handlers) editForm(action string) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		p, err := h.Problems.Open(ctx, boards.Actor(req), calledID(req))
		form := &chat.Form{
			Title: p.Title, Call: chat.Do(action, req.Args...).Privately(),
			Fields: formFields(problems.FieldsOf(p), editedBy(req.Arg(1))...),
		}
		switch {
		case req.Arg(1) == correctionForm:
			form.Call.Action = "queue-correct"
		case req.Arg(1) == detailsForm && p.Picture.Name+p.File.Name != "":
			form.Fields = append(form.Fields,
				chat.Field{Name: "detach", Kind: chat.CheckField, Label: "Remove its present picture and file"})
		}
		return chat.Reply{Form: form}, err
	}
}

func (h Handlers) edit(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	change, err := h.change(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	if err := h.Problems.Edit(ctx, boards.Actor(req), calledID(req), change); err != nil {
		return chat.Reply{}, err
	}
	return h.show(ctx, req)
}

func (h Handlers) correct(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	change, err := h.change(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	c, err := h.Problems.Correct(ctx, boards.Actor(req), calledID(req), change.Fields)
	if err != nil {
		return chat.Reply{}, err
	}
	remark := fmt.Sprintf("Corrected, and every try was judged again. Solves gained: %d. Solves lost: %d.",
		c.Gained, c.Lost)
	if c.TooLate {
		remark = "Corrected for the archive. Its tries are no longer kept, so its results stand."
	}
	reply, err := h.show(ctx, req)
	reply.Text = remark + "\n" + reply.Text
	return reply, err
}

func (h Handlers) move(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	if err := h.Problems.Move(ctx, boards.Actor(req), calledID(req), req.IntArg(1)); err != nil {
		return chat.Reply{}, err
	}
	return h.show(ctx, req)
}

// remove asks once, since nothing brings a problem back.
func (h Handlers) remove(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	if req.Arg(1) == "" {
		return chat.Reply{Text: "Remove this problem for good?", Buttons: [][]chat.Button{{
			{Label: "Remove it", Call: chat.Do("queue-remove", req.Arg(0), "sure").Privately(), Danger: true},
			{Label: "Keep it", Call: chat.Do("queue-show", req.Arg(0)).Privately()},
		}}}, nil
	}
	if err := h.Problems.Remove(ctx, boards.Actor(req), calledID(req)); err != nil {
		return chat.Reply{}, err
	}
	return h.list(ctx, req, 0, false, "The problem is removed.")
}

func (h Handlers) decide(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	if err := h.Problems.Decide(ctx, boards.Actor(req), calledID(req), req.Arg(1) == approve); err != nil {
		return chat.Reply{}, err
	}
	if req.Arg(1) == approve {
		return h.list(ctx, req, 0, false, "The proposal is approved.")
	}
	return h.list(ctx, req, 0, false, "The proposal is declined.")
}

func (h Handlers) triedTask(ctx context.Context, req *chat.Request) (task.Task, error) {
	p, err := h.Problems.Open(ctx, boards.Actor(req), calledID(req))
	if err != nil {
		return task.Task{}, err
	}
	return contest.WrittenTask(p.Written())
}
