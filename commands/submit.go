package commands

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/referee"
	"github.com/gridbot/gridbot/internal/text"
)

// longestDraft is what a form's field can hold.
const longestDraft = 4000

func (cs *contests) submitCommand() chat.Command {
	return chat.Command{
		Name:        "submit",
		Description: "Answer a task of a contest",
		ServerOnly:  true,
		Private:     true,
		Options: []chat.Option{
			contestTaskOption("Which task"),
			{Name: "answer", Description: "Your answer (leave it out for a form with more room)"},
			{Name: "file", Description: "Your answer, as a text file", Type: chat.FileOption, Max: task.MaxAnswerBytes},
			{Name: "source", Type: chat.FileOption, Max: contest.MaxSourceBytes,
				Description: fmt.Sprintf("For a wundernut: your program, up to %d KiB, which you agree to show to the jury", contest.MaxSourceBytes>>10)},
			{Name: "consent", Description: "Everyone may see your source after the end (default: only the jury)", Type: chat.BoolOption},
			cs.contestOption(),
		},
		Run: cs.on(toPlay, cs.submit),
		Actions: []chat.Action{
			{Name: "submit", NewMessage: true, Run: cs.on(toPlay, cs.submit)},
			{Name: "submit-consent", NewMessage: true, Run: cs.on(toPlay, cs.changeConsent)},
		},
	}
}

// submitButton opens the form, which asks for the task if its number is 0.
func submitButton(label string, terms contest.Terms, number int) chat.Button {
	return chat.Button{Label: label, Call: contestCall("submit", terms, number), Primary: true}
}

func submitWithSource(number int) string {
	return fmt.Sprintf("To enter, send both in one `/submit task:%d`: your output as `answer` or `file`, and your program as `source`.", max(1, number))
}

func (cs *contests) submit(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	number, player := submittedTask(req, c), c.Player(req.User.ID)
	switch answered := req.Has("answer") || req.Has("file"); {
	case c.Preset != contest.Wundernut && req.Has("source"):
		return chat.Reply{}, mistake.New("a %s contest takes no source; send your answer as answer or file", c.Preset)
	case c.Preset == contest.Wundernut && c.Phase(req.Time) == contest.Running && (!answered || !req.Has("source")):
		return chat.Reply{Text: "An entry needs its source and its answer. " + submitWithSource(number)}, nil
	case !answered:
		return cs.answerForm(req, c, number)
	case number == 0:
		return chat.Reply{}, mistake.New("which task is that for? Give its number, from 1 to %d, as task", len(c.Puzzles))
	}
	if err := c.MaySee(req.Time, number); err != nil {
		return chat.Reply{}, err
	}
	if answer := req.Text("answer"); answer != "" && len(answer) <= longestDraft {
		cs.drafts.answers.Put(req.User.ID, draft{c.Spec(number, player), answer}, len(answer))
	}

	content, err := submittedContent(req)
	var e contest.Event
	var verdict task.Verdict
	if err == nil {
		e, verdict, err = c.Judge(player, req.Time, number, content.Text)
	}
	if err != nil {
		if refusal := c.MayAnswer(player, req.Time, number); refusal != nil {
			return chat.Reply{}, refusal
		}
		return unreadAnswer(err, submitButton("Try again", c.Terms, number))
	}
	if !verdict.Accepted {
		content = contest.Content{Text: content.Text} // no juror will read this source
	}

	if _, err := cs.seatJuror(ctx, req, c); err != nil {
		return chat.Reply{}, err
	}
	c, e, err = cs.referee.Record(ctx, c.Terms, referee.Act{
		Interaction: req.ID,
		Members:     []contest.Member{c.Member(req.User.ID, req.User.Name)},
		Content:     content,
		Event:       func(contest.Contest) contest.Event { return e },
	})
	if err != nil {
		return chat.Reply{}, err
	}
	if e.Right {
		return acceptance(c, e, content.Consent), nil
	}
	return rejection(c, e, verdict), nil
}

var typedTaskNumber = regexp.MustCompile(`(?i)^\s*(?:task\s*)?#?(\d)\.?\s*$`)

// submittedTask returns 0 if the request does not say.
func submittedTask(req *chat.Request, c contest.Contest) int {
	if match := typedTaskNumber.FindStringSubmatch(req.Text("task")); match != nil {
		number, _ := strconv.Atoi(match[1])
		return number
	}
	if len(c.Puzzles) == 1 {
		return 1
	}
	return req.IntArg(1)
}

func (cs *contests) answerForm(req *chat.Request, c contest.Contest, number int) (chat.Reply, error) {
	call, player := contestCall("submit", c.Terms, number), c.Player(req.User.ID)
	if number == 0 {
		return chat.Reply{Form: &chat.Form{Title: "Submit an answer", Call: call, Fields: []chat.Field{
			{Name: "task", Label: "Task", Placeholder: fmt.Sprintf("1 to %d", len(c.Puzzles))},
			{Name: "answer", Label: "Your answer", Multiline: true},
		}}}, c.TakesAnswers(req.Time)
	}
	if err := c.MayAnswer(player, req.Time, number); err != nil {
		return chat.Reply{}, err
	}
	e, err := newExercise(c.Spec(number, player))
	e.Title = fmt.Sprintf("Task %d: %s", number, e.Title)
	return cs.drafts.form(req, e, call), err
}

var sourceEnding = regexp.MustCompile(`^\.[a-z0-9+]{1,8}$`)

// submittedContent makes the answer valid UTF-8, so that the record holds exactly what was judged.
func submittedContent(req *chat.Request) (content contest.Content, err error) {
	content.Text = req.Text("answer")
	if req.Has("file") {
		err = readUpload(req, func(file io.Reader) (err error) {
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

func sourceFile(name string, content contest.Content) chat.File {
	return chat.File{Name: name + content.SourceType, Data: content.Source}
}
