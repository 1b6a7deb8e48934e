package discord

import (
	"fmt"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/internal/chat"
)

type permission struct {
	bit  int64
	name string
}

var sendInThreads = permission{discordgo.PermissionSendMessagesInThreads, "Send Messages in Threads"}

// A channel is what Discord tells of one, or of a thread.
type channel struct {
	ID         string
	Type       discordgo.ChannelType
	ParentID   string `json:"parent_id"`
	Flags      int
	Overwrites []overwrite           `json:"permission_overwrites"`
	Thread     struct{ Locked bool } `json:"thread_metadata"`
	// Granted holds the bot's permissions, which only an interaction gives.
	Granted *int64 `json:"app_permissions,string"`

	deleted bool
	// withheld is set if Discord would tell nothing of the channel.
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

// CanViewChannel reports whether the bot may view the channel of the interaction.
func (in *Interaction) CanViewChannel() bool {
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
