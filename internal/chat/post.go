package chat

import (
	"context"
	"fmt"
	"time"
)

// A Post is a message that the bot sends by itself. The names in its JSON are a stored format.
type Post struct {
	Server  string `json:"-"`
	Channel string `json:"-"`
	Reply   Reply  `json:"reply"`
	// PingRole is the one role, if any, to mention.
	PingRole string `json:"pingRole,omitzero"`
	// Thread, if set, names a thread to open on the post, where the bot may.
	Thread string `json:"thread,omitzero"`
	// StaffAbout is set on a post for a staff channel, to the channel of the contest that it is about.
	// The post is refused while everyone can read it, and dropped if some of the staff cannot see that contest.
	StaffAbout string `json:"staffAbout,omitzero"`
	// Routine marks a post that many servers get at once, and that contests' posts may pass.
	Routine bool `json:"-"`
	// Lifetime, if set, is how long the post may wait before it is stale.
	Lifetime time.Duration `json:"-"`

	// Name, if set, lets the post be edited later. No two posts of a server may share one.
	Name string `json:"-"`
	// Edit makes this an edit of the server's post with the same Name, if there is one, in whichever channel.
	// It takes the place of any edit that still waits.
	Edit bool `json:"-"`
	// Pace is how long after this edit the next must wait.
	Pace time.Duration `json:"-"`
	// Partial makes an edit change the text or the card, whichever it has, and leave the rest.
	// Such a card can show no picture.
	Partial bool `json:"cardOnly,omitzero"`

	// Key is set by the outbox: up to 25 letters, digits and dashes, unique to the post.
	// It is the nonce, and it marks the message so that it can be found again.
	Key string `json:"key"`
	// NoFiles is set by the outbox after [ErrUploadsLimited]. The post then says that it lacks its files.
	NoFiles bool `json:"-"`
}

// Channels lets a job post. Each call retries until its context ends, and may fail with a [Refusal] or a [Rejection].
type Channels interface {
	// ConnectedSince returns since when a server's commands and buttons have reached this process without a break.
	// It is the zero time while they do not.
	ConnectedSince(server string) time.Time

	// Post sends a message and returns its ID. Sending a key again within a few minutes makes no second one.
	Post(ctx context.Context, post Post) (messageID string, err error)
	// Posted looks for the bot's message with this key, among those since a time. It returns "" if there is none.
	Posted(ctx context.Context, channelID, key string, since time.Time) (messageID string, err error)
	// Edit replaces a message. It does nothing to one that is gone.
	Edit(ctx context.Context, messageID string, post Post) error
	// OpenThread opens a post's thread. It does nothing if the message has one, or the bot may not.
	OpenThread(ctx context.Context, messageID string, post Post) error

	// ChangeRole does nothing for a member who has left.
	ChangeRole(ctx context.Context, change RoleChange) error
	// AddEvent lists an event that has yet to start, marked with a key, and returns its ID. Each call makes another.
	// All members see an event, so it lists none, and returns "", unless they can all see its channel.
	AddEvent(ctx context.Context, event ScheduledEvent, key string) (eventID string, err error)
	// AddedEvent looks for a server's event with this key. It returns "" if there is none.
	AddedEvent(ctx context.Context, server, key string) (eventID string, err error)
	// MoveEvent sets an event's end, or deletes it if End is zero. It does nothing to one that is gone or over.
	MoveEvent(ctx context.Context, eventID string, event ScheduledEvent) error
}

// A Refusal is an error that lasts until something changes in the server. It is a phrase for the hosts to read.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals of a post.
const (
	ErrChannelGone      Refusal = "the channel no longer exists"
	ErrChannelForbidden Refusal = "the bot lacks a permission in the channel"
	ErrUploadsLimited   Refusal = "uploads are limited in this server, so I post without files"
)

// A Rejection is an error that every later try would meet too, since its cause is in what was sent.
type Rejection struct {
	// Reason is a phrase for the hosts to read, and Err is for the log.
	Reason string
	Err    error
}

func (r Rejection) Error() string { return fmt.Sprintf("%s: %v", r.Reason, r.Err) }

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

// A ScheduledEvent is an entry in a server's list of events. Its text is plain, except for a channel's mention.
type ScheduledEvent struct {
	Server      string    `json:"server"`
	Channel     string    `json:"channel"`
	Name        string    `json:"name"`
	Description string    `json:"description"`
	Start       time.Time `json:"start"`
	End         time.Time `json:"end"`
}
