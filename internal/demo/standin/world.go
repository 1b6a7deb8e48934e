package standin

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that the stand-in knows.
const (
	Administrator   Permissions = 1 << 3
	ManageServer    Permissions = 1 << 5
	ViewChannel     Permissions = 1 << 10
	SendMessages    Permissions = 1 << 11
	ManageMessages  Permissions = 1 << 13
	EmbedLinks      Permissions = 1 << 14
	AttachFiles     Permissions = 1 << 15
	ReadHistory     Permissions = 1 << 16
	MentionEveryone Permissions = 1 << 17
	Connect         Permissions = 1 << 20
	ManageRoles     Permissions = 1 << 28
	UseCommands     Permissions = 1 << 31
	ManageThreads   Permissions = 1 << 34
	CreateThreads   Permissions = 1 << 35
	SendInThreads   Permissions = 1 << 38
	CreateEvents    Permissions = 1 << 44

	// Everyday is what members and the bot have unless told otherwise.
	Everyday = ViewChannel | SendMessages | EmbedLinks | AttachFiles | ReadHistory | UseCommands |
		CreateThreads | SendInThreads
)

// MarshalText writes the decimal string that Discord uses.
func (p Permissions) MarshalText() ([]byte, error) {
	return strconv.AppendUint(nil, uint64(p), 10), nil
}

func (p Permissions) allow(needed Permissions) bool {
	return p&needed == needed || p&Administrator != 0
}

// User is an account. Every user has the app installed on their account.
type User struct {
	ID       string `json:"id"`
	Username string `json:"username"`
	Name     string `json:"global_name"`
	Bot      bool   `json:"bot,omitempty"`

	server    *Server
	dm, group *Channel
}

// AddUser makes an account with this display name.
func (s *Server) AddUser(name string) *User {
	defer s.change()()
	username := strings.ToLower(strings.ReplaceAll(name, " ", ""))
	user := &User{ID: s.newID(), Username: username, Name: name, server: s}
	s.users[user.ID] = user
	return user
}

// DM seats the user in their direct messages with the bot.
func (u *User) DM() Seat { return u.privately(&u.dm, channelDM) }

// GroupDM seats the user in a chat that the bot is no part of, and where it
// works only as a user-installed app.
func (u *User) GroupDM() Seat { return u.privately(&u.group, channelGroup) }

func (u *User) privately(channel **Channel, kind int) Seat {
	defer u.server.change()()
	if *channel == nil {
		*channel = u.server.addChannel(nil, "", kind, nil)
	}
	return (*channel).As(u)
}

// Guild is a server. Every user is a member of it.
type Guild struct {
	ID   string
	Name string
	// BotRole comes with the bot, and holds what it may do in the whole server.
	BotRole *Role

	server     *Server
	installed  bool // the bot is a member
	authorized bool // the server has the commands, as it may without the bot
	created    time.Time
	creations  []time.Time // of commands, in the last day
	roles      []*Role
	members    map[string]Member
	events     []Event
	moderation Moderation
}

// Member is what sets a user apart in a server.
type Member struct {
	Nick        string
	Roles       []*Role
	Permissions Permissions // beyond Everyday
}

// firstGuild is the time in the first guild's ID, a multiple of any usual shard count.
const firstGuild = 720720 * 300_000

// AddGuild makes a server and adds the bot to it.
func (s *Server) AddGuild(name string) *Guild {
	g := s.AddGuildWithoutBot(name)
	g.AddBot()
	return g
}

// AddGuildWithoutBot makes a server that has the commands but no bot user,
// as after a new application's own install link.
func (s *Server) AddGuildWithoutBot(name string) *Guild {
	defer s.change()()
	// Guilds are dated a millisecond apart, so that they fall on the shards in turn.
	id := strconv.FormatUint(uint64(firstGuild+len(s.guilds))<<serialBits, 10)
	g := &Guild{ID: id, Name: name, server: s, authorized: true, created: s.Now(), members: map[string]Member{}}
	g.BotRole = g.addRole(Role{Name: s.Bot.Name, Managed: true, Permissions: Everyday})
	g.setRole(s.Bot.ID, g.BotRole, true)
	s.guilds = append(s.guilds, g)
	return g
}

// RemoveBot takes the bot out of the server, where it then works only as a
// user-installed app.
func (g *Guild) RemoveBot() {
	defer g.server.change()()
	g.installed, g.authorized = false, false
	g.server.announce(g, "GUILD_DELETE", object{"id": g.ID})
}

// Outage tells the bot that the server is unavailable, which is no removal.
func (g *Guild) Outage() {
	defer g.server.change()()
	g.server.announce(g, "GUILD_DELETE", object{"id": g.ID, "unavailable": true})
}

// AddBot makes the bot a member, or ends an Outage.
func (g *Guild) AddBot() {
	defer g.server.change()()
	g.installed, g.authorized = true, true
	g.server.announce(g, "GUILD_CREATE", g.wire())
}

// SetMember gives the user a nickname, roles and permissions in the server.
func (g *Guild) SetMember(user *User, member Member) {
	defer g.server.change()()
	g.members[user.ID] = member
}

func (g *Guild) permissions(user *User) Permissions {
	granted := Everyday | g.members[user.ID].Permissions
	for _, role := range g.members[user.ID].Roles {
		granted |= role.Permissions
	}
	return granted
}

func (g *Guild) wire() object {
	return object{
		"id": g.ID, "name": g.Name, "joined_at": g.created, "unavailable": false,
		"roles":    append([]*Role{g.role(g.ID)}, g.roles...),
		"channels": g.wireChannels(func(c *Channel) bool { return c.Thread == nil }),
		"threads":  g.wireChannels((*Channel).isListedThread),
	}
}

// wireMember describes a member, all but their account.
func (g *Guild) wireMember(user *User) object {
	member := g.members[user.ID]
	roles := []string{}
	for _, role := range member.Roles {
		roles = append(roles, role.ID)
	}
	wire := object{"nick": nil, "roles": roles, "permissions": g.permissions(user), "joined_at": g.created}
	if member.Nick != "" {
		wire["nick"] = member.Nick
	}
	return wire
}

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

// Thread is what sets a thread apart. Posting in a locked one takes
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
	delete(c.server.channels, c.ID)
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

// find returns the first item that matches, or the zero value.
func find[T any](items []T, match func(T) bool) (found T) {
	if i := slices.IndexFunc(items, match); i >= 0 {
		return items[i]
	}
	return found
}
