package bot

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/bot/internal/discord"
	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
)

const (
	editAction = "edit-form"
	// reopenedMark is in the call of a form that the Edit button opened.
	reopenedMark = "edit"
	// Discord's limits on a form, and on a row of buttons.
	maxFields, maxFieldText, buttonsPerRow = 5, 4000, 5
)

var errInputGone = mistake.New("these buttons have expired, as I keep only what you sent last, and only for a while; " +
	"please send it again")

// inputs keeps in memory what each member sent last, so that nobody has to type it twice. After a mistake, Edit
// opens a form with it. After a question, each answer runs the same request again with one more option.
// Any of it may be an answer, so it is read with Peek, and is gone an hour after it was sent at the latest.
type inputs struct {
	all *cache.Group
	// These are by user. opened has the title and labels of the last form, which Discord does not send back.
	opened *cache.Cache[string, chat.Form]
	// A mistake does not displace a question that is still open.
	refused, asked *cache.Cache[string, input]
	texts          *cache.Cache[textKey, string]
}

type textKey struct{ user, key string }

// An input is a request that was refused, or that waits for the answer to a question.
type input struct {
	requestID string
	// sent is the interaction to run again with these values. It is nil if the form has an action of its own.
	sent   *discord.Interaction
	values map[string]string

	// form is what Edit opens.
	form chat.Form
	// origin can update the message from which the form was first opened, if the form's action does that.
	origin *discord.Exchange

	// asked is set after a question. The reply then replaces the question, or else is as private as the request was.
	asked, replaces, private bool
}

func newInputs() inputs {
	const memory = 8 << 20
	all := new(cache.Group)
	return inputs{
		all:     all,
		opened:  cache.NewIn[string, chat.Form](all, memory, time.Hour),
		refused: cache.NewIn[string, input](all, memory, time.Hour),
		asked:   cache.NewIn[string, input](all, memory, 15*time.Minute),
		texts:   cache.NewIn[textKey, string](all, memory, time.Hour),
	}
}

// routes answer the Edit button, and the buttons of a question that has expired.
func (f inputs) routes() []route {
	reopen := func(_ context.Context, req *chat.Request) (chat.Reply, error) {
		last, _ := f.refused.Peek(req.User.ID)
		if last.form.Fields == nil || last.requestID != req.Arg(0) {
			return chat.Reply{}, errInputGone
		}
		return chat.Reply{Form: &last.form}, nil
	}
	expired := func(context.Context, *chat.Request) (chat.Reply, error) { return chat.Reply{}, errInputGone }
	return []route{
		{Command: chat.Command{Run: reopen}, key: editAction, family: editAction, public: true},
		{Command: chat.Command{Run: expired}, key: chat.AgainAction, family: chat.AgainAction},
	}
}

// resume returns an interaction's request, and the input that it continues, if any. The answer to a question,
// or a form that stands for a command, turns the interaction into the earlier one.
func (f inputs) resume(in *discord.Interaction, now time.Time) (*chat.Request, input) {
	req, call := in.Request(now), chat.ParseCall(in.Data.CustomID)
	if call.Action == chat.AgainAction {
		last, _ := f.asked.Peek(req.User.ID)
		if len(call.Args) != 3 || last.sent == nil || call.Args[0] != last.requestID {
			return req, input{}
		}
		in.Data = last.sent.Data
		req = in.Request(now)
		req.Values = maps.Clone(last.values)
		req.Values[call.Args[1]] = call.Args[2]
		if last.replaces {
			req.ID, last.private = last.requestID, req.Private // With one ID, a double press records one event.
		}
		return req, last
	}
	last, _ := f.refused.Peek(req.User.ID)
	switch {
	case call.Mark != reopenedMark || !sameAction(call, last.form.Call):
		return req, input{}
	case last.sent == nil:
		return req, last
	}
	edited, form := req.Values, in.Data
	in.Data, in.Message = last.sent.Data, nil
	in.Data.Components = slices.Concat(form.Components, in.Data.Components) // They name the files that were added.
	files := map[string]*discordgo.MessageAttachment{}
	maps.Copy(files, in.Data.Resolved.Attachments)
	maps.Copy(files, form.Resolved.Attachments)
	in.Data.Resolved.Attachments = files
	req = in.Request(now)
	req.Values = maps.Clone(last.values)
	for _, field := range last.form.Fields {
		switch value := strings.TrimSpace(edited[field.Name]); {
		case value != "":
			delete(files, req.Values[field.Name]) // A file's value is its ID.
			req.Values[field.Name] = value
		case field.Kind != chat.FileField:
			delete(req.Values, field.Name)
		}
	}
	return req, last
}

