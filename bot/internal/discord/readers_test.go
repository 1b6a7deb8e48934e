package discord

import (
	"testing"

	"github.com/bwmarrin/discordgo"
)

func TestAStaffChannelMustBePrivateWhereOnlyARoleSeesChannels(t *testing.T) {
	l := new(Client).newLayout("server", []role{
		{ID: "server"},
		{ID: "members", Permissions: viewChannel | discordgo.PermissionMentionEveryone},
		{ID: "moderators", Permissions: viewChannel | discordgo.PermissionManageMessages},
		{ID: "hosts"},
	}, nil)
	letIn := overwrite{ID: "hosts", Allow: viewChannel}
	for name, c := range map[string]struct {
		overwrites []overwrite
		refused    bool
	}{
		"an ordinary channel":  {nil, true},
		"hosts let in as well": {[]overwrite{letIn}, true},
		"hidden from members":  {[]overwrite{{ID: "members", Deny: viewChannel}}, false},
		"private, with a role": {[]overwrite{{ID: "server", Deny: viewChannel}, letIn}, false},
	} {
		refusal := audience{layout: l, channel: channel{Overwrites: c.overwrites}}.staffRefusal()
		if (refusal != "") != c.refused {
			t.Errorf("%s: the refusal is %q", name, refusal)
		}
	}
}
