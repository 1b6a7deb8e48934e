package ui

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
)

// Asking returns the command, changed so that a [mistake.Ambiguous] from it or from its actions becomes a private
// question with a button for each reading. A press runs the same request again, with that reading's option added.
// The answer is as public as the first one would have been.
func Asking(command chat.Command) chat.Command {
	a := asker{
		publicAction: command.Name + "-reading", privateAction: command.Name + "-reading-private",
		open: cache.New[string, question](32<<20, 15*time.Minute),
	}
	command.Check, command.Run = unlessAmbiguous(command.Check), a.asking(command.Run)
	command.Actions = slices.Clone(command.Actions)
	for i, action := range command.Actions {
		command.Actions[i].Check, command.Actions[i].Run = unlessAmbiguous(action.Check), a.asking(action.Run)
	}
	command.Actions = append(command.Actions,
		chat.Action{Name: a.publicAction, Lane: command.Lane, Run: a.choose, NewMessage: true, Public: true},
		chat.Action{Name: a.privateAction, Lane: command.Lane, Run: a.choose, NewMessage: true})
	return command
}

// unlessAmbiguous lets an ambiguous request pass a check, so that its handler can ask.
func unlessAmbiguous(check func(*chat.Request) error) func(*chat.Request) error {
	if check == nil {
		return nil
	}
	return func(req *chat.Request) error {
		if err := check(req); mistake.Readings(err) == nil {
			return err
		}
		return nil
	}
}

type asker struct {
	publicAction, privateAction string
	open                        *cache.Cache[string, question] // by the ID of the request
}

// A question is a request that waits for a member to choose a reading.
type question struct {
	input    chat.Request // only what the member gave, and nothing about them
	run      chat.Handler
	readings []mistake.Reading
}

func (a asker) asking(run chat.Handler) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		reply, err := run(ctx, req)
		readings := mistake.Readings(err)
		if readings == nil {
			return reply, err
		}
		input := chat.Request{Values: req.Values, Files: req.Files, Target: req.Target, Args: req.Args}
		a.open.Put(req.ID, question{input, run, readings}, inputBytes(req))
		action := a.publicAction
		if req.Private {
			action = a.privateAction
		}
		var buttons []chat.Button
		for i, reading := range readings {
			buttons = append(buttons, chat.Button{Label: reading.Label, Call: chat.Do(action, req.ID, strconv.Itoa(i))})
		}
		cause, _ := mistake.Message(err)
		return chat.Reply{
			Text: chat.Escape(english.Sentence(cause)), Private: true,
			Buttons: slices.Collect(slices.Chunk(buttons, 5)),
		}, nil
	}
}

func (a asker) choose(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	q, ok := a.open.Get(req.Arg(0))
	if !ok {
		return chat.Reply{}, mistake.New("this question has expired; please run the command again")
	}
	reading := q.readings[req.IntArg(1)]
	req.Files, req.Target, req.Args = q.input.Files, q.input.Target, q.input.Args
	req.Values = map[string]string{}
	maps.Copy(req.Values, q.input.Values)
	req.Values[reading.Option] = reading.Value
	return a.asking(q.run)(ctx, req)
}

// inputBytes is about how much memory a request's text and files hold.
func inputBytes(req *chat.Request) int {
	size := len(req.Target.Text)
	for _, value := range req.Values {
		size += len(value)
	}
	for _, file := range slices.AppendSeq(slices.Clone(req.Target.Files), maps.Values(req.Files)) {
		size += len(file.Data)
	}
	return size
}