func sameAction(a, b chat.Call) bool { return a.Action == b.Action && slices.Equal(a.Args, b.Args) }

// check refuses an edited request that could not have been made in the first place, or has lost its input.
func (earlier input) check(p *pending) error {
	reopened := chat.ParseCall(p.in.Data.CustomID).Mark == reopenedMark
	if reopened && earlier.requestID == "" && (p.route.updates || p.route.key == editAction) {
		return errInputGone
	}
	for _, field := range earlier.form.Fields {
		option := p.route.option(field.Name)
		switch length := int64(utf8.RuneCountInString(p.req.Text(field.Name))); {
		case option.Required && length == 0:
			return mistake.New("%s cannot be empty", option.Name)
		case option.Type == chat.TextOption && option.Max > 0 && length > option.Max:
			return mistake.New("%s may have up to %d characters", option.Name, option.Max)
		}
	}
	return nil
}

// complete returns the reply to send, and keeps the input if the reply's buttons need it. An ambiguous input gets
// a button for each reading, and any other failure gets Edit.
func (f inputs) complete(ctx context.Context, p *pending, earlier input, reply chat.Reply, err error) chat.Reply {
	user := p.req.User.ID
	switch readings := mistake.Readings(err); {
	case readings != nil:
		var buttons []chat.Button
		for _, reading := range readings {
			call := p.req.Again(reading.Option, reading.Value)
			buttons = append(buttons, chat.Button{Label: reading.Label, Call: call})
		}
		reply = errorReply(err)
		reply.Buttons = slices.Collect(slices.Chunk(buttons, buttonsPerRow))
		f.keepForAnswer(p, false)
	case err != nil:
		reply = errorReply(err)
		if kept := f.editable(ctx, p, earlier, err); kept.form.Fields != nil {
			f.refused.PutFor(user, user, kept, 2*bytesOf(kept.form))
			reply.Buttons = [][]chat.Button{{{Label: "Edit", Call: chat.Do(editAction, p.req.ID), Primary: true}}}
		}
	case reply.Form != nil:
		f.keepLabels(user, *reply.Form)
	case slices.ContainsFunc(slices.Concat(reply.Buttons...), runsAgain):
		f.keepForAnswer(p, true)
	case earlier.replaces:
		f.asked.Forget(user)
		reply.Update = p.req.Private || !reply.Private
	case reply.Update && earlier.origin != nil: // The update is not for the message with the Edit button.
		if earlier.origin.Send(ctx, reply) != nil {
			return chat.Reply{Update: true, Text: "That counted, but I could not update the earlier message."}
		}
		return chat.Reply{Update: true, Text: "Done. The earlier message shows it."}
	}
	return reply
}

func runsAgain(button chat.Button) bool { return button.Call.Action == chat.AgainAction }

// keepForAnswer keeps a request until the member answers its question. Its files stay with Discord.
func (f inputs) keepForAnswer(p *pending, replaces bool) {
	size := 1<<10 + len(p.req.Target.Text)
	for _, value := range p.req.Values {
		size += 2 * len(value)
	}
	f.asked.PutFor(p.req.User.ID, p.req.User.ID, input{
		requestID: p.req.ID, sent: p.in, values: p.req.Values, asked: true, replaces: replaces, private: p.req.Private,
	}, size)
}

