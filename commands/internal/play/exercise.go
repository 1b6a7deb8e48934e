// Package play holds the commands with which a member plays alone: the daily puzzle, practice and games.
package play

import (
	"context"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
)

// An exercise is a task outside any contest: a daily puzzle, or practice.
type exercise struct {
	task.Task
	spec task.Spec
}

func newExercise(spec task.Spec) (exercise, error) {
	made, err := puzzle.NewTask(spec)
	return exercise{made, spec}, err
}

// question shows the exercise. An easy one is all in its statement, and needs no file.
func (e exercise) question(footer string, answer chat.Button, mode string, args ...string) chat.Reply {
	text, buttons := Ask(e.Task, answer, mode, args...)
	files := []chat.File{ui.PictureFile("task.png", e.Picture())}
	if e.spec.Level != task.Easy {
		files = append(files, chat.File{Name: "input.txt", Data: []byte(e.Input)})
	}
	return chat.Reply{
		Card: &chat.Card{
			Title: puzzle.Title(e.spec.Puzzle) + ": " + e.Title, Text: text, Footer: footer, Picture: "task.png",
		},
		Files:   files,
		Buttons: [][]chat.Button{buttons},
	}
}

// replyOf makes a handler of a mode's Check, for an answer that is typed.
func replyOf(check func(context.Context, *chat.Request, store.Game) (Outcome, error)) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		outcome, err := check(ctx, req, store.Game{})
		return outcome.Reply, err
	}
}

// showing adds to a reply the picture of what an answer does.
func showing(verdict task.Verdict, reply chat.Reply) chat.Reply {
	if verdict.Picture == nil { // as in a task that a host wrote
		return reply
	}
	reply.Files = append(reply.Files, ui.PictureFile("answer.png", verdict.Picture()))
	return reply
}

// verdictLine puts a bold heading before a verdict's remark.
func verdictLine(heading string, verdict task.Verdict) string {
	return "**" + heading + "** " + chat.Escape(english.Sentence(verdict.Remark))
}
