package standin

import (
	"cmp"
	"maps"
	"slices"
)

// Channel is a channel of a server, a thread or a direct conversation.
type Channel struct {
	ID     string  `json:"id"`
	Name   string  `json:"name,omitempty"`
	Type   int     `json:"type"`
	Guild  *Guild  `json:"-"` // nil in direct messages
	Thread *Thread `json:"thread_metadata,omitempty"`

	server     *Server
	botMay     Permissions
	overwrites []Overwrite
	messages   []*Message
}

// Channel types.
const (
	channelText          = 0
	channelDM            = 1
	channelVoice         = 2
	channelGroup         = 3
	channelThread        = 11
	channelPrivateThread = 12
)

// AddChannel makes a text channel.
func (g *Guild) AddChannel(name string) *Channel {
	defer g.server.change()()
	return g.server.addChannel(g, name, channelText, nil)
}

// AddVoiceChannel makes a voice channel, whose chat is read only with Connect.
func (g *Guild) AddVoiceChannel(name string) *Channel {
	defer g.server.change()()
	return g.server.addChannel(g, name, channelVoice, nil)
}

// Thread holds the settings of a thread. Posting in a locked one needs
// ManageThreads, and so does seeing a private one that the bot has not joined.
type Thread struct {
	Locked   bool `json:"locked"`
	Archived bool `json:"archived"`
	Private  bool `json:"-"`
	Joined   bool `json:"-"`
	// Parent is by default a new channel that everyone can see.
	Parent *Channel `json:"-"`
	// Members can see a private thread without ManageThreads.
	Members []*User `json:"-"`
}

// AddThread makes a thread.
func (g *Guild) AddThread(name string, thread Thread) *Channel {
	defer g.server.change()()
	if thread.Parent == nil {
		thread.Parent = g.server.addChannel(g, "threads", channelText, nil)
	}
	if thread.Private {
		return g.server.addChannel(g, name, channelPrivateThread, &thread)
	}
	return g.server.addChannel(g, name, channelThread, &thread)
}

func (s *Server) addChannel(guild *Guild, name string, kind int, thread *Thread) *Channel {
	c := &Channel{ID: s.newID(), Name: name, Type: kind, Guild: guild, Thread: thread, server: s, botMay: Everyday}
	s.channels[c.ID] = c
	c.announce("CREATE")
	return c
}

// SetBotPermissions decides what the bot may do here. Without ViewChannel or
// SendMessages its posts are answered with 403.
func (c *Channel) SetBotPermissions(permissions Permissions) {
	defer c.server.change()()
	c.botMay = permissions
	c.announce("UPDATE")
}

// Delete removes the channel, so that the bot's posts are answered with 404.
func (c *Channel) Delete() {
	defer c.server.change()()
	maps.DeleteFunc(c.server.channels, func(_ string, other *Channel) bool {
		return other == c || other.Thread != nil && other.Thread.Parent == c
	})
	c.announce("DELETE")
}

// Posts lists what the bot has posted here by itself, oldest first.
func (c *Channel) Posts() []Message {
	return c.snapshot(func(m *Message) bool { return m.Author.Bot && m.WebhookID == "" })
}

func (c *Channel) snapshot(keep func(*Message) bool) []Message {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	messages := []Message{}
	for _, m := range c.messages {
		if keep(m) {
			messages = append(messages, *m)
		}
	}
	return messages
}

// hasApp is false where the bot works only as a user-installed app.
func (c *Channel) hasApp() bool {
	return c.Type == channelDM || c.Guild != nil && c.Guild.authorized
}

// appPermissions is what an interaction says that the bot may do here.
func (c *Channel) appPermissions() Permissions {
	if !c.hasBot() {
		return EmbedLinks | AttachFiles | MentionEveryone
	}
	return c.botMay
}

// hasBot is false where there is no bot user to post.
func (c *Channel) hasBot() bool {
	return c.Type == channelDM || c.Guild != nil && c.Guild.installed
}

// context is Discord's number for this kind of place.
func (c *Channel) context() int {
	switch c.Type {
	case channelDM:
		return contextBotDM
	case channelGroup:
		return contextOtherDM
	}
	return contextGuild
}

// An Overwrite changes the permissions in one channel of a role, of a user or, with the server's ID, of everyone.
type Overwrite struct {
	ID    string      `json:"id"`
	Allow Permissions `json:"allow"`
	Deny  Permissions `json:"deny"`
}

// SetOverwrites replaces a channel's overwrites. They do not bind the bot: see [Channel.SetBotPermissions].
func (c *Channel) SetOverwrites(overwrites ...Overwrite) {
	defer c.server.change()()
	c.overwrites = overwrites
	c.announce("UPDATE")
}

