package contests

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/play"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/text"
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

func submitWithSource(number int) string {
	return fmt.Sprintf("To enter, send both in one `/submit task:%d`: your output as `answer` or `file`, "+
		"and your program as `source`.", max(1, number))
}

func (h *Handlers) submit(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	number := submittedTask(req, c)
	switch answered := req.Has("answer") || req.Has("file"); {
	case !c.Format.HasJury() && req.Has("source"):
		return chat.Reply{}, mistake.New("a %s contest takes no source; send your answer as answer or file", c.Preset)
	case c.Format.HasJury() && c.Phase(req.Time) == history.Running && (!answered || !req.Has("source")):
		return chat.Reply{Text: "An entry needs its source and its answer. " + submitWithSource(number)}, nil
	case !answered:
		return h.answerForm(req, c, number)
	case number == 0:
		return chat.Reply{}, mistake.New("which task is that for? Give its number, from 1 to %d, as task", len(c.Tasks))
	}
	if asked, err := c.Task(number, c.Player(req.User.ID)); err == nil {
		h.typed.Keep(req, asked)
	}
	again := submitButton("Try again", c.Terms, number)
	content, err := submittedContent(req)
	if refusal := c.MayAnswer(c.Player(req.User.ID), req.Time, number); err != nil && refusal != nil {
		return chat.Reply{}, refusal
	} else if err != nil {
		return play.UnreadAnswer(err, again)
	}
	submission, err := h.Referee.Submit(ctx, c, actor(req), number, content)
	switch _, malformed := errors.AsType[referee.Malformed](err); {
	case malformed:
		return play.UnreadAnswer(err, again)
	case err != nil:
		return chat.Reply{}, err
	case submission.Right:
		return acceptance(submission, content.Consent), nil
	}
	return rejection(submission), nil
}

var typedTaskNumber = regexp.MustCompile(`(?i)^\s*(?:task\s*)?#?(\d)\.?\s*$`)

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

func (h *Handlers) answerForm(req *chat.Request, c contest.Contest, number int) (chat.Reply, error) {
	call, player := contestCall("submit", c.Terms, number), c.Player(req.User.ID)
	if number == 0 {
		return chat.Reply{Form: &chat.Form{Title: "Submit an answer", Call: call, Fields: []chat.Field{
			{Name: "task", Label: "Task", Placeholder: fmt.Sprintf("1 to %d", len(c.Tasks))},
			{Name: "answer", Label: "Your answer", Multiline: true},
		}}}, c.TakesAnswers(req.Time)
	}
	if err := c.MayAnswer(player, req.Time, number); err != nil {
		return chat.Reply{}, err
	}
	asked, err := c.Task(number, player)
	asked.Title = fmt.Sprintf("Task %d: %s", number, asked.Title)
	return h.typed.Form(req, asked, call), err
}

var sourceEnding = regexp.MustCompile(`^\.[a-z0-9+]{1,8}$`)

// submittedContent makes the answer valid UTF-8, so that the record holds exactly what was judged.
func submittedContent(req *chat.Request) (content history.Content, err error) {
	content.Text = req.Text("answer")
	if req.Has("file") {
		err = ui.ReadUpload(req, func(file io.Reader) (err error) {
			content.Text, err = text.ReadAll(file)
			return err
		}, "answer")
	}
	if err != nil {
		return content, err
	}
	if strings.TrimSpace(content.Text) == "" {
		return content, mistake.New("the answer is empty")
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
