package discord

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/internal/chat"
)

// RolesIn returns a way to ask for one member's roles, which unlike a list of members needs no privileged intent.
func (c *Client) RolesIn(guildID string) func(ctx context.Context, userID string) ([]string, error) {
	return func(ctx context.Context, userID string) ([]string, error) {
		ctx, cancel := context.WithTimeout(ctx, postTime)
		defer cancel()
		member, err := Get[struct{ Roles []string }](ctx, c, discordgo.EndpointGuildMember(guildID, userID))
		if Status(err) == http.StatusNotFound || Status(err) == http.StatusForbidden {
			return nil, nil // The member has left, or the bot has.
		}
		return member.Roles, err
	}
}

var manageRoles = permission{discordgo.PermissionManageRoles, "Manage Roles"}

func (p permission) lacking() chat.Refusal {
	return chat.Refusal("I lack the permission " + p.name)
}

type role struct {
	ID          string
	Position    int
	Managed     bool
	Permissions int64 `json:",string"`
	Tags        struct {
		Bot string `json:"bot_id"`
	}
}

// above orders roles as Discord does: by position, and then the older first.
func (r role) above(other role) bool {
	return cmp.Or(r.Position-other.Position, len(other.ID)-len(r.ID), strings.Compare(other.ID, r.ID)) > 0
}

// moderation holds the permissions that give power over other members, or over what they write.
const moderation = discordgo.PermissionAdministrator | discordgo.PermissionManageServer |
	discordgo.PermissionManageChannels | discordgo.PermissionManageRoles | discordgo.PermissionManageWebhooks |
	discordgo.PermissionManageMessages | discordgo.PermissionManageThreads | discordgo.PermissionManageEvents |
	discordgo.PermissionVoiceMuteMembers | discordgo.PermissionVoiceDeafenMembers |
	discordgo.PermissionVoiceMoveMembers | discordgo.PermissionMentionEveryone | pinMessages

const pinMessages = 1 << 51 // discordgo lacks the bit.

// A hierarchy is what decides whether the bot may give a role. It is freshly fetched, and one goroutine uses it.
type hierarchy struct {
	*layout
	// own lists the bot's roles.
	own []string
	// staff is nil if there is no staff channel.
	staff *audience
}

func (c *Client) hierarchy(ctx context.Context, guildID, selfID, staffChannel string) (h hierarchy, err error) {
	if h.layout, err = c.fetchLayout(ctx, guildID); err != nil {
		return h, err
	}
	if staffChannel != "" {
		staff, err := h.audience(ctx, staffChannel)
		if err != nil {
			return h, err
		}
		h.staff = &staff
	}
	h.own, err = c.RolesIn(guildID)(ctx, selfID)
	return h, err
}

func (h hierarchy) outranks(held []string, roleID string) bool {
	return slices.ContainsFunc(held, func(id string) bool { return h.roles[id].above(h.roles[roleID]) })
}

// fault says why the bot must not give a role, or is empty.
func (h hierarchy) fault(roleID string) chat.Refusal {
	switch r, exists := h.roles[roleID]; {
	case !exists:
		return "the role no longer exists"
	case r.Managed:
		return "the role belongs to an app or a subscription, so nobody can give it"
	case r.Permissions&^h.granted(nil) != 0:
		return "the role carries permissions, which winning must not grant; clear them in its settings"
	case !h.outranks(h.own, roleID):
		return "the role is not below my own; drag mine above it in the server's roles"
	}
	moderates := func(o overwrite) bool { return o.ID == roleID && o.Allow&moderation != 0 }
	for _, c := range h.channels {
		if slices.ContainsFunc(c.Overwrites, moderates) {
			return "a channel's own permissions let the role moderate there, which winning must not grant"
		}
	}
	switch {
	case h.staff == nil || h.staff.deleted || h.staff.byDefault():
	case !h.staff.channel.known():
		return "I cannot see the staff channel, so I cannot tell whether the role opens it"
	case h.staff.privateThread == "" && h.staff.allows(member{roles: []string{roleID}}, viewChannel):
		return chat.ErrOpensStaff
	}
	return ""
}

// ReachIn returns a way to ask what the bot, as the user selfID, can do in the server of an interaction.
func (c *Client) ReachIn(in *Interaction, selfID string) func(context.Context, chat.Setup) (chat.Reach, error) {
	return func(ctx context.Context, setup chat.Setup) (reach chat.Reach, err error) {
		ctx, cancel := context.WithTimeout(ctx, postTime)
		defer cancel()
		h, err := c.hierarchy(ctx, in.GuildID, selfID, setup.StaffChannel)
		if err != nil {
			return reach, err
		}
		if h.staff != nil {
			reach.StaffFault = h.staff.staffFault()
		}
		var needed []permission
		if roleID := setup.ChampionRole; roleID != "" {
			needed = append(needed, manageRoles)
			reach.RoleFault = h.fault(roleID)
			// The owner has every permission, and needs no role.
			reach.AboveAsker = !allows(in.Member.Permissions, discordgo.PermissionAdministrator) &&
				!h.outranks(in.Member.Roles, roleID)
		}
		if setup.ListsEvents {
			needed = append(needed, createEvents)
		}
		granted := h.granted(h.own)
		reach.Missing = missing(granted, needed)
		// Following a link replaces the permissions of the bot's role, so it asks again for those that it has.
		for _, p := range []permission{manageRoles, createEvents, {bit: discordgo.PermissionCreatePublicThreads}} {
			if granted&p.bit != 0 {
				needed = append(needed, p)
			}
		}
		reach.Link = linkFor(in.ApplicationID, append(invitedPermissions(), needed...))
		return reach, nil
	}
}

func (c channels) ChangeRole(ctx context.Context, change chat.RoleChange) error {
	ctx, cancel := context.WithTimeout(ctx, postTime)
	defer cancel()
	// The role may have been moved, or given permissions, since a host chose it.
	h, err := c.client.hierarchy(ctx, change.Server, c.selfID, change.Staff)
	switch {
	case Status(err) == http.StatusForbidden, Status(err) == http.StatusNotFound:
		return chat.Refusal("I am not a member of the server")
	case err != nil:
		return err
	case change.Give && h.fault(change.Role) != "":
		return h.fault(change.Role)
	}
	request := call{
		method: http.MethodDelete, url: discordgo.EndpointGuildMemberRole(change.Server, change.User, change.Role),
	}
	if change.Give {
		request.method = http.MethodPut
	}
	_, err = c.client.do(ctx, request)
	switch Status(err) {
	case http.StatusNotFound: // The member has left, or the role that they were to lose is gone.
		return nil
	case http.StatusForbidden:
		return cmp.Or(h.fault(change.Role), manageRoles.lacking())
	}
	return channelError(err)
}
