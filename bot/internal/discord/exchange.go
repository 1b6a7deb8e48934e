package discord

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/guard"
)

const (
	// callbackTime ends the retries of a first response, which Discord wants within three seconds.
	callbackTime = 6 * time.Second
	// backupAfter is when a slow first response is sent a second time, which can then still arrive in time.
	backupAfter = 1500 * time.Millisecond

	original = "@original"
)

var errUnacknowledged = errors.New("the interaction could not be acknowledged")

// An Exchange tracks the replies to one interaction, and so knows which of Discord's routes
// the next one must take. It is not safe for concurrent use.
type Exchange struct {
	client *Client
	in     *Interaction
	// mayUpdate is set if there is a pressed message that the answer may change.
	mayUpdate bool
	private   bool
	fileLimit int

	acknowledged bool
	// failure is why the first response failed. Nothing can be sent after that.
	failure error
	// own is our own message, if there is one yet: "thinking…" or a reply.
	own struct {
		id                string
		private, thinking bool
	}
}

// Exchange begins the answer to an interaction. updates allows it to change the message that was pressed.
func (c *Client) Exchange(in *Interaction, req *chat.Request, updates bool) *Exchange {
	mayUpdate := updates && in.Message != nil
	return &Exchange{client: c, in: in, mayUpdate: mayUpdate, private: req.Private, fileLimit: req.MaxFileBytes}
}

// Acknowledge defers the reply, unless something has been sent already.
func (x *Exchange) Acknowledge(ctx context.Context) error {
	if x.acknowledged {
		return x.failure
	}
	if !x.mayUpdate {
		x.own.id, x.own.private, x.own.thinking = original, x.private, true
	}
	return x.callback(ctx, deferral(x.mayUpdate, x.private))
}

// Send shows a reply, in place of any earlier one.
func (x *Exchange) Send(ctx context.Context, reply chat.Reply) error {
	if reply.Silent {
		return x.Acknowledge(ctx)
	}
	if reply.Form != nil {
		if !x.acknowledged && x.in.Type != discordgo.InteractionModalSubmit {
			form := newModal(*reply.Form, x.private)
			return x.callback(ctx, response{Type: discordgo.InteractionResponseModal, Data: form})
		}
		reply = chat.Reply{Text: "The form could not open in time; please try again.", Private: true}
	}
	reply, moreFiles := fit(reply, x.fileLimit, "")
	if !x.client.uploadsQuickly(reply.Files) || x.acknowledged {
		if err := x.Acknowledge(ctx); err != nil {
			return err
		}
	}
	err := x.show(ctx, reply)
	for _, files := range moreFiles {
		if err == nil {
			_, err = x.followUp(ctx, chat.Reply{Files: files}, x.private || reply.Private)
		}
	}
	return err
}

// show picks the route by which a reply that fits takes the place of any earlier one.
func (x *Exchange) show(ctx context.Context, reply chat.Reply) (err error) {
	private, update := x.private || reply.Private, reply.Update && x.mayUpdate
	switch {
	case update && !x.acknowledged:
		return x.replyAtOnce(ctx, reply, true, false)
	case update:
		return x.edit(ctx, original, reply)
	case !x.acknowledged:
		x.own.id, x.own.private = original, private
		return x.replyAtOnce(ctx, reply, false, private)
	case x.own.id == "":
		x.own.private = private
		x.own.id, err = x.followUp(ctx, reply, private)
		return err
	case private && !x.own.private, !private && len(reply.Ping) > 0:
		return x.replace(ctx, reply, private)
	}
	x.own.thinking = false
	return x.edit(ctx, x.own.id, reply)
}

// replace sends a new message and deletes our earlier one, since an edit can neither make it private nor ping.
func (x *Exchange) replace(ctx context.Context, reply chat.Reply, private bool) (err error) {
	earlier := x.own.id
	if x.own.thinking {
		// A follow-up would otherwise just fill the placeholder, which is an edit.
		if err := x.edit(ctx, earlier, chat.Reply{Text: "…"}); err != nil {
			return err
		}
	}
	x.own.private, x.own.thinking = private, false
	x.own.id, err = x.followUp(ctx, reply, private)
	if err != nil {
		return err
	}
	return unlessGone(x.client.do(ctx, call{method: http.MethodDelete, url: x.messageURL(earlier)}))
}

// Amend replaces the reply that was sent. It changes nothing in the exchange, so calls may overlap.
func (x *Exchange) Amend(ctx context.Context, reply chat.Reply) error {
	reply, _ = fit(reply, x.fileLimit, "")
	return x.edit(ctx, cmp.Or(x.own.id, original), reply)
}

// Suggest answers an autocomplete.
func (x *Exchange) Suggest(ctx context.Context, option chat.Option, choices []chat.Choice) error {
	var result struct {
		Choices []*discordgo.ApplicationCommandOptionChoice `json:"choices"`
	}
	result.Choices = declareChoices(option, choices)
	return x.callback(ctx, response{Type: discordgo.InteractionApplicationCommandAutocompleteResult, Data: result})
}

