package bot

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

// A channel is what an interaction tells of one.
type channel struct {
	Type   discordgo.ChannelType
	Thread struct{ Locked bool } `json:"thread_metadata"`
	// Granted holds the bot's permissions, unless Discord left them out.
	Granted *int64 `json:"app_permissions,string"`
}

// postingPermissions lists what the bot's own posts need. Replies to commands need nothing.
func (c channel) postingPermissions() []permission {
	send := permission{discordgo.PermissionSendMessages, "Send Messages"}
	if kind := (discordgo.Channel{Type: c.Type}); kind.IsThread() {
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
	for _, needed := range c.postingPermissions() {
		if !allows(*c.Granted, needed.bit) {
			access.Missing = append(access.Missing, needed.name)
		}
	}
	access.MembersOnly = c.Type == discordgo.ChannelTypeGuildPrivateThread &&
		!allows(*c.Granted, discordgo.PermissionManageThreads)
	return access
}

func allows(granted, bit int64) bool { return granted&(bit|discordgo.PermissionAdministrator) != 0 }

// invitedPermissions lists what the bot asks of a server: enough to post in text channels and their threads.
func invitedPermissions() []permission {
	return append(channel{}.postingPermissions(), sendInThreads)
}

func inviteLink(applicationID string) string {
	var bits int64
	for _, needed := range invitedPermissions() {
		bits |= needed.bit
	}
	return fmt.Sprintf("%s/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d",
		discordOrigin, applicationID, bits)
}
