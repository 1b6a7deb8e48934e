package standin

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"
)

// Interaction types.
const (
	interactionCommand      = 2
	interactionComponent    = 3
	interactionAutocomplete = 4
	interactionForm         = 5
)

// ErrNoResponse means that the bot missed the deadline for its first response.
var ErrNoResponse = errors.New("the application did not respond")

// Interaction is something that a user did, with the bot's answer to it.
type Interaction struct {
	ID    string
	Token string

	err      error // why Discord's client would not have sent it
	seat     Seat
	kind     int
	name     string // of the command, with its subcommand
	focused  Option // what is being completed
	source   *Message
	uploads  []Attachment
	resolved map[string]object
	payload  []byte
	data     func(*Interaction) (object, error) // makes what is particular to it
	created  time.Time                          // on the injected clock
	sent     time.Time                          // on the real one

	changed   signal
	response  int      // the type of the first response
	original  *Message // what @original names
	written   []*Message
	followUps int
	form      *Form
	choices   []Choice
	refusals  []Refusal
	ackTime   time.Duration
	lastTime  time.Duration
}

// Answer is a snapshot of the bot's answer to an interaction.
type Answer struct {
	Message            // the last of Messages, if there is one
	Messages []Message // those that it wrote or changed, and has not deleted
	Form     *Form
	Choices  []Choice // the suggestions of an autocomplete
	Refusals []Refusal

	Acknowledged bool
	Deferred     bool          // the first response only promised an answer
	Updated      bool          // Message is the one whose button or select was used
	AckTime      time.Duration // from sending to the first response
	TotalTime    time.Duration // from sending to the latest response
}

// Settled reports whether the user has an answer, rather than a promise of one.
func (a Answer) Settled() bool {
	return a.Acknowledged && (!a.Deferred || len(a.Messages) > 0 && !a.Thinking())
}

// Err says why Discord's client would not have sent the interaction: an
// unknown command, say, or a value out of range. Waiting reports it too.
func (i *Interaction) Err() error { return i.err }

// Wait waits until the answer is settled.
func (i *Interaction) Wait(ctx context.Context) (Answer, error) {
	return i.WaitUntil(ctx, Answer.Settled)
}

// WaitAck waits for the first response.
func (i *Interaction) WaitAck(ctx context.Context) (Answer, error) {
	return i.WaitUntil(ctx, func(a Answer) bool { return a.Acknowledged })
}

// WaitUntil waits until the answer is as wanted. It gives up with
// ErrNoResponse once the first response is overdue.
func (i *Interaction) WaitUntil(ctx context.Context, wanted func(Answer) bool) (Answer, error) {
	if i.err != nil {
		return Answer{}, i.err
	}
	s := i.seat.Channel.server
	deadline := time.NewTimer(s.config.AckDeadline - time.Since(i.sent))
	defer deadline.Stop()
	for overdue := false; ; {
		s.mu.Lock()
		answer, changed := i.answer(), i.changed.next()
		s.mu.Unlock()
		if wanted(answer) {
			return answer, nil
		}
		if overdue && !answer.Acknowledged {
			return answer, fmt.Errorf("%w%s", ErrNoResponse, listRefusals(answer.Refusals))
		}
		select {
		case <-changed:
		case <-deadline.C:
			overdue = true
		case <-ctx.Done():
			return answer, fmt.Errorf("waiting for the bot: %w%s", ctx.Err(), listRefusals(answer.Refusals))
		}
	}
}

func (i *Interaction) answer() Answer {
	a := Answer{
		Form: i.form, Choices: i.choices, Refusals: slices.Clone(i.refusals),
		Acknowledged: i.response != 0,
		Deferred:     i.response == respondLater || i.response == updateLater,
		AckTime:      i.ackTime, TotalTime: i.lastTime,
	}
	for _, m := range i.written {
		if !m.deleted {
			a.Message, a.Messages, a.Updated = *m, append(a.Messages, *m), m == i.source
		}
	}
	return a
}

// Redeliver sends the interaction to the bot once more, as a replay would.
func (i *Interaction) Redeliver() {
	if i.err == nil {
		s := i.seat.Channel.server
		defer s.change()()
		s.dispatch(i.seat.Channel.Guild, 0, "INTERACTION_CREATE", i.payload)
	}
}

// Repeat does the same once more, as a new interaction.
func (i *Interaction) Repeat() *Interaction { return i.seat.interact(i.kind, i.data) }

// interact sends an interaction, whose data is made under the server's lock.
func (seat Seat) interact(kind int, data func(*Interaction) (object, error)) *Interaction {
	s := seat.Channel.server
	defer s.change()()
	i := &Interaction{ID: s.newID(), Token: rand.Text(), seat: seat, kind: kind, data: data, created: s.Now()}
	if !seat.Channel.visibleTo(seat.User) {
		return &Interaction{err: fmt.Errorf("%s cannot see #%s", seat.User.Name, seat.Channel.Name)}
	}
	i.resolved = map[string]object{}
	made, err := data(i)
	if err != nil {
		return &Interaction{err: err}
	}
	if len(i.resolved) > 0 {
		made["resolved"] = i.resolved
	}
	i.payload, i.sent = encode(i.wire(made)), time.Now()
	s.keepFiles(i.uploads)
	s.interactions[i.Token] = i
	s.recent = keepLast(s.recent, i, s.config.Remember, (*Interaction).forget)
	s.dispatch(seat.Channel.Guild, 0, "INTERACTION_CREATE", i.payload)
	return i
}

func (i *Interaction) forget() {
	s := i.seat.Channel.server
	delete(s.interactions, i.Token)
	s.dropFiles(i.uploads)
	for _, m := range i.written {
		if m != i.source {
			s.forget(m)
		}
	}
}

func (i *Interaction) wire(data object) object {
	user, channel := i.seat.User, i.seat.Channel
	s, guild := channel.server, channel.Guild
	wire := object{
		"id": i.ID, "application_id": s.Bot.ID, "type": i.kind, "token": i.Token, "version": 1, "data": data,
		"channel_id": channel.ID, "channel": channel, "context": channel.context(), "locale": "en-US",
		"app_permissions": channel.appPermissions(), "attachment_size_limit": s.config.UploadLimit,
		"entitlements": []object{},
	}
	owners := object{"0": "0"}
	if guild == nil {
		wire["user"] = user
	} else {
		member := guild.wireMember(user)
		member["user"] = user
		wire["member"], wire["guild_id"], wire["guild_locale"] = member, guild.ID, "en-US"
		wire["guild"] = object{"id": guild.ID, "locale": "en-US", "features": []string{}}
		owners["0"] = guild.ID
	}
	if !channel.hasApp() {
		owners = object{"1": user.ID}
	}
	wire["authorizing_integration_owners"] = owners
	if i.source != nil {
		wire["message"] = i.source
	}
	return wire
}

// resolve adds to the interaction what an ID in its data stands for.
func (i *Interaction) resolve(kind, id string, value any) {
	if i.resolved[kind] == nil {
		i.resolved[kind] = object{}
	}
	i.resolved[kind][id] = value
}
