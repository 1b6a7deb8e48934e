package chat

import "time"

// A RoleChange gives a member a role, or takes it. Making it twice does no harm.
type RoleChange struct {
	Server string `json:"server"`
	Role   string `json:"role"`
	User   string `json:"user"`
	Give   bool   `json:"give"`
}

// A ScheduledEvent is an entry in a server's list of events. All its text is plain, but for a channel's mention.
type ScheduledEvent struct {
	Server      string    `json:"server"`
	Channel     string    `json:"channel"`
	Name        string    `json:"name"`
	Description string    `json:"description"`
	Start       time.Time `json:"start"`
	End         time.Time `json:"end"`
}

// Reach is what the bot can do in a server beyond posting.
type Reach struct {
	// RoleFault says why the bot must not give the role that was asked about, whatever its permissions.
	RoleFault Refusal
	// AboveAsker is set if the asker could not give that role themselves.
	AboveAsker bool
	// Missing names the permissions that were asked about and that the bot lacks. Link grants them.
	Missing []string
	Link    string
}
