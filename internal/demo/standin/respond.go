package standin

import (
	"encoding/json"
	"slices"
	"time"
)

// Types of first response.
const (
	respondNow     = 4
	respondLater   = 5
	updateLater    = 6
	updateNow      = 7
	respondChoices = 8
	respondForm    = 9
)

const (
	tokenLifetime        = 15 * time.Minute
	userInstallFollowUps = 5
)

func (s *Server) callback(c call) ([]byte, *Refusal) {
	i := s.interactions[c.PathValue("token")]
	switch {
	case i == nil || i.ID != c.PathValue("interaction"):
		return nil, errUnknownInteraction
	case i.response != 0:
		refused := *errAcknowledged
		refused.Late = time.Since(i.sent) > time.Second
		return nil, &refused
	case time.Since(i.sent) > s.config.AckDeadline:
		return nil, errUnknownInteraction
	}
	response := struct {
		Type int             `json:"type"`
		Data json.RawMessage `json:"data"`
	}{Data: json.RawMessage("null")}
	if refusal := parse(c.body, &response); refusal != nil {
		return nil, refusal
	}
	if !i.accepts(response.Type) {
		return nil, invalid("type: does not answer this kind of interaction")
	}
	if refusal := i.respond(response.Type, response.Data, c.uploads); refusal != nil {
		return nil, refusal
	}
	i.response = response.Type
	i.progress()
	i.ackTime = i.lastTime
	return nil, nil
}

func (i *Interaction) accepts(response int) bool {
	switch response {
	case respondNow, respondLater:
		return i.kind != interactionAutocomplete
	case updateNow, updateLater:
		return i.source != nil
	case respondChoices:
		return i.kind == interactionAutocomplete
	case respondForm:
		return i.kind == interactionCommand || i.kind == interactionComponent
	}
	return false
}

func (i *Interaction) respond(response int, data []byte, uploads []upload) *Refusal {
	switch response {
	case respondChoices:
		return i.suggest(data)
	case respondForm:
		return i.openForm(data)
	}
	body, refusal := parseMessageBody(data, uploads)
	if refusal != nil {
		return refusal
	}
	switch response {
	case respondNow:
		i.original, refusal = i.reply(body)
	case respondLater:
		i.original = i.newReply(body.Flags | flagThinking)
		i.seat.Channel.add(i.original)
		i.wrote(i.original)
	case updateLater:
		i.original = i.source
	case updateNow:
		if i.seat.Channel.server.messages[i.source.ID] == nil {
			return errUnknownMessage
		}
		i.original, refusal = i.source, i.write(i.source, body)
	}
	return refusal
}

func (i *Interaction) suggest(data []byte) *Refusal {
	type suggestions struct{ Choices []Choice }
	var body suggestions
	refusal := parse(data, &body, func(c check, s suggestions) { c.in("choices").choices(s.Choices, i.focused.Type) })
	if refusal == nil {
		i.choices = body.Choices
	}
	return refusal
}

func (i *Interaction) openForm(data []byte) *Refusal {
	var form Form
	if refusal := parse(data, &form, check.form); refusal != nil {
		return refusal
	}
	// As on a phone, a user is shown the first contents that they saw for an ID.
	earlier := find(i.seat.Channel.server.recent, func(e *Interaction) bool {
		return e.seat.User == i.seat.User && e.form != nil && e.form.CustomID == form.CustomID
	})
	if earlier != nil {
		form = *earlier.form
	}
	form.source = i.source
	i.form = &form
	return nil
}

func (i *Interaction) newReply(flags int) *Message {
	bot := i.seat.Channel.server.Bot
	m := i.seat.Channel.newMessage(bot)
	m.Flags, m.WebhookID, m.readerID = flags, bot.ID, i.seat.User.ID
	if i.kind == interactionCommand {
		m.Cause = &Cause{ID: i.ID, Type: i.kind, Name: i.name, User: i.seat.User}
	}
	return m
}

func (i *Interaction) reply(body messageBody) (*Message, *Refusal) {
	m := i.newReply(body.Flags)
	if refusal := i.write(m, body); refusal != nil {
		return nil, refusal
	}
	i.seat.Channel.add(m)
	return m, nil
}

func (i *Interaction) wrote(m *Message) {
	if !slices.Contains(i.written, m) {
		i.written = append(i.written, m)
	}
	i.progress()
}

func (i *Interaction) progress() {
	i.lastTime = time.Since(i.sent)
	i.changed.fire()
}

// webhook serves what an interaction's token allows after the first response.
func (s *Server) webhook(serve func(*Interaction, call) ([]byte, *Refusal)) endpoint {
	return func(c call) ([]byte, *Refusal) {
		i := s.interactions[c.PathValue("token")]
		if i == nil || i.response == 0 || c.PathValue("application") != s.Bot.ID {
			return nil, errUnknownWebhook
		}
		if s.Now().Sub(i.created) > tokenLifetime {
			return nil, errExpiredToken
		}
		return serve(i, c)
	}
}

func (i *Interaction) followUp(c call) ([]byte, *Refusal) {
	if m := i.original; m != nil && m.Thinking() && !m.deleted {
		// It only fills the placeholder, which stays as public or private as it was.
		return i.edit(m, c)
	}
	if !i.seat.Channel.hasApp() && i.followUps == userInstallFollowUps {
		return nil, errTooManyFollowUps
	}
	body, refusal := parseMessageBody(c.body, c.uploads)
	if refusal != nil {
		return nil, refusal
	}
	m, refusal := i.reply(body)
	if refusal != nil {
		return nil, refusal
	}
	i.followUps++
	return encode(m), nil
}

// named finds the reply that a call's path names.
func (i *Interaction) named(c call) (*Message, *Refusal) {
	m := i.original
	if id := c.PathValue("message"); id != "@original" {
		m = find(i.written, func(m *Message) bool { return m.ID == id })
	}
	if m == nil || i.seat.Channel.server.messages[m.ID] == nil {
		return nil, errUnknownMessage
	}
	return m, nil
}

func (i *Interaction) editReply(c call) ([]byte, *Refusal) {
	m, refusal := i.named(c)
	if refusal != nil {
		return nil, refusal
	}
	return i.edit(m, c)
}

func (i *Interaction) edit(m *Message, c call) ([]byte, *Refusal) {
	body, refusal := parseMessageBody(c.body, c.uploads)
	if refusal == nil {
		refusal = i.write(m, body)
	}
	return encode(m), refusal
}

func (i *Interaction) write(m *Message, body messageBody) *Refusal {
	refusal := i.seat.Channel.server.write(m, body)
	if refusal == nil {
		i.wrote(m)
	}
	return refusal
}

func (i *Interaction) deleteReply(c call) ([]byte, *Refusal) {
	m, refusal := i.named(c)
	if refusal == nil {
		m.deleted = true
		i.seat.Channel.server.forget(m)
		i.progress()
	}
	return nil, refusal
}
