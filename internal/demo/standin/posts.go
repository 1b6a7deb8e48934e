package standin

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// nonceLifetime is how long a nonce guards against a doubled post.
const nonceLifetime = 3 * time.Minute

func (c *Channel) createMessage(request call) ([]byte, *Refusal) {
	s := c.server
	body, refusal := parseMessageBody(request.body, request.uploads)
	if refusal != nil {
		return nil, refusal
	}
	needed := SendMessages
	if c.Thread != nil {
		needed = SendInThreads
		if c.Thread.Locked && !c.botMay.allow(ManageThreads) {
			return nil, errThreadLocked
		}
	}
	if len(body.uploads) > 0 {
		needed |= AttachFiles
	}
	if len(body.Embeds.value) > 0 {
		needed |= EmbedLinks
	}
	if !c.botMay.allow(needed) {
		return nil, errNoPermission
	}
	if refusal := c.moderate(body); refusal != nil {
		return nil, refusal
	}
	if body.EnforceNonce && body.Nonce != "" {
		now := s.Now()
		earlier := find(s.posts, func(m *Message) bool {
			return m.Nonce == body.Nonce && now.Before(m.nonceValidUntil)
		})
		if earlier != nil {
			return encode(earlier), nil
		}
	}
	m := c.newMessage(s.Bot)
	m.Flags = body.Flags &^ flagPrivate
	m.Nonce, m.nonceValidUntil = body.Nonce, m.Timestamp.Add(nonceLifetime)
	if refusal := s.write(m, body); refusal != nil {
		return nil, refusal
	}
	c.post(m)
	return encode(m), nil
}

func (c *Channel) editMessage(request call) ([]byte, *Refusal) {
	m := c.server.messages[request.PathValue("message")]
	if m == nil || m.ChannelID != c.ID || m.Private() {
		return nil, errUnknownMessage
	}
	if !m.Author.Bot {
		return nil, errNotAuthor
	}
	body, refusal := parseMessageBody(request.body, request.uploads)
	if refusal = cmp.Or(refusal, c.moderate(body)); refusal == nil {
		refusal = c.server.write(m, body)
	}
	return encode(m), refusal
}

// Moderation is what a server refuses in the bot's own posts. It spares replies to interactions.
type Moderation struct {
	LimitUploads bool
	BlockedWord  string // as by an AutoMod rule
}

// SetModeration replaces what the server refuses.
func (g *Guild) SetModeration(moderation Moderation) {
	defer g.server.change()()
	g.moderation = moderation
}

func (c *Channel) moderate(body messageBody) *Refusal {
	if c.Guild == nil {
		return nil
	}
	switch rules := c.Guild.moderation; {
	case rules.LimitUploads && len(body.uploads) > 0:
		return errUploadsLimited
	case rules.BlockedWord != "" && strings.Contains(body.Content.value, rules.BlockedWord):
		return errAutoMod
	}
	return nil
}

// startThread opens a message's one thread, which has the message's ID.
func (c *Channel) startThread(request call) ([]byte, *Refusal) {
	var body struct {
		Name string `json:"name"`
	}
	m, problems := c.server.messages[request.PathValue("message")], newCheck()
	refusal := parse(request.body, &body)
	problems.in("name").text(body.Name, 1, 100)
	switch refusal = cmp.Or(refusal, problems.refusal()); {
	case refusal != nil:
		return nil, refusal
	case c.Type != channelText:
		return nil, errWrongChannelType
	case !c.botMay.allow(CreateThreads):
		return nil, errNoPermission
	case m == nil || m.ChannelID != c.ID || m.Private():
		return nil, errUnknownMessage
	case m.Thread != nil:
		return nil, errHasThread
	}
	m.Thread = &Channel{
		ID: m.ID, Name: body.Name, Type: channelThread, Guild: c.Guild, Thread: &Thread{Joined: true, Parent: c},
		server: c.server, botMay: c.botMay,
	}
	c.server.channels[m.ID] = m.Thread
	m.Thread.announce("CREATE")
	return encode(m.Thread), nil
}

// listMessages answers newest first, with the messages that come straight after a given ID.
func (c *Channel) listMessages(request call) ([]byte, *Refusal) {
	if c.Type == channelVoice && !c.botMay.allow(Connect) {
		return nil, errNoAccess
	}
	query := request.URL.Query()
	limit, _ := strconv.Atoi(query.Get("limit"))
	if limit < 1 || limit > 100 || !query.Has("after") {
		return nil, invalid("query: the stand-in needs after, and a limit between 1 and 100")
	}
	after := number(query.Get("after"))
	found := []Message{}
	for _, m := range c.messages {
		if number(m.ID) > after && !m.Private() && c.botMay.allow(ReadHistory) {
			found = append(found, m.asListed())
		}
	}
	found = found[:min(limit, len(found))]
	slices.Reverse(found)
	return encode(found), nil
}

// asListed drops the nonce, which Discord does not store, and what others
// wrote, which takes a privileged intent to read.
func (m Message) asListed() Message {
	m.Nonce = ""
	if !m.Author.Bot {
		m.Content, m.Attachments, m.Forwarded = "", []Attachment{}, nil
	}
	return m
}
