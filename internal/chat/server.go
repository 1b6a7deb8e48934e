package chat

import "time"

// A RoleChange gives a member a role, or takes it. Making it twice does no harm.
type RoleChange struct {
	Server string `json:"server"`
	Role   string `json:"role"`
	User   string `json:"user"`
	Give   bool   `json:"give"`
	// Staff is the staff channel, if there is one, which a role that is given must not open.
	Staff string `json:"staff,omitzero"`
}

// ErrOpensStaff refuses a role that would let a winner into the staff channel.
const ErrOpensStaff Refusal = "the role opens the staff channel, which winning must not do"

// A ScheduledEvent is an entry in a server's list of events. All its text is plain, but for a channel's mention.
type ScheduledEvent struct {
	Server      string    `json:"server"`
	Channel     string    `json:"channel"`
	Name        string    `json:"name"`
	Description string    `json:"description"`
	Start       time.Time `json:"start"`
	End         time.Time `json:"end"`
}

// A Setup is what a server's hosts ask of the bot beyond posting. Each part may be empty.
type Setup struct {
	ChampionRole, StaffChannel string
	ListsEvents                bool
}

// Reach is what the bot can do of a [Setup].
type Reach struct {
	// RoleFault says why the bot must not give the champion's role, whatever its permissions.
	RoleFault Refusal
	// StaffFault says why the staff channel must not be used.
	StaffFault Refusal
	// AboveAsker is set if the asker could not give that role themselves.
	AboveAsker bool
	// Missing names the permissions that it needs and the bot lacks. Link grants them.
	Missing []string
	Link    string
}
