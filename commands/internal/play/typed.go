package play

import (
	"crypto/sha256"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/text"
)

// Typed remembers each member's last answer to each task, so that a second try is an edit rather than typing
// it all again.
type Typed struct {
	answers *cache.Cache[string, []typedAnswer]
}

type typedAnswer struct {
	input [sha256.Size]byte
	text  string
}

// mostTyped is how many tasks' answers are kept for a member: as many as a contest can have.
const mostTyped = 25

// longestTyped is what a form's field can hold.
const longestTyped = 4000

// NewTyped returns an empty memory of answers.
func NewTyped() Typed { return Typed{cache.New[string, []typedAnswer](8<<20, time.Hour)} }

// Forget drops a user's answers.
func (t Typed) Forget(user string) { t.answers.Put(user, nil, 0) }

func inputOf(asked task.Task) [sha256.Size]byte {
	return sha256.Sum256([]byte(asked.Title + asked.Statement + asked.Input))
}

// Keep remembers the answer that a request gives to a task.
func (t Typed) Keep(req *chat.Request, asked task.Task) {
	latest := typedAnswer{inputOf(asked), req.Text("answer")}
	if latest.text == "" || len(latest.text) > longestTyped {
		return
	}
	earlier, _ := t.answers.Get(req.User.ID)
	kept, size := []typedAnswer{latest}, len(latest.text)
	for _, answer := range earlier {
		if answer.input != latest.input && len(kept) < mostTyped {
			kept, size = append(kept, answer), size+len(answer.input)+len(answer.text)
		}
	}
	t.answers.Put(req.User.ID, kept, size)
}

// Form shows a task's question, and asks for an answer. That starts as the member's last, or else the task's template.
func (t Typed) Form(req *chat.Request, asked task.Task, call chat.Call) chat.Reply {
	fields := AnswerFields()
	fields[0].Placeholder, fields[0].Value = asked.Placeholder, asked.Template
	earlier, _ := t.answers.Get(req.User.ID)
	if i := slices.IndexFunc(earlier, func(answer typedAnswer) bool { return answer.input == inputOf(asked) }); i >= 0 {
		fields[0].Value = earlier[i].text
	}
	return chat.Reply{Form: &chat.Form{Title: asked.Title, Text: asked.Statement, Call: call, Fields: fields}}
}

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

// AnswerOf returns a request's answer as valid UTF-8. A file comes first, since a form's text may be filled in already.
func AnswerOf(req *chat.Request) (answer string, err error) {
	answer = req.Text("answer")
	if req.Has("file") {
		err = ui.ReadUpload(req, func(file io.Reader) (err error) {
			answer, err = text.ReadAll(file)
			return err
		})
	}
	if err == nil && strings.TrimSpace(answer) == "" {
		err = mistake.New("the answer is empty")
	}
	return answer, err
}

// judge judges the answer in a filled form, and remembers it.
func (t Typed) judge(req *chat.Request, e exercise) (task.Verdict, error) {
	t.Keep(req, e.Task)
	answer, err := AnswerOf(req)
	if err != nil {
		return task.Verdict{}, Unread(err)
	}
	verdict, err := e.Judge([]byte(answer))
	return verdict, Unread(err)
}

// Unread adds to the mistake in an answer that it costs no try. Other errors pass.
func Unread(err error) error {
	return mistake.In("I could not read that, so it does not count as a try", err)
}
