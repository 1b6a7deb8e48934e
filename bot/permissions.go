package bot

import (
	"fmt"

	"github.com/bwmarrin/discordgo"
)

type permission struct {
	bit  int64
	name string
}

// postingPermissions lists what the bot's own posts need. Replies to commands need nothing.
func postingPermissions(inThread bool) []permission {
	send := permission{discordgo.PermissionSendMessages, "Send Messages"}
	if inThread {
		send = permission{discordgo.PermissionSendMessagesInThreads, "Send Messages in Threads"}
	}
	return []permission{
		{discordgo.PermissionViewChannel, "View Channel"},
		send,
		{discordgo.PermissionEmbedLinks, "Embed Links"},
		{discordgo.PermissionAttachFiles, "Attach Files"},
		// After an outage the bot looks for its post, so as not to make it twice.
		{discordgo.PermissionReadMessageHistory, "Read Message History"},
	}
}

func missingPermissions(granted int64, inThread bool) (names []string) {
	for _, needed := range postingPermissions(inThread) {
		if !allows(granted, needed.bit) {
			names = append(names, needed.name)
		}
	}
	return names
}

func allows(granted, bit int64) bool { return granted&(bit|discordgo.PermissionAdministrator) != 0 }

func inviteLink(applicationID string) string {
	var bits int64
	for _, needed := range append(postingPermissions(false), postingPermissions(true)...) {
		bits |= needed.bit
	}
	return fmt.Sprintf("%s/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d",
		discordOrigin, applicationID, bits)
}
