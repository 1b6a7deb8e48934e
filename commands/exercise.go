package commands

import (
	"time"

	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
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

func puzzleTitle(name string) string {
	p, _ := puzzle.Find(name)
	return p.Title
}

// question shows the exercise. An easy one is all in its statement, and needs no file.
func (e exercise) question(footer string, buttons ...chat.Button) chat.Reply {
	files := []chat.File{pictureFile("task.png", e.Picture())}
	if e.spec.Level != task.Easy {
		files = append(files, chat.File{Name: "input.txt", Data: []byte(e.Input)})
	}
	return chat.Reply{
		Card:    &chat.Card{Title: puzzleTitle(e.spec.Puzzle) + ": " + e.Title, Text: e.Statement, Footer: footer, Picture: "task.png"},
		Files:   files,
		Buttons: [][]chat.Button{buttons},
	}
}

// showing adds to a reply the picture of what an answer does.
func showing(verdict task.Verdict, reply chat.Reply) chat.Reply {
	reply.Files = append(reply.Files, pictureFile("answer.png", verdict.Picture()))
	return reply
}

// verdictLine puts a bold heading before a verdict's remark.
func verdictLine(heading string, verdict task.Verdict) string {
	return "**" + heading + "** " + chat.Escape(english.Sentence(verdict.Remark))
}

// unreadAnswer answers a mistake with a button that reopens the form. Other errors pass.
func unreadAnswer(err error, again chat.Button) (chat.Reply, error) {
	message, ok := mistake.Message(err)
	if !ok {
		return chat.Reply{}, err
	}
	return chat.Reply{
		Text:    "I could not read that, so it does not count as a try. " + chat.Escape(english.Sentence(message)),
		Buttons: [][]chat.Button{{again}},
	}, nil
}

// drafts remembers each member's last answer, so that a second
// try is an edit rather than typing it all again on a phone.
type drafts struct {
	answers *cache.Cache[string, draft]
	// commands holds each member's last command that did not say which contest it means.
	commands *cache.Cache[string, pendingCommand]
}

type draft struct {
	spec   task.Spec
	answer string
}

func newDrafts() drafts {
	const lifetime = 15 * time.Minute
	return drafts{cache.New[string, draft](2<<20, lifetime), cache.New[string, pendingCommand](8<<20, lifetime)}
}

func (d drafts) forget(user string) {
	d.answers.Put(user, draft{}, 0)
	d.commands.Put(user, pendingCommand{}, 0)
}

// form asks for an answer, starting from the member's last or else from the task's own draft.
func (d drafts) form(req *chat.Request, e exercise, call chat.Call) chat.Reply {
	last, _ := d.answers.Get(req.User.ID)
	if last.spec != e.spec {
		last.answer = e.Template
	}
	return chat.Reply{Form: &chat.Form{
		Title:  english.Shorten(e.Title, 45),
		Call:   call,
		Fields: []chat.Field{{Name: "answer", Label: "Your answer", Placeholder: e.Placeholder, Value: last.answer, Multiline: true}},
	}}
}

// judge judges the answer in a filled form, and remembers it.
func (d drafts) judge(req *chat.Request, e exercise) (task.Verdict, error) {
	answer := req.Text("answer")
	d.answers.Put(req.User.ID, draft{e.spec, answer}, len(answer))
	return e.Judge([]byte(answer))
}
