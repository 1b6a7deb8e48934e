package bot

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/guard"
	"github.com/gridbot/gridbot/internal/mistake"
)

const (
	// deferAfter leaves most of Discord's three seconds for the acknowledgement to travel.
	deferAfter     = 800 * time.Millisecond
	progressEvery  = time.Second
	suggestionTime = 2 * time.Second
	workTime       = 10 * time.Minute
)

// answer sees one interaction through, from its arrival to its last reply.
func (b *bot) answer(data json.RawMessage) {
	arrived := time.Now()
	in := new(interaction)
	if err := json.Unmarshal(data, in); err != nil {
		b.Log.Warn("cannot decode all of an interaction", "error", err)
	}
	if in.Token == "" || !b.seen.Add(in.ID, struct{}{}, len(in.ID)) {
		return
	}
	ctx, cancel := context.WithTimeout(b.flight.sending, interactionLifetime)
	defer cancel()
	req := in.request(b.Now())
	req.RolesOf = server{b.api, req.GuildID}.rolesOf
	b.noticeAbsence(in, req)
	route, err := b.routes.find(in, req)
	x := &exchange{api: b.api, in: in, route: route, private: req.Private, fileLimit: req.MaxFileBytes}
	if in.Type == discordgo.InteractionApplicationCommandAutocomplete {
		b.suggest(ctx, x, req)
		return
	}

	var reply chat.Reply
	if err == nil {
		err = guard.Run(func() (err error) {
			reply, err = b.respond(ctx, x, req)
			return err
		})
	}
	if err != nil {
		reply = apology(err)
	}
	undelivered := guard.Run(func() error { return x.send(ctx, reply) })
	if undelivered != nil && x.alive() {
		_ = x.send(ctx, apology(undelivered)) // The first failure is the one to report.
	}
	x.leave()
	b.record(route.key, req, cmp.Or(undelivered, err), time.Since(arrived))
	if in.Data.Scope != "" {
		b.clearScope(ctx, in.ApplicationID, in.Data.Scope)
	}
}

// respond opens a form or runs the handler, unless the bot is too busy.
func (b *bot) respond(ctx context.Context, x *exchange, req *chat.Request) (chat.Reply, error) {
	if b.flight.stopping.Load() && x.route.Lane != chat.Quick {
		return chat.Reply{}, errStopping
	}
	if x.route.Ask != nil {
		if form := x.route.Ask(req); form != nil {
			return chat.Reply{Form: form}, nil
		}
	}
	files, uploadBytes := x.in.attachments(), 0
	for name, file := range files {
		if limit := cmp.Or(x.route.option(name).Max, chat.MaxUploadBytes); int64(file.Size) > limit {
			return chat.Reply{}, mistake.New("the file %s has %s, and the limit is %s",
				file.Filename, english.Count(file.Size, "byte"), english.Bytes(limit))
		}
		uploadBytes += file.Size
	}
	// Outside servers, each member has a server's share.
	ticket, err := b.lanes.choose(x.route, uploadBytes).Admit(cmp.Or(x.in.GuildID, req.User.ID), req.User.ID)
	if err != nil {
		return chat.Reply{}, err
	}
	x.ticket = ticket
	return b.attend(ctx, x, req, func(ctx context.Context, mustWait func()) (reply chat.Reply, err error) {
		if uploadBytes <= smallUploadBytes {
			if err = b.fetch(ctx, req, files); err == nil && x.route.Check != nil {
				err = x.route.Check(req)
			}
		}
		if err != nil {
			return reply, err
		}
		err = ticket.Work(ctx, mustWait, func() (err error) {
			defer func() { req.Files, req.Target.File = nil, nil }() // The reply may wait long for Discord.
			if err = b.fetch(ctx, req, files); err == nil {
				reply, err = x.route.Run(ctx, req)
			}
			return err
		})
		return reply, err
	})
}

// fetch moves files into the request.
func (b *bot) fetch(ctx context.Context, req *chat.Request, files map[string]*discordgo.MessageAttachment) error {
	for name, file := range files {
		data, err := b.api.download(ctx, file)
		if err != nil {
			return err
		}
		if upload := (chat.Upload{Name: file.Filename, Data: data}); name == targetFile {
			req.Target.File = &upload
		} else {
			req.Files[name] = upload
		}
		delete(files, name)
	}
	return nil
}

// attend runs work on another goroutine, and meanwhile keeps Discord and the member informed.
func (b *bot) attend(ctx context.Context, x *exchange, req *chat.Request,
	work func(ctx context.Context, mustWait func()) (chat.Reply, error),
) (chat.Reply, error) {
	working, cancel := context.WithTimeout(b.flight.work, workTime)
	defer cancel()
	slow, progress := make(chan struct{}, 1), make(mailbox, 1)
	defer time.AfterFunc(deferAfter, func() { nudge(slow) }).Stop()
	req.Progress = progress.put
	mustWait := func() {
		if x.route.Lane != chat.Quick { // That queue moves fast, and its replies may be forms.
			nudge(slow)
		}
	}

	var reply chat.Reply
	done := make(chan error, 1)
	go func() {
		done <- guard.Run(func() (err error) {
			reply, err = work(working, mustWait)
			return err
		})
	}()
	news, rested := progress, (<-chan time.Time)(nil)
	for {
		select {
		case err := <-done:
			if err != nil && working.Err() != nil {
				err = context.Cause(working)
			}
			return reply, err
		case <-slow:
			// Quick work goes on unacknowledged: a submission counts even if its reply is lost.
			if x.acknowledge(ctx) != nil && x.route.Lane != chat.Quick {
				cancel()
			}
		case interim := <-news:
			_ = x.send(ctx, interim) // A later reply makes up for it.
			news, rested = nil, time.After(progressEvery)
		case <-rested:
			news = progress
		case <-b.flight.waiting.Done():
			return chat.Reply{}, errStopping
		}
	}
}

// suggest answers an autocomplete, with nothing if need be, since it cannot be deferred.
func (b *bot) suggest(ctx context.Context, x *exchange, req *chat.Request) {
	thinking, cancel := context.WithTimeout(ctx, suggestionTime)
	defer cancel()
	_, given := x.in.command()
	var option chat.Option
	var choices []chat.Choice
	failure := guard.Run(func() error {
		for _, typed := range given {
			if declared := x.route.option(typed.Name); typed.Focused && declared.Suggest != nil {
				option, choices = declared, declared.Suggest(thinking, req, typed.text())
			}
		}
		return nil
	})
	if err := cmp.Or(failure, x.suggest(ctx, option, choices)); err != nil {
		b.Log.Warn("cannot suggest", "command", x.route.key, "error", err)
	}
}

// A mailbox keeps only the newest reply.
type mailbox chan chat.Reply

func (m mailbox) put(reply chat.Reply) {
	for {
		select {
		case m <- reply:
			return
		case <-m:
		}
	}
}