// MakePrivate hides a channel from all but the roles and users with these IDs, and returns it.
func (c *Channel) MakePrivate(readers ...string) *Channel {
	overwrites := []Overwrite{{ID: c.Guild.ID, Deny: ViewChannel}}
	for _, id := range readers {
		overwrites = append(overwrites, Overwrite{ID: id, Allow: ViewChannel})
	}
	c.SetOverwrites(overwrites...)
	return c
}

// SetThreadMembers decides who is in a thread. The gateway tells a bot of that only with a privileged intent.
func (c *Channel) SetThreadMembers(members ...*User) {
	defer c.server.change()()
	c.Thread.Members = members
}

// permissions returns what a user may do in a channel of a server.
func (c *Channel) permissions(user *User) Permissions {
	if c.Thread != nil {
		return c.Thread.Parent.permissions(user)
	}
	granted := c.Guild.permissions(user)
	isEveryone := func(id string) bool { return id == c.Guild.ID }
	isRole := func(id string) bool { return slices.Contains(c.Guild.members[user.ID].Roles, c.Guild.role(id)) }
	isUser := func(id string) bool { return id == user.ID }
	for _, applies := range []func(string) bool{isEveryone, isRole, isUser} {
		var allow Permissions
		for _, o := range c.overwrites {
			if applies(o.ID) {
				granted, allow = granted&^o.Deny, allow|o.Allow
			}
		}
		granted |= allow
	}
	return granted
}

func (c *Channel) visibleTo(user *User) bool {
	switch {
	case c.Guild == nil:
		return true
	case c.Type == channelPrivateThread && !slices.Contains(c.Thread.Members, user):
		return c.permissions(user).allow(ViewChannel | ManageThreads)
	}
	return c.permissions(user).allow(ViewChannel)
}

func (c *Channel) visibleToBot() bool {
	needed := ViewChannel
	if c.Type == channelPrivateThread && !c.Thread.Joined {
		needed |= ManageThreads
	}
	return c.hasBot() && c.botMay.allow(needed)
}

// flagObfuscated marks a channel that the bot cannot view. The gateway then gives false overwrites for it.
const flagObfuscated = 1 << 17

func (c *Channel) wire() object {
	wire := object{"id": c.ID, "guild_id": c.Guild.ID, "type": c.Type, "name": c.Name, "flags": 0}
	if c.Thread != nil {
		wire["parent_id"], wire["thread_metadata"] = c.Thread.Parent.ID, c.Thread
		return wire
	}
	overwrites := c.overwrites
	if !c.visibleToBot() {
		wire["name"], wire["flags"] = "___hidden___", flagObfuscated
		overwrites = []Overwrite{{ID: c.Guild.ID, Deny: ViewChannel}}
	}
	typed := []object{}
	for _, o := range overwrites {
		kind := 0 // a role
		if c.server.users[o.ID] != nil {
			kind = 1
		}
		typed = append(typed, object{"id": o.ID, "type": kind, "allow": o.Allow, "deny": o.Deny})
	}
	wire["permission_overwrites"] = typed
	return wire
}

// isListedThread reports whether the gateway tells of a thread, which it does while that is active and in view.
func (c *Channel) isListedThread() bool {
	return c.Thread != nil && !c.Thread.Archived && c.visibleToBot()
}

// announce tells the bot of a change to a channel: CREATE, UPDATE or DELETE.
func (c *Channel) announce(change string) {
	switch {
	case c.Guild == nil || !c.Guild.installed:
	case c.Thread == nil:
		c.server.announce(c.Guild, "CHANNEL_"+change, c.wire())
	case c.isListedThread():
		c.server.announce(c.Guild, "THREAD_"+change, c.wire())
	}
}

// wireChannels describes some of a server's channels and threads, oldest first.
func (g *Guild) wireChannels(keep func(*Channel) bool) []object {
	wire := []object{}
	for _, c := range g.server.channels {
		if c.Guild == g && keep(c) {
			wire = append(wire, c.wire())
		}
	}
	slices.SortFunc(wire, func(a, b object) int { return cmp.Compare(a["id"].(string), b["id"].(string)) })
	return wire
}

// listChannels leaves out threads, and the channels that the bot cannot view.
func (g *Guild) listChannels(call) ([]byte, *Refusal) {
	return encode(g.wireChannels(func(c *Channel) bool { return c.Thread == nil && c.visibleToBot() })), nil
}

func (c *Channel) get(call) ([]byte, *Refusal) { return encode(c.wire()), nil }

func (c *Channel) getThreadMember(request call) ([]byte, *Refusal) {
	user := c.server.users[request.PathValue("user")]
	switch {
	case c.Thread == nil:
		return nil, errWrongChannelType
	case !slices.Contains(c.Thread.Members, user):
		return nil, errUnknownMember
	}
	return encode(object{"id": c.ID, "user_id": user.ID, "flags": 0}), nil
}
