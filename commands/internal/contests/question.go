package contests

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/store"
)

const (
	repliesWithTask = 5
	quotedQuestion  = 150 // characters, above its reply
)

func (h *Handlers) contestAsk() chat.Command {
	return chat.Command{
		Name: "ask", Description: "Ask the hosts a question",
		Options: []chat.Option{
			{Name: "question", Description: "What you want to know", Required: true, Max: contest.MaxMessage},
			taskOption("Which task it is about (default: the whole contest)"), h.contestOption(),
		},
		Private: true, Lane: chat.Play, Run: h.on(toAsk, h.ask),
	}
}

// askButton opens the form for a question about a task, which it asks for if its number is 0.
func askButton(terms history.Terms, number int) chat.Button {
	return chat.Button{Label: "Ask", Call: contestCall("contest-ask-form", terms, number)}
}

func messageField(name, label string) chat.Field {
	return chat.Field{
		Name: name, Label: label, Multiline: true, Placeholder: fmt.Sprintf("Up to %d characters", contest.MaxMessage),
	}
}

func questionForm(_ context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	form := &chat.Form{
		Title: "Ask the hosts", Call: contestCall("contest-ask", c.Terms, req.IntArg(1)),
		Fields: []chat.Field{messageField("question", "Your question")},
	}
	if req.IntArg(1) == 0 && len(c.Tasks) > 1 && !req.Time.Before(c.Start) {
		which := taskField(c)
		which.Optional = true
		form.Fields = append(form.Fields, which)
	}
	return chat.Reply{Form: form}, nil
}

func (h *Handlers) ask(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	number := numberIn(req, "task")
	if number == 0 && len(c.Tasks) == 1 && c.MaySee(req.Time, 1) == nil {
		number = 1
	}
	err := h.Inbox.Ask(ctx, c, actor(req), number, req.Text("question"))
	return chat.Reply{Text: "The hosts have your question" + about(number) +
		". Their reply will show with the task, and I will tell you of it when you next use this contest."}, err
}

func about(number int) string {
	if number == 0 {
		return ""
	}
	return fmt.Sprintf(" about task %d", number)
}

// exchange quotes a question above its reply. An announcement has none.
func exchange(m store.Message) string {
	if m.Question == "" {
		return chat.Escape(m.Reply)
	}
	return "> " + chat.Escape(english.Shorten(m.Question, quotedQuestion)) + "\n" + chat.Escape(m.Reply)
}

// addReplies ends a task's card with as many of the hosts' latest replies as fit.
func (h *Handlers) addReplies(
	ctx context.Context, req *chat.Request, c contest.Contest, number int, card *chat.Card,
) error {
	const heading = "\n\n**From the hosts**\n"
	replies, err := h.Inbox.Replies(ctx, c.Terms, req.User.ID, number, repliesWithTask)
	var shown []string
	room := chat.MaxCardText - len(card.Text) - len(heading)
	for _, m := range replies {
		room -= len(exchange(m)) + len("\n\n")
		if room >= 0 || shown == nil {
			shown = slices.Insert(shown, 0, exchange(m))
		}
	}
	if shown != nil {
		card.Text += heading + strings.Join(shown, "\n\n")
	}
	return err
}

// tellReplies adds to a private reply what the hosts have answered its reader since they were last told.
func (h *Handlers) tellReplies(ctx context.Context, req *chat.Request, terms history.Terms, reply *chat.Reply) {
	if !req.Private || reply.Form != nil || reply.ButtonsOnly {
		return
	}
	replies, err := h.Inbox.TakeReplies(ctx, terms, req.User.ID)
	if err != nil {
		h.Log.Warn("could not look for replies", "error", err) // what the member asked for is done all the same
	}
	for _, m := range replies {
		reply.Text += "\n\n**A host has replied to your question" + about(m.Task) + "**\n" + exchange(m)
	}
}