// A response is the first answer to an interaction.
type response struct {
	Type  discordgo.InteractionResponseType `json:"type"`
	Data  any                               `json:"data,omitempty"`
	files []chat.File
}

func deferral(update, private bool) response {
	if update {
		return response{Type: discordgo.InteractionResponseDeferredMessageUpdate}
	}
	return response{discordgo.InteractionResponseDeferredChannelMessageWithSource, message{Flags: flags(private)}, nil}
}

// replyAtOnce makes a reply the first response. If its files are slow, a deferral may overtake it.
func (x *Exchange) replyAtOnce(ctx context.Context, reply chat.Reply, update, private bool) error {
	content := newMessage(reply)
	content.Flags = flags(private)
	first := response{discordgo.InteractionResponseChannelMessageWithSource, content, reply.Files}
	if update {
		first.Type = discordgo.InteractionResponseUpdateMessage
	}
	if len(reply.Files) == 0 {
		return x.callback(ctx, first)
	}
	overtaken, err := x.sendFirst(ctx, first, deferral(update, private))
	if err := x.noteFirst(err); err != nil || !overtaken {
		return err
	}
	return x.edit(ctx, original, reply)
}

// callback sends a first response that has no files.
func (x *Exchange) callback(ctx context.Context, first response) error {
	_, err := x.sendFirst(ctx, first, first)
	return x.noteFirst(err)
}

// sendFirst sends a response and, if that is slow, a backup beside it. Discord takes whichever arrives first.
// overtaken is set if that may have been the backup.
func (x *Exchange) sendFirst(ctx context.Context, first, backup response) (overtaken bool, err error) {
	underWay := x.client.firstResponses
	underWay <- struct{}{} // Each holder leaves within callbackTime, and at once when the bot stops.
	defer func() { <-underWay }()
	ctx, cancel := context.WithTimeout(ctx, callbackTime)
	defer cancel()
	firstDone := x.post(ctx, first, cancel)
	select {
	case err = <-firstDone:
		return false, err
	case <-time.After(backupAfter):
	}
	if len(first.files) == 0 && len(underWay) >= manyFirstResponses {
		return false, <-firstDone // The cause is load, and the same again would only add to it.
	}
	backupDone := x.post(ctx, backup, cancel)
	err = <-firstDone
	if err == nil {
		return false, nil
	}
	backupErr := <-backupDone
	if backupErr == nil || Code(backupErr) == discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged {
		return true, nil
	}
	return true, err
}

// post starts to send a first response. If Discord accepts it, cancelOther stops the other attempt.
// It uses a new goroutine so that the caller, which may wait in a queue with thousands, keeps a small stack.
func (x *Exchange) post(ctx context.Context, r response, cancelOther context.CancelFunc) <-chan error {
	done := make(chan error, 1)
	go func() {
		endpoint := discordgo.EndpointInteractionResponse(x.in.ID, x.in.Token)
		err := guard.Run(func() error {
			return x.client.do(ctx, call{method: http.MethodPost, url: endpoint, body: r, files: r.files})
		})
		if err == nil {
			cancelOther()
		}
		done <- err
	}()
	return done
}

// noteFirst records how the first response went.
func (x *Exchange) noteFirst(err error) error {
	status, code := Status(err), Code(err)
	switch {
	case err == nil, code == discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged:
		// The latter answers a retry, when the attempt that seemed to fail had worked.
		x.acknowledged = true
		return nil
	case status == http.StatusBadRequest, status == http.StatusRequestEntityTooLarge:
		x.own.id, x.own.thinking = "", false
		return err // Only this response was refused, and an error reply may still get through.
	}
	x.acknowledged, x.failure = true, errors.Join(errUnacknowledged, err)
	return x.failure
}

func (x *Exchange) edit(ctx context.Context, id string, reply chat.Reply) error {
	content := newMessage(reply)
	return x.client.do(ctx, call{method: http.MethodPatch, url: x.messageURL(id), body: content, files: reply.Files})
}

// followUp sends a new message. Discord takes no nonce here, so a public one that may have arrived is not
// sent again. A private one is, since a duplicate that only one member sees is better than no reply.
func (x *Exchange) followUp(ctx context.Context, reply chat.Reply, private bool) (string, error) {
	content := newMessage(reply)
	content.Flags = flags(private)
	endpoint := discordgo.EndpointWebhookToken(x.in.ApplicationID, x.in.Token)
	return x.client.create(ctx, call{
		url: endpoint, body: content, files: reply.Files,
		retry: retryPolicy{once: !private, attemptTime: time.Minute},
	})
}

func (x *Exchange) messageURL(id string) string {
	return discordgo.EndpointWebhookMessage(x.in.ApplicationID, x.in.Token, id)
}
