package chat

import "time"

// A RoleChange gives a member a role, or takes it. Making it twice does no harm.
type RoleChange struct {
	Server, Role, User string
	Give               bool
}

// A ScheduledEvent is an entry in a server's list of events. All its text is plain, but for a channel's mention.
type ScheduledEvent struct {
	Server, Channel   string
	Name, Description string
	Start, End        time.Time
}

// A Hindrance is an error that only a server's moderators can mend. It is a phrase for them to read.
type Hindrance string

func (h Hindrance) Error() string { return string(h) }

// Reach is what the bot can do in a server beyond posting.
type Reach struct {
	// RoleFault says why the bot must not give the role that was asked about, whatever its permissions.
	RoleFault Hindrance
	// AboveAsker is set if the asker could not give that role themselves.
	AboveAsker bool
	// Missing names the permissions that were asked about and that the bot lacks. Link grants them.
	Missing []string
	Link    string
}
