package bot

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/bot/internal/discord"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/guard"
	"github.com/gridbot/gridbot/internal/store"
)

const (
	suggestionTime = 2 * time.Second
	amendTime      = 5 * time.Second
)

// receive decodes an interaction, and answers it on a new goroutine. Decoding grows the stack, and
// thousands of goroutines that wait in a queue should not each keep a large one.
func (b *bot) receive(data json.RawMessage) {
	arrived := time.Now()
	in := new(discord.Interaction)
	if err := json.Unmarshal(data, in); err != nil {
		b.Log.Warn("cannot decode all of an interaction", "error", err)
	}
	if _, twice := b.seen.Swap(in.ID, struct{}{}, len(in.ID)); !twice && in.Token != "" {
		b.shutdown.track(func() { b.answer(in, arrived) })
	}
}

// answer handles one interaction, up to its last reply.
func (b *bot) answer(in *discord.Interaction, arrived time.Time) {
	ctx, cancel := context.WithTimeout(b.shutdown.sending, discord.InteractionLifetime)
	defer cancel()

	req, earlier := b.inputs.resume(in, b.Now())
	if ids := b.commandIDs.Load(); ids != nil {
		req.CommandIDs = *ids
	}
	req.Memory = memory{b.inputs, req.User.ID}
	b.servers.Inform(req, in)
	route, err := b.routes.find(in, req)
	if earlier.asked {
		route.updates, req.Private = earlier.replaces, earlier.private
	}
	p := &pending{bot: b, in: in, req: req, route: route, exchange: b.client.Exchange(in, req, route.updates)}
	if in.Type == discordgo.InteractionApplicationCommandAutocomplete {
		p.suggest(ctx)
		return
	}
	p.update = &update{sent: make(chan struct{})}
	defer close(p.update.sent)
	req.Amend = p.amend
	var reply chat.Reply
	if err == nil {
		err = earlier.check(p)
	}
	if err == nil {
		reply, err = guarded(ctx, p.respond)
	}
	undelivered := p.finish(ctx, b.inputs.complete(ctx, p, earlier, reply, err))
	p.update.failed = err != nil || undelivered != nil
	b.record(route.key, req, cmp.Or(undelivered, err), time.Since(arrived))
}

// guarded runs a step, and turns its panic into an error.
func guarded(ctx context.Context, step func(context.Context) (chat.Reply, error)) (reply chat.Reply, err error) {
	err = guard.Run(func() error {
		reply, err = step(ctx)
		return err
	})
	return reply, err
}

// finish sends the last reply. Only then does it leave the queue, so replies that wait on Discord are bounded too.
func (p *pending) finish(ctx context.Context, reply chat.Reply) error {
	if p.ticket != nil {
		defer p.ticket.Leave()
	}
	err := guard.Run(func() error { return p.exchange.Send(ctx, reply) })
	if err != nil {
		_ = p.exchange.Send(ctx, errorReply(err)) // The first failure is the one to report.
	}
	return err
}

// amend is [chat.Request.Amend]. It soon gives up, since a late edit could hide the answer to a later press.
func (p *pending) amend(reply chat.Reply) {
	p.shutdown.track(func() {
		<-p.update.sent
		ctx, cancel := context.WithTimeout(p.shutdown.sending, amendTime)
		defer cancel()
		if err := guard.Run(func() error { return p.exchange.Amend(ctx, reply) }); err != nil {
			p.Log.Debug("cannot amend a reply", "command", p.route.key, "error", err)
		}
	})
}

// suggest answers an autocomplete, with no choices if necessary, since it cannot be deferred.
func (p *pending) suggest(ctx context.Context) {
	working, cancel := context.WithTimeout(store.OnBehalfOf(ctx, p.server()), suggestionTime)
	defer cancel()
	name, typed := p.in.Focused()
	option := p.route.option(name)
	var choices []chat.Choice
	failure := guard.Run(func() error {
		if option.Suggest != nil {
			choices = option.Suggest(working, p.req, typed)
		}
		return nil
	})
	undelivered := p.exchange.Suggest(ctx, option, choices)
	if failure != nil || undelivered != nil {
		p.Log.Warn("cannot suggest", "command", p.route.key, "error", cmp.Or(failure, undelivered))
	}
}
