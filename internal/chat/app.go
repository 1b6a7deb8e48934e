package chat

import (
	"context"
	"strconv"
)

// An App holds the commands and jobs that the bot runs.
type App struct {
	Commands []Command
	// Jobs run beside the commands, from the first connection until the context ends.
	Jobs []Job
	// OnServers is called with each event, in order. After an error it is called again with the same one.
	OnServers func(ctx context.Context, event ServerEvent) error
}

// A Job is background work, such as a timer.
type Job func(ctx context.Context, channels Channels)

// A ServerEvent reports a change to the bot's membership, or to a server's channels. Outages are not reported.
type ServerEvent struct {
	// Present lists servers that have the bot, and Removed those that just dropped it.
	Present, Removed []string
	// Used lists servers that lack the bot, but where someone has just used its commands.
	Used []string
	// Complete is set on connecting, when Present is every server of the Shard.
	Complete bool
	Shard    Shard
	Channels *ChannelChange
}

// A Shard is one process's share of the servers.
type Shard struct{ ID, Count int }

// Holds applies Discord's formula for which shard serves a server.
func (s Shard) Holds(guildID string) bool {
	id, err := strconv.ParseUint(guildID, 10, 64)
	return err == nil && int((id>>22)%uint64(max(1, s.Count))) == s.ID
}

// Readers tells who can see a channel. Where the bot cannot tell, it assumes that nobody can.
type Readers struct {
	// Asker is set if the member who made the request can.
	Asker bool
	// All is set if every member can.
	All bool
	// Deleted is set if the channel no longer exists.
	Deleted bool
}

// A ChannelChange tells that some of a server's channels may have become hidden, or that one was deleted.
type ChannelChange struct {
	Server string
	// Readers is like that of a [Request], for an asker who has no role.
	Readers func(ctx context.Context, channelID string) (Readers, error)
	// Deleted is the ID of a channel that was deleted, and FormerReaders lists roles whose members could all see it.
	Deleted       string
	FormerReaders []string
}

// A Setup is what a server's hosts ask of the bot beyond posting. Each part may be empty.
type Setup struct {
	ChampionRole, StaffChannel string
	ListsEvents                bool
}

// Reach says how much of a [Setup] the bot is able to do.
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
