package bot

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/gridbot/gridbot/bot/internal/discord"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/queue"
	"github.com/gridbot/gridbot/internal/store"
)

const (
	// deferAfter leaves most of Discord's three seconds for the acknowledgement to travel.
	deferAfter    = 800 * time.Millisecond
	progressEvery = time.Second
	workTime      = 10 * time.Minute
)

// A pending is an interaction that is still to get its last reply. One goroutine runs the handler, and another
// uses the exchange, so acknowledging never waits for a handler.
type pending struct {
	*bot
	in       *discord.Interaction
	req      *chat.Request
	route    route
	exchange *discord.Exchange

	// files holds the attachments that are still to be downloaded.
	files       []discord.Attachment
	uploadBytes int
	ticket      *queue.Ticket
	// deferral fires when it is time to acknowledge without a reply.
	deferral *time.Timer
	// update is what the reply does to the pressed message, after the previous one if that is set.
	update, previous *update
}

// respond opens a form or runs the handler, unless the bot is too busy.
func (p *pending) respond(ctx context.Context) (chat.Reply, error) {
	if p.shutdown.begun.Load() && p.route.Lane != chat.Quick {
		return chat.Reply{}, errStopping
	}
	p.files = p.in.Attachments()
	if p.route.Ask != nil {
		for _, file := range p.files {
			if file.Name != "" {
				p.req.Files[file.Name] = chat.Upload{Name: file.Filename} // so that Ask knows of it
			}
		}
		form := p.route.Ask(store.OnBehalfOf(ctx, p.server()), p.req)
		if form != nil {
			return chat.Reply{Form: form}, nil
		}
	}
	if err := p.admit(); err != nil {
		return chat.Reply{}, err
	}
	reply, err := p.await(ctx)
	if err != nil || !reply.Update {
		return reply, err
	}
	return p.awaitPrevious(ctx, reply)
}

// admit checks the sizes of the files, and takes a place in a queue.
func (p *pending) admit() (err error) {
	for _, file := range p.files {
		limit := cmp.Or(p.route.option(file.Name).Max, file.Limit, chat.MaxUploadBytes)
		if int64(file.Size) > limit {
			return mistake.New("the file %s has %s, and the limit is %s",
				file.Filename, english.Count(file.Size, "byte"), english.Bytes(limit))
		}
		p.uploadBytes += file.Size
	}
	p.ticket, err = p.lanes.admit(p.route, p.uploadBytes, p.server(), p.req.User.ID)
	return err
}

// server returns whose turn the request takes. Outside a server, each member counts as one.
func (p *pending) server() string { return cmp.Or(p.in.GuildID, p.req.User.ID) }

// await starts the work, and meanwhile defers the reply if it is slow and shows its progress.
func (p *pending) await(ctx context.Context) (chat.Reply, error) {
	working, cancel := context.WithTimeout(store.OnBehalfOf(p.shutdown.work, p.server()), workTime)
	defer cancel()
	working, stop := context.WithCancelCause(working)
	defer stop(nil)
	if p.route.Lane == chat.Search {
		p.searches.Put(p.req.ID, stop, len(p.req.ID))
	}
	p.deferral = time.NewTimer(deferAfter)
	progress := make(latestReply, 1)
	p.req.Progress = progress.put

	var reply chat.Reply
	done := make(chan error, 1)
	go func() {
		var err error
		reply, err = guarded(working, p.work)
		done <- err
	}()

	updates := progress // It is nil for a while after each one.
	var resumeUpdates <-chan time.Time
	for {
		select {
		case err := <-done:
			if err != nil && working.Err() != nil {
				err = context.Cause(working)
			}
			if errors.Is(err, errStopped) {
				return chat.Reply{Text: "Stopped."}, nil
			}
			return reply, err
		case <-p.deferral.C:
			err := p.exchange.Acknowledge(ctx)
			// Quick work goes on unacknowledged: a submission counts even if its reply is lost.
			if err != nil && p.route.Lane != chat.Quick {
				cancel()
			}
		case update := <-updates:
			_ = p.exchange.Send(ctx, p.withStop(update)) // A later reply makes up for it.
			updates, resumeUpdates = nil, time.After(progressEvery)
		case <-resumeUpdates:
			updates = progress
		case <-p.shutdown.waiting.Done():
			return chat.Reply{}, errStopping
		}
	}
}

// work checks the request, waits for its turn and runs its handler.
func (p *pending) work(ctx context.Context) (reply chat.Reply, err error) {
	if err := p.check(ctx); err != nil {
		return reply, err
	}
	err = p.ticket.Work(ctx, p.mustWait, func() error {
		reply, err = p.handle(ctx)
		return err
	})
	return reply, err
}

// check refuses a bad request before it waits, unless that would take a large download.
func (p *pending) check(ctx context.Context) error {
	if p.uploadBytes > smallUploadBytes {
		return nil
	}
	err := p.download(ctx)
	if err != nil || p.route.Check == nil {
		return err
	}
	return p.route.Check(p.req)
}

// mustWait tells the member at once, except in the quick lane: it moves fast, and may reply with a form.
func (p *pending) mustWait() {
	if p.route.Lane == chat.Search && !p.route.updates {
		p.req.Progress(chat.Reply{Text: "Waiting for an earlier search to end…"})
	} else if p.route.Lane != chat.Quick {
		p.deferral.Reset(0)
	}
}

func (p *pending) handle(ctx context.Context) (chat.Reply, error) {
	defer func() { p.req.Files, p.req.Target.Files = nil, nil }() // The reply may wait long for Discord.
	if err := p.download(ctx); err != nil {
		return chat.Reply{}, err
	}
	if p.route.Lane != chat.Quick {
		p.client.YieldToFirstResponses(ctx)
	}
	reply, err := p.route.Run(ctx, p.req)
	if err != nil {
		return reply, err
	}
	return p.placePicture(reply), nil
}

// download moves the files into the request.
func (p *pending) download(ctx context.Context) error {
	for _, file := range p.files {
		data, err := p.client.Download(ctx, file.MessageAttachment)
		if err != nil {
			return err
		}
		upload := chat.Upload{Name: file.Filename, Data: data}
		if file.Name == "" {
			p.req.Target.Files = append(p.req.Target.Files, upload)
		} else {
			p.req.Files[file.Name] = upload
		}
	}
	p.files = nil
	return nil
}

// A latestReply keeps only the newest reply that was put in it.
type latestReply chan chat.Reply

func (l latestReply) put(reply chat.Reply) {
	for {
		select {
		case l <- reply:
			return
		case <-l:
		}
	}
}

const stopAction = "stop-search"

var errStopped = errors.New("stopped by the member")

// stopRoute answers the Stop button.
func (b *bot) stopRoute() route {
	run := func(_ context.Context, req *chat.Request) (chat.Reply, error) {
		stop, ok := b.searches.Get(req.Arg(0))
		if !ok {
			return chat.Reply{}, mistake.New("this search has already ended")
		}
		stop(errStopped)
		return chat.Reply{Silent: true}, nil // The search's own last reply changes the message.
	}
	return route{Command: chat.Command{Run: run}, key: stopAction, updates: true}
}

// withStop gives a search's progress a Stop button, which cancels the handler's context.
// A handler that then returns a reply, such as its best result so far, has that shown.
func (p *pending) withStop(progress chat.Reply) chat.Reply {
	if p.route.Lane == chat.Search {
		call := chat.Do(stopAction, p.req.ID).OnlyFor(p.req.User.ID)
		progress.Buttons = [][]chat.Button{{{Label: "Stop", Danger: true, Call: call}}}
	}
	return progress
}
