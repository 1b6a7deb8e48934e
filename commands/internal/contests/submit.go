package contests

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/play"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

func (h *Handlers) submitCommand() chat.Command {
	return chat.Command{
		Name:        "submit",
		Description: "Answer a task of a contest",
		ServerOnly:  true,
		Private:     true,
		Options: []chat.Option{
			taskOption("Which task"),
			{Name: "answer", Description: "Your answer (leave it out for a form with more room)"},
			{Name: "file", Description: "Your answer, as a text file", Type: chat.FileOption, Max: task.MaxAnswerBytes},
			{Name: "source", Type: chat.FileOption, Max: contest.MaxSourceBytes,
				Description: fmt.Sprintf("For a wundernut: your program, up to %d KiB, "+
					"which you agree to show to the jury", contest.MaxSourceBytes>>10)},
			{
				Name: "consent", Description: "Everyone may see your source after the end (default: only the jury)",
				Type: chat.BoolOption,
			},
			h.contestOption(),
		},
		Run: h.on(toPlay, h.submit),
		Actions: []chat.Action{
			{Name: "submit", NewMessage: true, Run: h.on(toPlay, h.submit)},
			{Name: "submit-consent", NewMessage: true, Run: h.on(toPlay, h.changeConsent)},
		},
	}
}

// submitButton opens the form, which asks for the task if its number is 0.
func submitButton(label string, terms history.Terms, number int) chat.Button {
	return chat.Button{Label: label, Call: contestCall("submit", terms, number), Primary: true}
}

func (h *Handlers) submit(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	number := submittedTask(req, c)
	filled := req.Arg(2) == filledForm
	switch {
	case !c.Format.HasJury && req.Has("source"):
		return chat.Reply{}, mistake.New("a %s contest takes no source; send your answer as answer or file", c.Preset)
	case !filled && !req.Has("answer") && !req.Has("file"):
		return h.answerForm(ctx, req, c, number)
	case !filled && req.Has("answer") && req.Has("file"):
		return chat.Reply{}, mistake.New("give either answer or file, not both")
	case number == 0:
		return chat.Reply{}, mistake.New("which task is that for? Give its number, from 1 to %d, as task", len(c.Tasks))
	}
	if asked, err := c.Task(number, c.Player(req.User.ID)); err == nil {
		h.typed.Keep(req, asked)
	}
	again := submitButton("Try again", c.Terms, number)
	if req.Bool("consent") {
		again.Call.Args = append(again.Call.Args, withConsent)
	}
	if c.Format.HasJury && c.Phase(req.Time) == history.Running && !req.Has("source") {
		again.Label = "Answer"
		text := "An entry needs its source too. Press Answer to send both."
		return chat.Reply{Text: text, Buttons: [][]chat.Button{{again}}}, nil
	}
	content, err := submittedContent(req)
	if refusal := c.MayTry(c.Player(req.User.ID), req.Time, number); err != nil && refusal != nil {
		return chat.Reply{}, refusal
	} else if err != nil {
		return chat.Reply{}, play.Unread(err)
	}
	submission, err := h.Referee.Submit(ctx, c, actor(req), number, content)
	switch _, malformed := errors.AsType[referee.Malformed](err); {
	case malformed:
		return chat.Reply{}, play.Unread(err)
	case errors.Is(err, referee.ErrRepeated):
		return repetition(submission, again), nil
	case err != nil:
		return chat.Reply{}, err
	case submission.Unranked:
		return unrankedVerdict(submission), nil
	case submission.Right:
		h.Inbox.ReportQuickSolve(ctx, submission, actor(req))
		return acceptance(submission, content.Consent), nil
	}
	return rejection(submission, again), nil
}

var typedTaskNumber = regexp.MustCompile(`(?i)^\s*(?:task\s*)?#?(\d\d?)\.?\s*$`)

// submittedTask returns 0 if the request does not say.
func submittedTask(req *chat.Request, c contest.Contest) int {
	if match := typedTaskNumber.FindStringSubmatch(req.Text("task")); match != nil {
		number, _ := strconv.Atoi(match[1])
		return number
	}
	if len(c.Tasks) == 1 {
		return 1
	}
	return req.IntArg(1)
}

// What may end a call to submit.
const (
	filledForm  = "filled"  // It comes from the form, which may have nothing in it.
	withConsent = "consent" // It opens the form with consent ticked.
)

func (h *Handlers) answerForm(
	ctx context.Context, req *chat.Request, c contest.Contest, number int,
) (chat.Reply, error) {
	call, player := contestCall("submit", c.Terms, number), c.Player(req.User.ID)
	call.Args = append(call.Args, filledForm)
	if number == 0 {
		if err := c.TakesAnswers(req.Time); err != nil && !c.Over(req.Time) {
			return chat.Reply{}, err
		}
		fields := slices.Concat([]chat.Field{taskField(c)}, play.AnswerFields(), sourceFields(c, req))
		return chat.Reply{Form: &chat.Form{Title: "Submit an answer", Call: call, Fields: fields}}, nil
	}
	if err := c.MayTry(player, req.Time, number); err != nil {
		return chat.Reply{}, err
	}
	_, asked, err := h.open(ctx, req, c, number)
	reply := h.typed.Form(req, asked, call)
	reply.Form.Title = fmt.Sprintf("Task %d: %s", number, asked.Title)
	reply.Form.Fields = append(reply.Form.Fields, sourceFields(c, req)...)
	return reply, err
}

func taskField(c contest.Contest) chat.Field {
	return chat.Field{Name: "task", Label: "Task", Kind: chat.ChoiceField, Choices: taskChoices(c)}
}

func sourceFields(c contest.Contest, req *chat.Request) []chat.Field {
	if !c.Format.HasJury || c.Over(req.Time) {
		return nil
	}
	consent := chat.Field{Name: "consent", Label: "Everyone may see my source after the end", Kind: chat.CheckField}
	if req.Bool("consent") || req.Arg(2) == withConsent {
		consent.Value = "true"
	}
	return []chat.Field{
		{
			Name: "source", Label: "Your program", Kind: chat.FileField, Max: contest.MaxSourceBytes,
			Description: "Up to " + english.Bytes(contest.MaxSourceBytes) + ". The jury reads it, and I never run it",
		},
		consent,
	}
}

var sourceEnding = regexp.MustCompile(`^\.[a-z0-9+]{1,8}$`)

func submittedContent(req *chat.Request) (content history.Content, err error) {
	if content.Text, err = play.AnswerOf(req); err != nil {
		return content, err
	}
	if source, ok := req.Files["source"]; ok {
		if len(bytes.TrimSpace(source.Data)) == 0 {
			return content, mistake.New("the source file is empty")
		}
		content.Source, content.Consent = source.Data, req.Bool("consent")
		content.SourceType = cmp.Or(sourceEnding.FindString(strings.ToLower(path.Ext(source.Name))), ".txt")
	}
	return content, nil
}

func sourceFile(name string, content history.Content) chat.File {
	return chat.File{Name: name + content.SourceType, Data: content.Source}
}
