package bot

import (
	"context"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/mistake"
)

const (
	editAction = "edit-form"
	// reopenedMark is in the call of a form that the Edit button opened.
	reopenedMark = "edit"
)

// forms remembers each member's last form, so that an Edit button can reopen it after a mistake.
// Discord sends back a form's values, but not its title and labels.
type forms struct {
	opened *cache.Cache[string, chat.Form]  // by user
	filled *cache.Cache[string, filledForm] // by user
}

type filledForm struct {
	chat.Form
	requestID string
}

func newForms() forms {
	const memory, lifetime = 4 << 20, 15 * time.Minute
	return forms{cache.New[string, chat.Form](memory, lifetime), cache.New[string, filledForm](memory, lifetime)}
}

func (f forms) route() route {
	return route{Command: chat.Command{Run: f.reopen}, key: editAction, family: editAction, public: true}
}

func (f forms) remember(userID string, form chat.Form) { f.opened.Put(userID, form, bytesOf(form)) }

func (f forms) forget(userID string) {
	f.opened.Put(userID, chat.Form{}, 0)
	f.filled.Put(userID, filledForm{}, 0)
}

// editButton keeps a form as it was sent. One opened too long ago, or before a restart, keeps its plain labels.
func (f forms) editButton(req *chat.Request, sent chat.Form) chat.Button {
	opened, _ := f.opened.Get(req.User.ID)
	sameName := func(a, b chat.Field) bool { return a.Name == b.Name }
	if opened.Call.Action == sent.Call.Action && slices.Equal(opened.Call.Args, sent.Call.Args) &&
		slices.EqualFunc(opened.Fields, sent.Fields, sameName) {
		sent.Title, sent.Text = opened.Title, opened.Text
		for i, field := range opened.Fields {
			field.Value = sent.Fields[i].Value
			sent.Fields[i] = field
		}
	}
	sent.Call.Private, sent.Call.Mark = req.Private, reopenedMark
	f.filled.Put(req.User.ID, filledForm{sent, req.ID}, bytesOf(sent))
	return chat.Button{Label: "Edit", Call: chat.Do(editAction, req.ID), Primary: true}
}

func (f forms) reopen(_ context.Context, req *chat.Request) (chat.Reply, error) {
	filled, ok := f.filled.Get(req.User.ID)
	if !ok || filled.requestID != req.Arg(0) {
		return chat.Reply{}, mistake.New("I keep only your last form, and only for a while; please open this one again")
	}
	return chat.Reply{Form: &filled.Form}, nil
}

// bytesOf is about how much memory a form holds.
func bytesOf(form chat.Form) int {
	const labels = 300
	size := labels + len(form.Text)
	for _, field := range form.Fields {
		size += labels + len(field.Value)
	}
	return size
}
