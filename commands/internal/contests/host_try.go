package contests

import (
	"context"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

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
	answer, err := boards.AnswerOf(req).Read()
	if err != nil {
		return chat.Reply{}, err
	}
	verdict, err := instance.Judge([]byte(answer))
	reply := chat.Reply{Text: "That would be accepted.", Buttons: tryButton("Try another", req)}
	if !verdict.Accepted {
		reply.Text = "That would be rejected. " + chat.Escape(english.Sentence(verdict.Remark))
	}
	return reply, err
}
