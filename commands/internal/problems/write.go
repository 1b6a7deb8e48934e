// Package problems holds /host problem, /host queue and /propose, by which a server's own problems reach its daily.
package problems

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/contests"
	"github.com/gridbot/gridbot/commands/internal/solo"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/club/problems"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

// Handlers answer the commands.
type Handlers struct {
	Problems problems.Service
	// Picture cleans the picture of a request.
	Picture func(context.Context, *chat.Request) (history.File, error)
}

// HostCommands declares the subcommands of /host.
func (h Handlers) HostCommands() []chat.Command {
	return []chat.Command{
		{
			Name: "problem", Description: "Queue a problem of your own for the daily, without announcing it",
			Options:  options(),
			Examples: []chat.Example{{"title": "Keys", "statement": "What has 88 keys?", "answer": "piano"}},
			Lane:     chat.Solve, Run: h.add,
			Ask: func(_ context.Context, req *chat.Request) *chat.Form {
				return newForm(req, "A problem for the daily", "queue-add")
			},
			Actions: []chat.Action{{Name: "queue-add", Lane: chat.Solve, NewMessage: true, Run: h.add}},
		},
		h.queueCommand(),
	}
}

// Propose declares /propose, and the buttons of a proposal in the staff channel. Those never update that post,
// since their replies hold the answer.
func (h Handlers) Propose() chat.Command {
	return chat.Command{
		Name: "propose", Description: "Offer the hosts a problem of your own for the daily",
		Options: options(), ServerOnly: true, Private: true, Lane: chat.Solve, Ask: h.proposalForm, Run: h.propose,
		Actions: []chat.Action{
			{Name: "propose", Lane: chat.Solve, NewMessage: true, Run: h.propose},
			{Name: "staff-show", Lane: chat.Play, NewMessage: true, Run: forManagers(h.show)},
			{Name: "staff-decide", Lane: chat.Play, NewMessage: true, Run: forManagers(h.decide)},
			{Name: "staff-edit", NewMessage: true, Run: forManagers(h.editForm("staff-save"))},
			{Name: "staff-save", Lane: chat.Solve, NewMessage: true, Run: forManagers(h.edit)},
		},
	}
}

func forManagers(run chat.Handler) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		if !req.User.Manager {
			return chat.Reply{}, mistake.New("these buttons need Manage Server; other hosts use /host queue")
		}
		return run(ctx, req)
	}
}

func options() []chat.Option {
	return []chat.Option{
		{Name: "title", Description: "Its name (leave the texts out for a form)", Max: contest.MaxProblemTitle},
		{Name: "statement", Description: "The question, in markdown", Max: contest.MaxStatement},
		{Name: "answer", Description: "The accepted answers, such as: piano | keyboard", Max: contest.MaxTypedAnswers},
		{Name: "exact", Description: "Letter case, punctuation and spacing count too", Type: chat.BoolOption},
		{Name: "solution", Description: "Worked out, in markdown, for the day after", Max: contest.MaxSolution},
		{Name: "source", Description: "Where the problem is from", Max: contest.MaxProblemSource},
		{Name: "picture", Description: "Shown with the statement, without its metadata", Type: chat.FileOption},
		{Name: "file", Description: "Attached to the statement", Type: chat.FileOption, Max: contest.MaxInputBytes},
		{Name: "date", Description: "Its day, such as friday or 2028-01-31 (default: the next free day)", Max: 40},
	}
}

// formFields returns a field for each of the named options.
func formFields(values problems.Fields, names ...string) (fields []chat.Field) {
	for _, option := range options() {
		if !slices.Contains(names, option.Name) {
			continue
		}
		field := chat.Field{
			Name: option.Name, Label: english.Capital(option.Name), Value: values[option.Name],
			Optional: !slices.Contains(requiredTexts(), option.Name),
		}
		if option.Name != "title" {
			field.Description = option.Description
		}
		switch option.Type {
		case chat.FileOption:
			if field.Kind, field.Max = chat.FileField, option.Max; field.Value != "" {
				field.Value, field.Optional = "", false
				field.Description = "Attach it again: a form cannot take it from the command"
			}
		case chat.BoolOption:
			field.Kind = chat.CheckField
		default:
			field.Multiline = option.Max >= contest.MaxStatement
		}
		fields = append(fields, field)
	}
	return fields
}

func requiredTexts() []string { return []string{"title", "statement", "answer"} }

// newForm asks for a command's missing texts. Beside those a form has room for two fields, which go first to the
// other options that were given. If there are more, it returns nil, and the command is refused for what it lacks.
func newForm(req *chat.Request, title, action string) *chat.Form {
	const room = 2
	given, values := []string{}, problems.Fields{}
	for _, option := range options() {
		if !req.Has(option.Name) {
			continue
		}
		values[option.Name] = cmp.Or(req.Text(option.Name), "attached")
		if !slices.Contains(requiredTexts(), option.Name) {
			given = append(given, option.Name)
		}
	}
	if len(values)-len(given) == len(requiredTexts()) || len(given) > room {
		return nil
	}
	spare := slices.DeleteFunc([]string{"solution", "picture"}, req.Has)
	fields := formFields(values, slices.Concat(requiredTexts(), append(given, spare...)[:room])...)
	return &chat.Form{Title: title, Call: chat.Do(action).Privately(), Fields: fields}
}

