package chat

import (
	"context"
	"errors"
	"strconv"
	"time"
)

// An App is all that the bot does.
type App struct {
	Commands []Command
	// Jobs run beside the commands, from the first connection until the context ends.
	Jobs []Job
	// OnServers hears, in order, where the bot is a member. It is asked again after an error.
	OnServers func(ctx context.Context, event ServerEvent) error
}

// A Job is background work, such as a timer.
type Job func(ctx context.Context, channels Channels)

// A ServerEvent tells of the bot's membership. An outage of a server is none.
type ServerEvent struct {
	// Present lists servers that have the bot, and Removed those that just dropped it.
	Present, Removed []string
	// Used lists servers that lack the bot, but where someone has just used its commands.
	Used []string
	// Complete is set on connecting, when Present is every server of the Shard.
	Complete bool
	Shard    Shard
}

// A Shard is one process's share of the servers.
type Shard struct{ ID, Count int }

// Holds applies Discord's formula for which shard serves a server.
func (s Shard) Holds(guildID string) bool {
	id, err := strconv.ParseUint(guildID, 10, 64)
	return err == nil && int((id>>22)%uint64(max(1, s.Count))) == s.ID
}

// A Post is a message that the bot sends by itself.
type Post struct {
	ChannelID string
	// Key is up to 25 letters, digits and dashes, unique to the post. It is the
	// nonce, and it marks the message so that it can be found again.
	Key   string
	Reply Reply
	// PingRole is the one role, if any, to mention.
	PingRole string
	// Thread, if set, names a thread to open on the message.
	Thread string `json:",omitzero"`
	// CardOnly makes an edit change the card and leave the rest.
	CardOnly bool `json:",omitzero"`
	// Role or Event, if set, is sent instead of a message.
	Role  RoleChange     `json:",omitzero"`
	Event ScheduledEvent `json:",omitzero"`
}

// Channels lets a job post. Each call gives up within 30 seconds.
type Channels interface {
	// Post sends a message and returns its ID. Sending a key again within a few minutes makes no second one.
	Post(ctx context.Context, post Post) (messageID string, err error)
	// Posted looks for the bot's message with this key, among those since a time. It returns "" if there is none.
	Posted(ctx context.Context, channelID, key string, since time.Time) (messageID string, err error)
	// Edit replaces a message. It does nothing to one that is gone, or out of reach.
	Edit(ctx context.Context, messageID string, post Post) error
	// OpenThread opens a post's thread. It does nothing if the message has one, or the bot may not.
	OpenThread(ctx context.Context, messageID string, post Post) error

	// ChangeRole does nothing for a member who has left. It and the rest may fail with a [Hindrance].
	ChangeRole(ctx context.Context, change RoleChange) error
	// AddEvent lists an event that has yet to start, marked with a key, and returns its ID. Each call makes another.
	AddEvent(ctx context.Context, event ScheduledEvent, key string) (eventID string, err error)
	// AddedEvent looks for a server's event with this key. It returns "" if there is none.
	AddedEvent(ctx context.Context, server, key string) (eventID string, err error)
	// MoveEvent sets an event's end, or deletes it if End is zero. It does nothing to one that is gone or over.
	MoveEvent(ctx context.Context, eventID string, event ScheduledEvent) error
}

// Errors from [Channels] that trying again at once would not mend.
var (
	ErrChannelGone      = errors.New("the channel no longer exists")
	ErrChannelForbidden = errors.New("the bot lacks a permission in the channel")
	ErrPostRefused      = errors.New("the post was refused as invalid")
)
