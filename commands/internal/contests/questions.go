package contests

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/inbox"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

const (
	repliesWithTask = 5
	quotedQuestion  = 150 // characters, above its reply
)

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
	if req.IntArg(1) == 0 && len(c.Tasks) > 1 && !req.Time.Before(c.Start) && len(c.Shown(req.Time)) > 0 {
		which := taskField(c, req.Time)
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
	err := h.Inbox.Ask(ctx, c, boards.Actor(req), number, req.Text("question"))
	text := "The hosts have your question" + aboutTask(number) +
		". Their reply will show with the task, and I will tell you of it when you next use this contest."
	return chat.Reply{Text: text}, err
}

// aboutTask is empty for 0, which stands for the whole contest.
func aboutTask(number int) string {
	if number == 0 {
		return ""
	}
	return fmt.Sprint(" about task ", number)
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

// tellReplies adds to a private reply the hosts' answers that its reader has not seen yet.
func (h *Handlers) tellReplies(ctx context.Context, req *chat.Request, terms history.Terms, reply *chat.Reply) {
	if !req.Private || reply.Form != nil || reply.ButtonsOnly {
		return
	}
	replies, err := h.Inbox.TakeReplies(ctx, terms, req.User.ID)
	if err != nil {
		h.Log.Warn("could not look for replies", "error", err) // what the member asked for is done all the same
	}
	for _, m := range replies {
		reply.Text += "\n\n**A host has replied to your question" + aboutTask(m.Task) + "**\n" + exchange(m)
	}
}

func (h *Handlers) hostQuestions() chat.Command {
	return chat.Command{
		Name: "questions", Description: "Reply to players' questions, and see solves that look too quick",
		Lane: chat.Play, Run: h.showInbox,
	}
}

func (h *Handlers) hostAnnounce() chat.Command {
	return chat.Command{
		Name: "announce", Description: "Post a notice, which also shows with every task",
		Options: []chat.Option{
			{Name: "text", Description: "What to say", Required: true, Max: contest.MaxMessage}, h.contestOption(),
		},
		Run: h.on(toAnnounce, func(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
			err := h.Inbox.Announce(ctx, c, boards.Actor(req), req.Text("text"))
			return chat.Reply{Text: fmt.Sprintf("Announced in <#%s>.", c.Channel)}, err
		}),
	}
}

// The buttons under a message carry its ID, where they stand, and whom a reply is for.
const (
	inInbox, inStaffPost = "inbox", "staff"
	toAsker, toAll       = "asker", "all"
)

func (h *Handlers) questionActions() []chat.Action {
	return []chat.Action{
		{Name: "host-questions", Lane: chat.Play, Run: ui.InPlace(h.showInbox)},
		{Name: "host-reply-form", Run: forHosts(h.replyForm)},
		{Name: "host-reply", Lane: chat.Play, Run: forHosts(h.respond)},
		{Name: "host-dismiss", Lane: chat.Play, Run: forHosts(h.dismiss)},
	}
}

// forHosts guards the buttons under a message. Only those who may use /host see the inbox, but anyone may have been let
// into the staff channel.
func forHosts(run chat.Handler) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		if req.Arg(1) != inInbox && !req.User.Manager {
			return chat.Reply{}, mistake.New("these buttons need Manage Server; other hosts use /host questions")
		}
		return run(ctx, req)
	}
}

func (h *Handlers) showInbox(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	return h.inbox(ctx, req, req.IntArg(0))
}

// waitingFor lists the messages that wait in the contests that a host can see.
func (h *Handlers) waitingFor(ctx context.Context, req *chat.Request) ([]store.WaitingMessage, error) {
	waiting, err := h.Inbox.List(ctx, req.GuildID)
	if err != nil {
		return nil, err
	}
	var channels []string
	for _, m := range waiting {
		channels = append(channels, m.Channel)
	}
	hidden, err := h.hidden(ctx, req, channels)
	isHidden := func(m store.WaitingMessage) bool { return slices.Contains(hidden, m.Channel) }
	return slices.DeleteFunc(waiting, isHidden), err
}

func (h *Handlers) inbox(ctx context.Context, req *chat.Request, index int) (chat.Reply, error) {
	waiting, err := h.waitingFor(ctx, req)
	if len(waiting) == 0 || err != nil {
		return chat.Reply{Text: "No questions are waiting."}, err
	}
	index = min(max(0, index), len(waiting)-1)
	m, c, err := h.Inbox.Waiting(ctx, req.GuildID, waiting[index].ID)
	if err != nil {
		return chat.Reply{}, err
	}
	reply, err := messageCard(c, m, inInbox)
	reply.Text = fmt.Sprintf("**%d of %s waiting.** %s", index+1, english.Number(len(waiting)), reply.Text)
	reply.Buttons = append(reply.Buttons, ui.PageButtons(index, 1, len(waiting), func(index int) chat.Call {
		return chat.Do("host-questions", strconv.Itoa(index)).Privately()
	}))
	return reply, err
}

