package boards

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// AnswerFields take an answer as text or as a file.
func AnswerFields() []chat.Field {
	return []chat.Field{
		{Name: "answer", Label: "Your answer", Multiline: true, Optional: true},
		{
			Name: "file", Label: "Or a text file with it", Description: "A file counts instead of the text above",
			Kind: chat.FileField, Max: task.MaxAnswerBytes, Optional: true,
		},
	}
}

// AnswerOf returns the answer in a filled form, or in a command's options.
func AnswerOf(req *chat.Request) play.Answer {
	return play.Answer{
		Text: req.Text("answer"), File: req.Files["file"], Source: req.Files["source"], Consent: req.Bool("consent"),
	}
}

// answerKey is the key under which a member's last answer to a task is remembered.
func answerKey(asked task.Task) string {
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(asked.Title+asked.Statement+asked.Input)))
}

// Form shows a task's question, and asks for an answer. That starts as the member's last, or else the task's template.
func (b *Boards) Form(ctx context.Context, req *chat.Request, ref play.Ref, call chat.Call) (chat.Reply, error) {
	s, err := b.Open(ctx, Actor(req), ref)
	if err != nil {
		return chat.Reply{}, err
	}
	fields := AnswerFields()
	fields[0].Placeholder = s.Task.Placeholder
	fields[0].Value = cmp.Or(req.Memory.Recall(answerKey(s.Task)), s.Task.Template)
	form := chat.Form{Title: s.Task.Title, Text: s.Task.Statement, Call: call, Fields: fields}
	return chat.Reply{Form: &form}, s.Refusal
}

// Answer submits the answer in a request, and remembers it for the next form.
func (b *Boards) Answer(ctx context.Context, req *chat.Request, ref play.Ref) (play.State, error) {
	s, err := b.Submit(ctx, Actor(req), ref, AnswerOf(req))
	if s.Turn != nil {
		req.Memory.Keep(answerKey(s.Task), req.Text("answer"))
	}
	return s, err
}

// WithPicture adds to a reply the picture of what an answer does, if the verdict has one.
func WithPicture(verdict task.Verdict, reply chat.Reply) chat.Reply {
	if verdict.Picture != nil {
		reply.Files = append(reply.Files, ui.PictureFile("answer.png", verdict.Picture()))
	}
	return reply
}

// longestShownSolution is the most that reads well in a message. More is attached.
const longestShownSolution = 1000

// Solution shows an answer to a task, with what it does and, if the task has hints, the reasoning that finds it.
func Solution(asked task.Task) (chat.Reply, error) {
	reply := chat.Reply{Text: "**A solution**"}
	reasons, answer := asked.Reasoning()
	if asked.Unit != "" {
		par := asked.Par()
		answer, reply.Text = par.Entry, "**An entry that makes par.** "+par.String()
	}
	if len(answer) <= longestShownSolution {
		reply.Text += "\n" + chat.Block(answer)
	} else {
		reply.Files = []chat.File{{Name: "solution.txt", Data: []byte(answer)}}
	}
	for i, reason := range reasons {
		reasons[i] = fmt.Sprintf("%d. %s", i+1, chat.Escape(reason))
	}
	if len(reasons) > 0 {
		reply.Card = &chat.Card{Title: "Step by step", Text: strings.Join(reasons, "\n")}
	}
	verdict, err := asked.Judge([]byte(answer))
	if err != nil {
		return chat.Reply{}, err
	}
	return WithPicture(verdict, reply), nil
}