// editable returns the input of a request that failed. Its form has no fields if there is nothing to edit.
func (f inputs) editable(ctx context.Context, p *pending, earlier input, err error) input {
	kept := input{requestID: p.req.ID, origin: earlier.origin}
	switch {
	case p.route.Run == nil || errors.Is(err, errInputGone):
	case earlier.asked: // The question stays open, for another answer.
	case p.in.Data.CustomID == "" && mistake.Is(err):
		kept.form, kept.sent, kept.values = optionsForm(p.route, p.req), p.in, p.req.Values
	case p.in.Data.CustomID != "" && p.in.Type == discordgo.InteractionModalSubmit:
		kept.form = f.withLabels(p.req.User.ID, p.in.Form())
		kept.form.Call.Private = p.req.Private
		// Once an update is promised, this interaction can change the form's message for as long as its token lasts.
		if kept.origin == nil && p.route.updates && p.in.Message != nil && p.exchange.Acknowledge(ctx) == nil {
			kept.origin = p.exchange
		}
	}
	kept.form.Call.Mark = reopenedMark
	return kept
}

// optionsForm has a field for each option that was typed or attached and, if there is room, for each that is a tick.
func optionsForm(command route, req *chat.Request) chat.Form {
	var fields, ticks []chat.Field
	for _, option := range command.Options {
		field := chat.Field{
			Name: option.Name, Label: english.Capital(option.Name), Description: option.Description,
			Value: req.Text(option.Name), Optional: !option.Required,
		}
		switch {
		case field.Value == "" && !option.Required, utf8.RuneCountInString(field.Value) > maxFieldText:
		case option.Type == chat.TextOption && option.Choices == nil:
			field.Multiline = option.Max == 0 && option.Suggest == nil
			fields = append(fields, field)
		case option.Type == chat.FileOption:
			field.Kind, field.Max, field.Optional = chat.FileField, option.Max, true
			field.Description = "Leave this empty to send the same file again"
			fields = append(fields, field)
		case option.Type == chat.BoolOption:
			field.Kind = chat.CheckField
			ticks = append(ticks, field)
		}
	}
	if fields != nil {
		fields = append(fields, ticks...)
	}
	fields = fields[:min(len(fields), maxFields)]
	return chat.Form{Title: command.key, Call: chat.Do(editAction, req.ID), Fields: fields}
}

// keepLabels keeps a form for [inputs.withLabels], without what it was filled with.
func (f inputs) keepLabels(userID string, form chat.Form) {
	form.Fields = slices.Clone(form.Fields)
	for i := range form.Fields {
		form.Fields[i].Value = ""
	}
	f.opened.PutFor(userID, userID, form, bytesOf(form))
}

// withLabels restores a sent form's texts. One opened too long ago, or before a restart, keeps its plain labels.
func (f inputs) withLabels(userID string, sent chat.Form) chat.Form {
	opened, _ := f.opened.Peek(userID)
	sameName := func(a, b chat.Field) bool { return a.Name == b.Name }
	if sameAction(opened.Call, sent.Call) && slices.EqualFunc(opened.Fields, sent.Fields, sameName) {
		sent.Title, sent.Text = opened.Title, opened.Text
		for i, field := range opened.Fields {
			field.Value = sent.Fields[i].Value
			sent.Fields[i] = field
		}
	}
	return sent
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

// A memory is one member's [chat.Memory].
type memory struct {
	inputs
	user string
}

func (m memory) Keep(key, text string) {
	if text != "" && len(text) <= maxFieldText {
		m.texts.PutFor(m.user, textKey{m.user, key}, text, len(key)+len(text))
	}
}

func (m memory) Recall(key string) string {
	text, _ := m.texts.Peek(textKey{m.user, key})
	return text
}

func (m memory) Forget() { m.all.Forget(m.user) }
