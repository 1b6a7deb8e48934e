package contests

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/inbox"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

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
			err := h.Inbox.Announce(ctx, c, actor(req), req.Text("text"))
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
		{Name: "host-reply-form", Run: h.onMessage(replyForm)},
		{Name: "host-reply", Lane: chat.Play, Run: h.onMessage(h.respond)},
		{Name: "host-dismiss", Lane: chat.Play, Run: h.onMessage(h.dismiss)},
	}
}

func (h *Handlers) onMessage(run func(context.Context, *chat.Request, store.Message) (chat.Reply, error)) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		// Only those who may use /host see the inbox, but anyone may have been let into the staff channel.
		if req.Arg(1) != inInbox && !req.User.Manager {
			return chat.Reply{}, mistake.New("these buttons need Manage Server; other hosts use /host questions")
		}
		m, err := h.Inbox.Waiting(ctx, req.GuildID, int64(req.IntArg(0)))
		if err != nil {
			return chat.Reply{}, err
		}
		return run(ctx, req, m)
	}
}

func (h *Handlers) contestOf(ctx context.Context, m store.Message) (contest.Contest, error) {
	listing, err := h.Catalog.Listing(ctx, m.Server, m.Contest)
	if err != nil {
		return contest.Contest{}, err
	}
	return h.Referee.Load(ctx, listing.Terms)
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
		return chat.Reply{Text: "No question waits."}, err
	}
	index = min(max(0, index), len(waiting)-1)
	m, err := h.Inbox.Waiting(ctx, req.GuildID, waiting[index].ID)
	if err != nil {
		return chat.Reply{}, err
	}
	c, err := h.contestOf(ctx, m)
	if err != nil {
		return chat.Reply{}, err
	}
	reply, err := messageCard(c, m, inInbox)
	reply.Text = fmt.Sprintf("**%d of %s waiting.** %s", index+1, english.Number(len(waiting)), reply.Text)
	if len(waiting) > 1 {
		reply.Buttons = append(reply.Buttons, ui.PageButtons(index, 1, len(waiting), func(index int) chat.Call {
			return chat.Do("host-questions", strconv.Itoa(index)).Privately()
		}))
	}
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
	who := fmt.Sprintf("**%s** in %s", chat.Escape(m.Name), contestTitle(c.Terms))
	reply := chat.Reply{Buttons: [][]chat.Button{{button("Dismiss", "host-dismiss")}}}
	if m.Kind == store.Question {
		reply.Text = fmt.Sprintf("A question%s from %s, %s:\n> %s",
			about(m.Task), who, chat.FromNow(m.At), chat.Escape(m.Question))
		reply.Buttons[0] = slices.Insert(reply.Buttons[0], 0,
			button("Reply to the asker", "host-reply-form", toAsker), button("Reply to all", "host-reply-form", toAll))
	} else {
		reply.Text = "Too quick for a person? " + who + " solved " + quickSolves(c, m) + "." +
			ui.Footnotes("times count from first opening the task. This proves nothing, and the player is not told")
	}
	if m.Task == 0 {
		return reply, nil
	}
	instance, err := c.Task(m.Task, c.Player(m.User))
	if err != nil {
		return chat.Reply{}, err
	}
	shown := taskCard(c, m.Task, instance)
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

func replyForm(_ context.Context, req *chat.Request, m store.Message) (chat.Reply, error) {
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
	return chat.Reply{Form: form}, nil
}

func (h *Handlers) respond(ctx context.Context, req *chat.Request, m store.Message) (chat.Reply, error) {
	c, err := h.contestOf(ctx, m)
	if err != nil {
		return chat.Reply{}, err
	}
	response := inbox.Response{Text: req.Text("reply"), ToAll: req.Arg(2) == toAll, Question: req.Text("question")}
	if err := h.Inbox.Respond(ctx, c, m.ID, response); err != nil {
		return chat.Reply{}, err
	}
	if response.ToAll {
		return h.settled(ctx, req, "Replied to all")
	}
	return h.settled(ctx, req, "Replied to the asker")
}

func (h *Handlers) dismiss(ctx context.Context, req *chat.Request, m store.Message) (chat.Reply, error) {
	if err := h.Inbox.Dismiss(ctx, req.GuildID, m.ID); err != nil {
		return chat.Reply{}, err
	}
	return h.settled(ctx, req, "Dismissed")
}

// settled turns the inbox to the next message, or shows the staff that theirs no longer waits.
func (h *Handlers) settled(ctx context.Context, req *chat.Request, outcome string) (chat.Reply, error) {
	if req.Arg(1) == inStaffPost {
		done := chat.Button{Label: outcome, Call: chat.Do("host-dismiss", req.Args...), Disabled: true}
		return chat.Reply{Update: true, ButtonsOnly: true, Buttons: [][]chat.Button{{done}}}, nil
	}
	reply, err := h.inbox(ctx, req, 0)
	reply.Text, reply.Update = outcome+".\n"+reply.Text, true
	return reply, err
}

// PublicPost words an announcement or a reply to all.
func PublicPost(c contest.Contest, m store.Message) chat.Reply {
	text := fmt.Sprintf("From the hosts of %s%s:\n%s", contestTitle(c.Terms), about(m.Task), exchange(m))
	if m.Task == 0 {
		return notice(c, text)
	}
	return taskNotice(c, m.Task, text)
}

// tellingWaiting is how hosts without a staff channel learn that something waits for them.
func (h *Handlers) tellingWaiting(run chat.Handler) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		reply, err := run(ctx, req)
		if err != nil {
			return chat.Reply{}, err
		}
		waiting, _ := h.waitingFor(ctx, req) // what the host asked for is done all the same
		if len(waiting) > 0 {
			reply.Text += ui.Footnotes("questions and too quick solves that wait in /host questions: " +
				english.Number(len(waiting)))
		}
		return reply, nil
	}
}
