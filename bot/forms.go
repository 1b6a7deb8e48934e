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
	// Discord's limits on a form.
	maxFields, maxFieldText = 5, 4000
)

var errDraftGone = mistake.New("I keep only what you typed last, and only for a while; please open this one again")

// forms is the Edit button. After a mistake in a form or in a command's options, it opens a form with what was typed.
type forms struct {
	// opened has the title and labels of each user's last form, which Discord does not send back.
	opened *cache.Cache[string, chat.Form]
	drafts *cache.Cache[string, draft] // by user
}

// A draft is what a member typed with a mistake in it.
type draft struct {
	form      chat.Form
	requestID string
	// command is the slash command that the form stands for, if any, and values are all its options.
	command *discord.Interaction
	values  map[string]string
	// origin can update the message from which the form was first opened, if the form's action does that.
	origin *discord.Exchange
}

func newForms() forms {
	const memory, lifetime = 4 << 20, 15 * time.Minute
	return forms{cache.New[string, chat.Form](memory, lifetime), cache.New[string, draft](memory, lifetime)}
}

func (f forms) route() route {
	return route{Command: chat.Command{Run: f.reopen}, key: editAction, family: editAction, public: true}
}

func (f forms) forget(userID string) {
	f.opened.Put(userID, chat.Form{}, 0)
	f.drafts.Put(userID, draft{}, 0)
}

func (f forms) reopen(_ context.Context, req *chat.Request) (chat.Reply, error) {
	d, ok := f.drafts.Get(req.User.ID)
	if !ok || d.requestID != req.Arg(0) {
		return chat.Reply{}, errDraftGone
	}
	return chat.Reply{Form: &d.form}, nil
}

// resume returns an interaction's request and, for a form that Edit opened, its draft.
// A form that stands for a command becomes that command again, with the edited options.
func (f forms) resume(in *discord.Interaction, now time.Time) (*chat.Request, draft) {
	req, call := in.Request(now), chat.ParseCall(in.Data.CustomID)
	if call.Mark != reopenedMark {
		return req, draft{}
	}
	d, _ := f.drafts.Get(req.User.ID)
	switch {
	case !sameAction(call, d.form.Call):
		return req, draft{}
	case d.command == nil:
		return req, d
	}
	edited, sent := req.Values, in.Data
	in.Data, in.Message = d.command.Data, nil
	in.Data.Components = slices.Concat(sent.Components, in.Data.Components) // They name the files that were added.
	files := map[string]*discordgo.MessageAttachment{}
	maps.Copy(files, in.Data.Resolved.Attachments)
	maps.Copy(files, sent.Resolved.Attachments)
	in.Data.Resolved.Attachments = files
	req = in.Request(now)
	req.Values = maps.Clone(d.values)
	for _, field := range d.form.Fields {
		switch value := strings.TrimSpace(edited[field.Name]); {
		case value != "":
			delete(files, req.Values[field.Name]) // A file's value is its ID.
			req.Values[field.Name] = value
		case field.Kind != chat.FileField:
			delete(req.Values, field.Name)
		}
	}
	return req, d
}

func sameAction(a, b chat.Call) bool { return a.Action == b.Action && slices.Equal(a.Args, b.Args) }

// check refuses an edited request that could not have been made in the first place, or has lost its draft.
func (d draft) check(p *pending) error {
	reopened := chat.ParseCall(p.in.Data.CustomID).Mark == reopenedMark
	if reopened && d.requestID == "" && (p.route.updates || p.route.key == editAction) {
		return errDraftGone
	}
	for _, field := range d.form.Fields {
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

// complete returns the reply to send. It adds Edit to a failure, and moves an edited form's update
// from the message with the Edit button to the one where it belongs.
func (f forms) complete(ctx context.Context, p *pending, d draft, reply chat.Reply, err error) chat.Reply {
	switch {
	case err != nil:
		reply = errorReply(err)
		if d = f.draft(ctx, p, d, err); d.form.Fields != nil {
			f.drafts.Put(p.req.User.ID, d, 2*bytesOf(d.form))
			reply.Buttons = [][]chat.Button{{{Label: "Edit", Call: chat.Do(editAction, d.requestID), Primary: true}}}
		}
	case reply.Form != nil:
		f.opened.Put(p.req.User.ID, *reply.Form, bytesOf(*reply.Form))
	case reply.Update && d.origin != nil:
		if d.origin.Send(ctx, reply) != nil {
			return chat.Reply{Update: true, Text: "That counted, but I could not update the earlier message."}
		}
		return chat.Reply{Update: true, Text: "Done. The earlier message shows it."}
	}
	return reply
}

// draft returns what the member typed, in a form that has no fields if there is nothing to edit.
func (f forms) draft(ctx context.Context, p *pending, earlier draft, err error) draft {
	d := draft{requestID: p.req.ID, origin: earlier.origin}
	switch {
	case p.route.Run == nil || errors.Is(err, errDraftGone):
	case p.in.Data.CustomID == "" && mistake.Is(err):
		d.form, d.command, d.values = optionsForm(p.route, p.req), p.in, p.req.Values
	case p.in.Data.CustomID != "" && p.in.Type == discordgo.InteractionModalSubmit:
		d.form = f.withLabels(p.req.User.ID, p.in.Form())
		d.form.Call.Private = p.req.Private
		// Once an update is promised, this interaction can change the form's message for as long as its token lasts.
		if d.origin == nil && p.route.updates && p.in.Message != nil && p.exchange.Acknowledge(ctx) == nil {
			d.origin = p.exchange
		}
	}
	d.form.Call.Mark = reopenedMark
	return d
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

// withLabels restores a sent form's texts. One opened too long ago, or before a restart, keeps its plain labels.
func (f forms) withLabels(userID string, sent chat.Form) chat.Form {
	opened, _ := f.opened.Get(userID)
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
