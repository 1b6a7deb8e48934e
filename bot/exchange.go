package bot

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/queue"
)

const (
	// callbackTime ends the retries of a first response, which Discord wants within three seconds.
	callbackTime = 6 * time.Second
	// callbackAttemptTime leaves room for a second attempt within those three.
	callbackAttemptTime = 2 * time.Second
	// quickUploadBytes is the most that a first response carries. More might miss the deadline.
	quickUploadBytes = 256 << 10

	original = "@original"
)

var errUnacknowledged = errors.New("the interaction could not be acknowledged")

// An exchange is what has been said in answer to one interaction. It knows by
// which of Discord's routes the next reply must go. One goroutine uses it.
type exchange struct {
	api       *api
	in        *interaction
	route     route
	private   bool
	fileLimit int
	// ticket is held until the last reply is out, so that replies waiting on Discord are bounded too.
	ticket *queue.Ticket

	acknowledged bool
	// lost is why the first response failed. Nothing can be sent after that.
	lost error
	// own is our own message, if there is one yet: "thinking…" or a reply.
	own struct {
		id                string
		private, thinking bool
	}
}

func (x *exchange) alive() bool { return x.lost == nil }

func (x *exchange) leave() {
	if x.ticket != nil {
		x.ticket.Leave()
	}
}

// mayUpdate reports whether there is a pressed message that the answer may change.
func (x *exchange) mayUpdate() bool { return x.route.updates && x.in.Message != nil }

// acknowledge buys time, unless something has been sent already.
func (x *exchange) acknowledge(ctx context.Context) error {
	switch {
	case x.acknowledged:
		return x.lost
	case x.mayUpdate():
		return x.callback(ctx, discordgo.InteractionResponseDeferredMessageUpdate, nil, nil)
	}
	x.own.id, x.own.private, x.own.thinking = original, x.private, true
	return x.callback(ctx, discordgo.InteractionResponseDeferredChannelMessageWithSource, message{Flags: flags(x.private)}, nil)
}

// send shows a reply, in place of any earlier one.
func (x *exchange) send(ctx context.Context, reply chat.Reply) error {
	if reply.Form != nil {
		if !x.acknowledged && x.in.Type != discordgo.InteractionModalSubmit {
			return x.callback(ctx, discordgo.InteractionResponseModal, newModal(*reply.Form, x.private), nil)
		}
		reply = apology(mistake.New("the form could not open in time; please try again"))
	}
	reply, moreFiles := fit(reply, x.fileLimit)
	if totalBytes(reply.Files) > quickUploadBytes || x.acknowledged {
		if err := x.acknowledge(ctx); err != nil {
			return err
		}
	}
	err := x.place(ctx, reply)
	for _, files := range moreFiles {
		if err == nil {
			_, err = x.followUp(ctx, chat.Reply{Files: files}, x.private || reply.Private)
		}
	}
	return err
}

func (x *exchange) place(ctx context.Context, reply chat.Reply) (err error) {
	private, update := x.private || reply.Private, reply.Update && x.mayUpdate()
	switch {
	case update && !x.acknowledged:
		return x.callback(ctx, discordgo.InteractionResponseUpdateMessage, newMessage(reply), reply.Files)
	case update:
		return x.edit(ctx, original, reply)
	case !x.acknowledged:
		content := newMessage(reply)
		content.Flags = flags(private)
		x.own.id, x.own.private = original, private
		return x.callback(ctx, discordgo.InteractionResponseChannelMessageWithSource, content, reply.Files)
	case x.own.id == "":
		x.own.private = private
		x.own.id, err = x.followUp(ctx, reply, private)
		return err
	case private && !x.own.private:
		return x.withdraw(ctx, reply)
	}
	x.own.thinking = false
	return x.edit(ctx, x.own.id, reply)
}

// withdraw replaces our public message with a private one.
func (x *exchange) withdraw(ctx context.Context, reply chat.Reply) (err error) {
	public := x.own.id
	if x.own.thinking {
		// A follow-up would otherwise just fill the placeholder, for all to see.
		if err := x.edit(ctx, public, chat.Reply{Text: "…"}); err != nil {
			return err
		}
	}
	x.own.private, x.own.thinking = true, false
	if x.own.id, err = x.followUp(ctx, reply, true); err != nil {
		return err
	}
	_, err = x.api.do(ctx, call{method: http.MethodDelete, url: x.messageURL(public)})
	if status, _ := refusal(err); status == http.StatusNotFound {
		return nil
	}
	return err
}

func (x *exchange) suggest(ctx context.Context, option chat.Option, choices []chat.Choice) error {
	var result struct {
		Choices []*discordgo.ApplicationCommandOptionChoice `json:"choices"`
	}
	result.Choices = declareChoices(option, choices)
	return x.callback(ctx, discordgo.InteractionApplicationCommandAutocompleteResult, result, nil)
}

// callback sends the first response.
func (x *exchange) callback(ctx context.Context, kind discordgo.InteractionResponseType, data any, files []chat.File) error {
	ctx, cancel := context.WithTimeout(ctx, callbackTime)
	defer cancel()
	response := struct {
		Type discordgo.InteractionResponseType `json:"type"`
		Data any                               `json:"data,omitempty"`
	}{kind, data}
	endpoint := discordgo.EndpointInteractionResponse(x.in.ID, x.in.Token)
	_, err := x.api.do(ctx, call{
		method: http.MethodPost, url: endpoint, body: response, files: files,
		retry: retryPolicy{attemptTime: callbackAttemptTime},
	})
	switch status, code := refusal(err); {
	case err == nil, code == discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged:
		// The latter answers a retry, when the attempt that seemed to fail had worked.
		x.acknowledged = true
		return nil
	case status == http.StatusBadRequest, status == http.StatusRequestEntityTooLarge:
		x.own.id, x.own.thinking = "", false
		return err // Only this response was refused, and an apology may still get through.
	}
	x.acknowledged, x.lost = true, errors.Join(errUnacknowledged, err)
	return x.lost
}

func (x *exchange) edit(ctx context.Context, id string, reply chat.Reply) error {
	_, err := x.api.do(ctx, call{method: http.MethodPatch, url: x.messageURL(id), body: newMessage(reply), files: reply.Files})
	return err
}

// followUp sends a new message. Discord takes no nonce here, so a public one is never
// repeated on a doubt. A private one is: twice is better than never, where nobody else sees it.
func (x *exchange) followUp(ctx context.Context, reply chat.Reply, private bool) (id string, err error) {
	content := newMessage(reply)
	content.Flags = flags(private)
	endpoint := discordgo.EndpointWebhookToken(x.in.ApplicationID, x.in.Token)
	answer, err := x.api.do(ctx, call{
		method: http.MethodPost, url: endpoint, body: content, files: reply.Files,
		retry: retryPolicy{once: !private, attemptTime: time.Minute},
	})
	if err != nil {
		return "", err
	}
	var sent struct{ ID string }
	err = json.Unmarshal(answer, &sent)
	return sent.ID, err
}

func (x *exchange) messageURL(id string) string {
	return discordgo.EndpointWebhookMessage(x.in.ApplicationID, x.in.Token, id)
}
