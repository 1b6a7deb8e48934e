package standin

import (
	"net/http"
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
	roles      []*Role
	members    map[string]Member
	events     []Event
	moderation Moderation
}

// Member holds a user's settings in one server.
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

// botGuilds lists the servers of which the bot is a member.
func (s *Server) botGuilds() []*Guild {
	return slices.DeleteFunc(slices.Clone(s.guilds), func(g *Guild) bool { return !g.installed })
}

// RemoveBot takes the bot out of the server, where it then works only as a
// user-installed app.
func (g *Guild) RemoveBot() {
	defer g.server.change()()
	g.installed, g.authorized = false, false
	g.server.announce(g, "GUILD_DELETE", object{"id": g.ID})
}

// Outage tells the bot that the server is unavailable, which is not a removal.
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

func (g *Guild) get(call) ([]byte, *Refusal) { return encode(g.wire()), nil }

func (g *Guild) getMember(c call) ([]byte, *Refusal) {
	user := g.server.users[c.PathValue("user")]
	if user == nil {
		return nil, errUnknownMember
	}
	member := g.wireMember(user)
	member["user"] = user
	delete(member, "permissions") // Only an interaction gives them.
	return encode(member), nil
}

// wireMember describes a member, without their account.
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

// Role is a role of a server.
type Role struct {
	ID          string      `json:"id"`
	Name        string      `json:"name"`
	Mentionable bool        `json:"mentionable"`
	Position    int         `json:"position"` // the greater, the higher
	Permissions Permissions `json:"permissions"`
	Managed     bool        `json:"managed"` // by an app, so that nobody can give it
}

// AddRole makes a role that anyone may mention. As in Discord, it is the lowest.
func (g *Guild) AddRole(name string) *Role {
	defer g.server.change()()
	role := g.addRole(Role{Name: name, Mentionable: true})
	g.server.announce(g, "GUILD_ROLE_CREATE", object{"guild_id": g.ID, "role": role})
	return role
}

func (g *Guild) addRole(role Role) *Role {
	for _, other := range g.roles {
		other.Position++
	}
	role.ID, role.Position = g.server.newID(), 1
	g.roles = append(g.roles, &role)
	return &role
}

// EditRole changes a role, such as the BotRole.
func (g *Guild) EditRole(role *Role, edit func(*Role)) {
	defer g.server.change()()
	edit(role)
	g.server.announce(g, "GUILD_ROLE_UPDATE", object{"guild_id": g.ID, "role": role})
}

// DeleteRole removes a role from the server and its members.
func (g *Guild) DeleteRole(role *Role) {
	defer g.server.change()()
	g.roles = slices.DeleteFunc(g.roles, func(r *Role) bool { return r == role })
	for user := range g.members {
		g.setRole(user, role, false)
	}
	g.server.announce(g, "GUILD_ROLE_DELETE", object{"guild_id": g.ID, "role_id": role.ID})
}

// Holders names the users who have a role, in alphabetical order.
func (g *Guild) Holders(role *Role) (names []string) {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	for user, member := range g.members {
		if slices.Contains(member.Roles, role) {
			names = append(names, g.server.users[user].Name)
		}
	}
	slices.Sort(names)
	return names
}

func (g *Guild) setRole(user string, role *Role, held bool) {
	member := g.members[user]
	member.Roles = slices.DeleteFunc(slices.Clone(member.Roles), func(r *Role) bool { return r == role })
	if held {
		member.Roles = append(member.Roles, role)
	}
	g.members[user] = member
}

func (g *Guild) role(id string) *Role {
	if id == g.ID {
		return &Role{ID: id, Name: "@everyone", Permissions: Everyday}
	}
	return find(g.roles, func(r *Role) bool { return r.ID == id })
}

func (g *Guild) listRoles(call) ([]byte, *Refusal) {
	return encode(append([]*Role{g.role(g.ID)}, g.roles...)), nil
}

// changeRole gives a role with PUT, and takes it with DELETE.
func (g *Guild) changeRole(c call) ([]byte, *Refusal) {
	user, role := g.server.users[c.PathValue("user")], g.role(c.PathValue("role"))
	switch {
	case user == nil:
		return nil, errUnknownMember
	case role == nil || role.ID == g.ID:
		return nil, errUnknownRole
	case !g.BotRole.Permissions.allow(ManageRoles) || role.Managed || role.Position >= g.BotRole.Position:
		return nil, errNoPermission
	}
	g.setRole(user.ID, role, c.Method == http.MethodPut)
	return nil, nil
}
