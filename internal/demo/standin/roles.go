package standin

import (
	"net/http"
	"slices"
)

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

func (s *Server) inGuild(serve func(*Guild, call) ([]byte, *Refusal)) endpoint {
	return s.botOnly(func(c call) ([]byte, *Refusal) {
		guild := s.guildOf(c)
		if guild == nil {
			return nil, refuse(codeUnknownGuild)
		}
		return serve(guild, c)
	})
}

func (g *Guild) listRoles(call) ([]byte, *Refusal) {
	return encode(append([]*Role{g.role(g.ID)}, g.roles...)), nil
}

// changeRole gives a role with PUT, and takes it with DELETE.
func (g *Guild) changeRole(c call) ([]byte, *Refusal) {
	user, role := g.server.users[c.PathValue("user")], g.role(c.PathValue("role"))
	switch {
	case user == nil:
		return nil, refuse(codeUnknownMember)
	case role == nil || role.ID == g.ID:
		return nil, refuse(codeUnknownRole)
	case !g.BotRole.Permissions.allow(ManageRoles) || role.Managed || role.Position >= g.BotRole.Position:
		return nil, refuse(codeNoPermission)
	}
	g.setRole(user.ID, role, c.Method == http.MethodPut)
	return nil, nil
}
