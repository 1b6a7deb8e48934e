package discord

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/internal/chat"
)

type permission struct {
	bit  int64
	name string
}

var sendInThreads = permission{discordgo.PermissionSendMessagesInThreads, "Send Messages in Threads"}

// A channel is Discord's description of a channel or a thread.
type channel struct {
	ID         string
	Type       discordgo.ChannelType
	ParentID   string `json:"parent_id"`
	Flags      int
	Overwrites []overwrite                     `json:"permission_overwrites"`
	Thread     struct{ Locked, Archived bool } `json:"thread_metadata"`
	// Granted holds the bot's permissions, which only an interaction gives.
	Granted *int64 `json:"app_permissions,string"`

	deleted bool
	// withheld is set if Discord refused to describe the channel.
	withheld bool
}

// known reports whether the overwrites are the channel's own. The gateway fakes them if the bot cannot view it.
func (c channel) known() bool {
	const obfuscated = 1 << 17
	return !c.withheld && c.Flags&obfuscated == 0
}

func (c channel) isThread() bool { return (&discordgo.Channel{Type: c.Type}).IsThread() }

// postingPermissions lists what the bot's own posts need. Replies to commands need nothing.
func (c channel) postingPermissions() []permission {
	send := permission{discordgo.PermissionSendMessages, "Send Messages"}
	if c.isThread() {
		send = sendInThreads
	}
	needed := []permission{
		{discordgo.PermissionViewChannel, "View Channel"},
		send,
		{discordgo.PermissionEmbedLinks, "Embed Links"},
		{discordgo.PermissionAttachFiles, "Attach Files"},
		// After an outage the bot looks for its post, so as not to make it twice.
		{discordgo.PermissionReadMessageHistory, "Read Message History"},
	}
	switch {
	case c.Thread.Locked:
		return append(needed, permission{discordgo.PermissionManageThreads, "Manage Threads (the thread is locked)"})
	case c.Type == discordgo.ChannelTypeGuildVoice, c.Type == discordgo.ChannelTypeGuildStageVoice:
		return append(needed, permission{discordgo.PermissionVoiceConnect, "Connect"})
	}
	return needed
}

func (c channel) access() (access chat.Access) {
	if c.Granted == nil {
		return access
	}
	access.Missing = missing(*c.Granted, c.postingPermissions())
	access.MembersOnly = c.Type == discordgo.ChannelTypeGuildPrivateThread &&
		!allows(*c.Granted, discordgo.PermissionManageThreads)
	access.NoThreads = !allows(*c.Granted, discordgo.PermissionCreatePublicThreads)
	return access
}

// MissingFromInvite names the permissions of [InviteLink] that are not among those granted.
func MissingFromInvite(granted int64) []string { return missing(granted, invitedPermissions()) }

func missing(granted int64, needed []permission) (names []string) {
	for _, p := range needed {
		if !allows(granted, p.bit) {
			names = append(names, p.name)
		}
	}
	return names
}

// canViewChannel is about the bot, not the member.
func (in *Interaction) canViewChannel() bool {
	return in.AppPermissions != nil && allows(*in.AppPermissions, discordgo.PermissionViewChannel)
}

func allows(granted, bit int64) bool { return granted&(bit|discordgo.PermissionAdministrator) != 0 }

// invitedPermissions lists what the bot asks of a server: enough to post in text channels and their threads.
func invitedPermissions() []permission {
	return append(channel{}.postingPermissions(), sendInThreads)
}

// InviteLink adds the bot to a server, with the permissions that it needs.
func InviteLink(applicationID string) string { return linkFor(applicationID, invitedPermissions()) }

func linkFor(applicationID string, permissions []permission) string {
	var bits int64
	for _, needed := range permissions {
		bits |= needed.bit
	}
	return fmt.Sprintf("%s/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d",
		discordOrigin, applicationID, bits)
}

// setupTime bounds the questions to Discord about a member's roles or a server's setup.
const setupTime = 30 * time.Second

// rolesIn returns a way to ask for one member's roles, which unlike a list of members needs no privileged intent.
func (c *Client) rolesIn(guildID string) func(ctx context.Context, userID string) ([]string, error) {
	return func(ctx context.Context, userID string) ([]string, error) {
		ctx, cancel := context.WithTimeout(ctx, setupTime)
		defer cancel()
		member, err := Get[struct{ Roles []string }](ctx, c, discordgo.EndpointGuildMember(guildID, userID))
		if isOutOfReach(err) {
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

// A hierarchy is what decides whether the bot may give a role. It is fetched for one use, by one goroutine.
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
	h.own, err = c.rolesIn(guildID)(ctx, selfID)
	return h, err
}

func (h hierarchy) outranks(held []string, roleID string) bool {
	return slices.ContainsFunc(held, func(id string) bool { return h.roles[id].above(h.roles[roleID]) })
}

// refusal says why the bot must not give a role. It is empty if the bot may.
func (h hierarchy) refusal(roleID string) chat.Refusal {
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

// reachIn returns the [chat.Request.Reach] of an interaction.
func (c *Client) reachIn(in *Interaction) func(context.Context, chat.Setup) (chat.Reach, error) {
	return func(ctx context.Context, setup chat.Setup) (reach chat.Reach, err error) {
		ctx, cancel := context.WithTimeout(ctx, setupTime)
		defer cancel()
		h, err := c.hierarchy(ctx, in.GuildID, in.ApplicationID, setup.StaffChannel) // A bot's user has that ID too.
		if err != nil {
			return reach, err
		}
		if h.staff != nil {
			reach.StaffFault = h.staff.staffRefusal()
		}
		var needed []permission
		if roleID := setup.ChampionRole; roleID != "" {
			needed = append(needed, manageRoles)
			reach.RoleFault = h.refusal(roleID)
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
	// The role may have been moved, or given permissions, since a host chose it.
	h, err := c.client.hierarchy(ctx, change.Server, c.selfID, change.Staff)
	switch {
	case isOutOfReach(err):
		return chat.Refusal("I am not a member of the server")
	case err != nil:
		return err
	case change.Give && h.refusal(change.Role) != "":
		return h.refusal(change.Role)
	}
	request := call{
		method: http.MethodDelete, url: discordgo.EndpointGuildMemberRole(change.Server, change.User, change.Role),
	}
	if change.Give {
		request.method = http.MethodPut
	}
	err = unlessGone(c.client.do(ctx, request)) // The member may have left, or the role that they were to lose be gone.
	if Status(err) == http.StatusForbidden {
		return cmp.Or(h.refusal(change.Role), manageRoles.lacking())
	}
	return channelError(err)
}