// change reads a problem's parts from a command or a form.
func (h Handlers) change(ctx context.Context, req *chat.Request) (problems.Change, error) {
	change := problems.Change{Fields: problems.Fields{}}
	for _, name := range editedBy(req.Arg(1)) {
		change.Fields[name] = "" // A request lacks the fields that were emptied.
	}
	maps.Copy(change.Fields, req.Values)
	if req.Bool("detach") {
		change.Picture, change.File = &history.File{}, &history.File{}
	}
	if file, ok := req.Files["file"]; ok {
		if len(file.Data) == 0 {
			return change, mistake.New("%s is empty", file.Name)
		}
		change.File = (*history.File)(&file)
	}
	if !req.Has("picture") {
		return change, nil
	}
	picture, err := h.Picture(ctx, req)
	change.Picture = &picture
	return change, err
}

func (h Handlers) add(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	change, err := h.change(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	p, err := h.Problems.Add(ctx, boards.Actor(req), change)
	if err != nil {
		return chat.Reply{}, err
	}
	return h.showProblem(ctx, req, p.ID)
}

// proposalForm opens no form for a proposal that would be refused, so that the member is told before they write it.
func (h Handlers) proposalForm(ctx context.Context, req *chat.Request) *chat.Form {
	ctx, cancel := context.WithTimeout(ctx, 500*time.Millisecond) // A form cannot wait for a slow database.
	defer cancel()
	if mistake.Is(h.Problems.MayPropose(ctx, boards.Actor(req))) {
		return nil
	}
	return newForm(req, "Propose a problem", "propose")
}

func (h Handlers) propose(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	if err := h.Problems.MayPropose(ctx, boards.Actor(req)); err != nil { // before the work of cleaning a picture
		return chat.Reply{}, err
	}
	change, err := h.change(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	p, err := h.Problems.Propose(ctx, boards.Actor(req), change)
	if err != nil {
		return chat.Reply{}, err
	}
	return preview(p, "Your proposal is with the hosts, and "+req.Mention("daily")+" will tell you what they decide. "+
		"If they approve it, it is posted with your name, and you are unranked on it."), nil
}

// preview shows a problem as members will see it, below a remark and what it accepts.
func preview(p store.DailyProblem, remark string) chat.Reply {
	reply := solo.ShowProblem(p)
	reply.Text = remark + "\n" + contests.Accepts("It", p.Written())
	return reply
}

// StaffPost shows a proposal in the staff channel, without its answer. Once it is decided, nothing of it stays there.
func StaffPost(p store.DailyProblem) chat.Reply {
	switch p.Status {
	case store.ProblemDeclined:
		return chat.Reply{Text: "This proposal was declined or withdrawn."}
	case store.ProblemWaiting:
		return chat.Reply{Text: "This proposal was approved, and is in /host queue."}
	}
	text := chat.Bold(p.Credit) + " proposes a problem for the daily. "
	if p.Day != 0 {
		text += "They ask for " + shortDate(daily.Day(p.Day)) + ". "
	}
	if p.Picture.Name+p.File.Name != "" {
		text += "It has a picture or a file, which **Review** shows. "
	}
	return chat.Reply{
		Text: text + "Whoever reviews, edits or approves it is unranked on it.",
		Card: &chat.Card{Title: p.Title, Text: p.Statement},
		Buttons: [][]chat.Button{{
			button("Review", "staff-show", p), button("Approve", "staff-decide", p, approve),
			button("Edit", "staff-edit", p, textsForm), button("Decline", "staff-decide", p, decline),
		}},
	}
}

// TellingAuthors adds to the private replies of /daily what the hosts have decided about the member's proposals.
func (h Handlers) TellingAuthors(command chat.Command) chat.Command {
	telling := func(run chat.Handler) chat.Handler {
		return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
			reply, err := run(ctx, req)
			if err != nil || reply.Form != nil || !req.Private || req.GuildID == "" {
				return reply, err
			}
			decided, _ := h.Problems.TakeDecisions(ctx, boards.Actor(req)) // What fails now is told the next time.
			for _, p := range slices.Backward(decided) {
				note := "The hosts approved your proposal **%s**.\n"
				if p.Status == store.ProblemDeclined {
					note = "The hosts declined your proposal **%s**.\n"
				}
				reply.Text = fmt.Sprintf(note, chat.Escape(p.Title)) + reply.Text
			}
			return reply, nil
		}
	}
	command.Run = telling(command.Run)
	for i, action := range command.Actions {
		if action.NewMessage && !action.Public {
			command.Actions[i].Run = telling(action.Run)
		}
	}
	return command
}