// StaffPost shows a question or an alert in the staff channel.
func StaffPost(c contest.Contest, m store.Message) (chat.Reply, error) {
	return messageCard(c, m, inStaffPost)
}

// messageCard shows hosts a question or an alert, with its player's own instance.
func messageCard(c contest.Contest, m store.Message, place string) (chat.Reply, error) {
	button := func(label, action string, more ...string) chat.Button {
		args := append([]string{strconv.FormatInt(m.ID, 10), place}, more...)
		return chat.Button{Label: label, Call: chat.Do(action, args...).Privately()}
	}
	who, title := chat.Bold(m.Name), contestTitle(c.Terms)
	reply := chat.Reply{Buttons: [][]chat.Button{{button("Dismiss", "host-dismiss")}}}
	if m.Kind == store.Question {
		reply.Text = fmt.Sprintf("A question%s from %s in %s, %s:\n> %s",
			aboutTask(m.Task), who, title, chat.FromNow(m.At), chat.Escape(m.Question))
		reply.Buttons[0] = slices.Insert(reply.Buttons[0], 0,
			button("Reply to the asker", "host-reply-form", toAsker), button("Reply to all", "host-reply-form", toAll))
	} else {
		reply.Text = fmt.Sprintf("Too quick for a person? %s in %s solved %s.", who, title, quickSolves(c, m)) +
			ui.Footnotes("times count from first opening the task. This proves nothing, and the player is not told")
	}
	if m.Task == 0 {
		return reply, nil
	}
	shown, err := taskCardFor(c, m.Task, c.Player(m.User))
	if err != nil {
		return chat.Reply{}, err
	}
	reply.Card, reply.Files = shown.Card, shown.Files
	reply.Card.Footer = fmt.Sprintf("Contest %d · as this player sees it", c.Number)
	if place == inStaffPost && !c.Problems[m.Task-1].Generated() {
		// A post is stored until it is sent, and any member could have megabytes stored with each question.
		reply.Files, reply.Card.Picture = nil, ""
		reply.Card.Footer = fmt.Sprintf("Contest %d · /host questions shows any files too", c.Number)
	}
	return reply, nil
}

func quickSolves(c contest.Contest, m store.Message) string {
	var solves []string
	for _, quick := range c.QuickSolves(c.Player(m.User)) {
		solves = append(solves, fmt.Sprintf("task %d in %.1f s", quick.Task, quick.Took.Seconds()))
	}
	if solves == nil {
		return fmt.Sprintf("task %d, which no longer counts for them", m.Task)
	}
	return english.List(solves, "and")
}

func (h *Handlers) replyForm(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	m, _, err := h.Inbox.Waiting(ctx, req.GuildID, int64(req.IntArg(0)))
	form := &chat.Form{
		Title: "Reply to " + m.Name, Text: chat.Escape(m.Question),
		Call:   chat.Do("host-reply", req.Args...).Privately(),
		Fields: []chat.Field{messageField("reply", "Your reply")},
	}
	if req.Arg(2) == toAll {
		question := messageField("question", "The question, as all will read it")
		question.Value, question.Description = m.Question, "Cut whatever gives an answer away. The asker is not named."
		form.Title, form.Text, form.Fields = "Reply to all", "", slices.Insert(form.Fields, 0, question)
	}
	return chat.Reply{Form: form}, err
}

func (h *Handlers) respond(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	response := inbox.Response{Text: req.Text("reply"), ToAll: req.Arg(2) == toAll, Question: req.Text("question")}
	if err := h.Inbox.Respond(ctx, req.GuildID, int64(req.IntArg(0)), response); err != nil {
		return chat.Reply{}, err
	}
	if response.ToAll {
		return h.afterMessage(ctx, req, "Replied to all")
	}
	return h.afterMessage(ctx, req, "Replied to the asker")
}

func (h *Handlers) dismiss(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	if err := h.Inbox.Dismiss(ctx, req.GuildID, int64(req.IntArg(0))); err != nil {
		return chat.Reply{}, err
	}
	return h.afterMessage(ctx, req, "Dismissed")
}

// afterMessage shows the inbox's next message, or disables the buttons of the post in the staff channel.
func (h *Handlers) afterMessage(ctx context.Context, req *chat.Request, done string) (chat.Reply, error) {
	if req.Arg(1) == inStaffPost {
		button := chat.Button{Label: done, Call: chat.Do("host-dismiss", req.Args...), Disabled: true}
		return chat.Reply{Update: true, ButtonsOnly: true, Buttons: [][]chat.Button{{button}}}, nil
	}
	reply, err := h.inbox(ctx, req, 0)
	reply.Text, reply.Update = done+".\n"+reply.Text, true
	return reply, err
}

// PublicPost shows an announcement, or a reply to all, in the contest's channel.
func PublicPost(terms history.Terms, m store.Message) chat.Reply {
	text := "From the hosts of " + contestTitle(terms) + aboutTask(m.Task) + ":\n" + exchange(m)
	if m.Task == 0 {
		return notice(terms, text)
	}
	return taskNotice(terms, m.Task, text)
}
