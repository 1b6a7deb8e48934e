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

func (s *Server) inChannel(serve func(*Channel, call) ([]byte, *Refusal)) endpoint {
	return s.botOnly(func(c call) ([]byte, *Refusal) {
		channel := s.channels[c.PathValue("channel")]
		if channel == nil {
			return nil, refuse(codeUnknownChannel)
		}
		if !channel.visibleToBot() {
			return nil, refuse(codeNoAccess)
		}
		return serve(channel, c)
	})
}

func (c *Channel) createMessage(request call) ([]byte, *Refusal) {
	s := c.server
	d, refusal := parseMessageBody(request.body, request.uploads)
	if refusal != nil {
		return nil, refusal
	}
	needed := SendMessages
	if c.Thread != nil {
		needed = SendInThreads
		if c.Thread.Locked && !c.botMay.allow(ManageThreads) {
			return nil, refuse(codeThreadLocked)
		}
	}
	if len(d.uploads) > 0 {
		needed |= AttachFiles
	}
	if len(d.Embeds.value) > 0 {
		needed |= EmbedLinks
	}
	if !c.botMay.allow(needed) {
		return nil, refuse(codeNoPermission)
	}
	if refusal := c.moderate(d); refusal != nil {
		return nil, refusal
	}
	if d.EnforceNonce && d.Nonce != "" {
		now := s.Now()
		earlier := find(s.posts, func(m *Message) bool { return m.Nonce == d.Nonce && now.Before(m.nonceValidUntil) })
		if earlier != nil {
			return encode(earlier), nil
		}
	}
	m := c.newMessage(s.Bot)
	m.Flags = d.Flags &^ flagPrivate
	m.Nonce, m.nonceValidUntil = d.Nonce, m.Timestamp.Add(nonceLifetime)
	if refusal := s.write(m, d); refusal != nil {
		return nil, refusal
	}
	c.post(m)
	return encode(m), nil
}

func (c *Channel) editMessage(request call) ([]byte, *Refusal) {
	m := c.server.messages[request.PathValue("message")]
	if m == nil || m.ChannelID != c.ID || m.Private() {
		return nil, refuse(codeUnknownMessage)
	}
	if !m.Author.Bot {
		return nil, refuse(codeNotAuthor)
	}
	d, _ := parseMessageBody(request.body, request.uploads) // The edit itself refuses a bad body.
	if refusal := c.moderate(d); refusal != nil {
		return nil, refusal
	}
	return c.server.edit(m, request)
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

func (c *Channel) moderate(d messageBody) *Refusal {
	if c.Guild == nil {
		return nil
	}
	switch rules := c.Guild.moderation; {
	case rules.LimitUploads && len(d.uploads) > 0:
		return refuse(codeUploadsLimited)
	case rules.BlockedWord != "" && strings.Contains(d.Content.value, rules.BlockedWord):
		return refuse(codeAutoMod)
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
		return nil, refuse(codeWrongChannelType)
	case !c.botMay.allow(CreateThreads):
		return nil, refuse(codeNoPermission)
	case m == nil || m.ChannelID != c.ID || m.Private():
		return nil, refuse(codeUnknownMessage)
	case m.Thread != nil:
		return nil, refuse(codeHasThread)
	}
	m.Thread = &Channel{
		ID: m.ID, Name: body.Name, Type: channelThread, Guild: c.Guild, Thread: &Thread{Joined: true, Parent: c},
		server: c.server, botMay: c.botMay,
	}
	c.server.channels[m.ID] = m.Thread
	m.Thread.announce("CREATE")
	return encode(m.Thread), nil
}

func (s *Server) edit(m *Message, request call) ([]byte, *Refusal) {
	d, refusal := parseMessageBody(request.body, request.uploads)
	if refusal == nil {
		refusal = s.write(m, d)
	}
	if refusal != nil {
		return nil, refusal
	}
	return encode(m), nil
}

// listMessages answers newest first, with the latest messages or else with
// those that come straight after a given ID.
func (c *Channel) listMessages(request call) ([]byte, *Refusal) {
	if c.Type == channelVoice && !c.botMay.allow(Connect) {
		return nil, refuse(codeNoAccess)
	}
	query := request.URL.Query()
	limit, _ := strconv.Atoi(cmp.Or(query.Get("limit"), "50"))
	if limit < 1 || limit > 100 {
		return nil, invalid("limit: must be between 1 and 100")
	}
	after, before := number(query.Get("after")), cmp.Or(number(query.Get("before")), 1<<64-1)
	found := []Message{}
	for _, m := range c.messages {
		if id := number(m.ID); after < id && id < before && !m.Private() && c.botMay.allow(ReadHistory) {
			found = append(found, m.asListed())
		}
	}
	if query.Has("after") {
		found = found[:min(limit, len(found))]
	}
	slices.Reverse(found)
	return encode(found[:min(limit, len(found))]), nil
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
