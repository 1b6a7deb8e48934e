package play

import (
	"time"

	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// Typed remembers each member's last answer, so that a second try is an edit rather than typing it all again
// on a phone.
type Typed struct {
	answers *cache.Cache[string, typedAnswer]
}

type typedAnswer struct{ input, text string }

// longestTyped is what a form's field can hold.
const longestTyped = 4000

// NewTyped returns an empty memory of answers.
func NewTyped() Typed { return Typed{cache.New[string, typedAnswer](2<<20, 15*time.Minute)} }

// Forget drops a user's answer.
func (t Typed) Forget(user string) { t.answers.Put(user, typedAnswer{}, 0) }

// Keep remembers the answer that a request gives to a task.
func (t Typed) Keep(req *chat.Request, asked task.Task) {
	if answer := req.Text("answer"); answer != "" && len(answer) <= longestTyped {
		t.answers.Put(req.User.ID, typedAnswer{asked.Input, answer}, len(asked.Input)+len(answer))
	}
}

// Form asks for an answer, starting from the member's last or else from the task's template.
func (t Typed) Form(req *chat.Request, asked task.Task, call chat.Call) chat.Reply {
	last, _ := t.answers.Get(req.User.ID)
	if last.input != asked.Input {
		last.text = asked.Template
	}
	field := chat.Field{
		Name: "answer", Label: "Your answer", Placeholder: asked.Placeholder, Value: last.text, Multiline: true,
	}
	return chat.Reply{
		Form: &chat.Form{Title: english.Shorten(asked.Title, 45), Call: call, Fields: []chat.Field{field}},
	}
}

// judge judges the answer in a filled form, and remembers it.
func (t Typed) judge(req *chat.Request, e exercise) (task.Verdict, error) {
	t.Keep(req, e.Task)
	return e.Judge([]byte(req.Text("answer")))
}
