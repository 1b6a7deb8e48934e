package discord

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/internal/chat"
)

// lookupTime bounds a question to Discord for which a reply waits.
const lookupTime = 10 * time.Second

// A layout is a server's roles and channels, by ID. It is safe for concurrent use.
type layout struct {
	client *Client
	server string

	mu       sync.Mutex
	roles    map[string]role
	channels map[string]channel
}

func (c *Client) newLayout(server string, roles []role, channels []channel) *layout {
	l := &layout{client: c, server: server, roles: map[string]role{}, channels: map[string]channel{}}
	for _, r := range roles {
		l.roles[r.ID] = r
	}
	for _, ch := range channels {
		l.channels[ch.ID] = ch
	}
	return l
}

// fetchLayout asks Discord, which leaves out threads and the channels that the bot cannot view.
func (c *Client) fetchLayout(ctx context.Context, server string) (*layout, error) {
	roles, err := Get[[]role](ctx, c, discordgo.EndpointGuildRoles(server))
	if err != nil {
		return nil, err
	}
	channels, err := Get[[]channel](ctx, c, discordgo.EndpointGuildChannels(server))
	return c.newLayout(server, roles, channels), err
}

// channel finds a channel. It asks Discord once for one that it does not know, such as an archived thread.
func (l *layout) channel(ctx context.Context, id string) (channel, error) {
	l.mu.Lock()
	found, ok := l.channels[id]
	l.mu.Unlock()
	if ok {
		return found, nil
	}
	found, err := Get[channel](ctx, l.client, discordgo.EndpointChannel(id))
	switch {
	case Status(err) == http.StatusNotFound, Status(err) == http.StatusForbidden:
		found = channel{withheld: true, deleted: Status(err) == http.StatusNotFound}
	case err != nil:
		return channel{}, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if _, newer := l.channels[id]; !newer {
		l.channels[id] = found
	}
	return l.channels[id], nil
}

// Layouts follows the roles and channels of a shard's servers through the gateway, so that a reply need not wait
// to learn who can see a channel. It is safe for concurrent use.
type Layouts struct {
	client *Client

	mu       sync.Mutex
	byServer map[string]*layout
}

// NewLayouts returns layouts that know no server yet.
func (c *Client) NewLayouts() *Layouts { return &Layouts{client: c, byServer: map[string]*layout{}} }

// A layoutEvent holds what is needed of any event about a server, a channel or a role.
type layoutEvent struct {
	channel
	Server string `json:"guild_id"`
	Role   role
	RoleID string `json:"role_id"`
	// These come with a whole server, whose ID is then in place of the channel's.
	Unavailable       bool
	Roles             []role
	Channels, Threads []channel
}

// Apply takes in one of the gateway's events. It returns the change, if that may have hidden a channel from anyone.
func (all *Layouts) Apply(name string, data json.RawMessage) *chat.ChannelChange {
	var event layoutEvent
	err := json.Unmarshal(data, &event)
	all.mu.Lock()
	defer all.mu.Unlock()
	switch {
	case name == "READY": // Events may have been missed, and each server is about to be sent anew.
		clear(all.byServer)
	case name == "GUILD_CREATE" && err == nil && !event.Unavailable:
		all.byServer[event.ID] = all.client.newLayout(event.ID, event.Roles, append(event.Channels, event.Threads...))
		return all.byServer[event.ID].change()
	case name == "GUILD_CREATE", name == "GUILD_DELETE":
		delete(all.byServer, event.ID)
	}
	if l := all.byServer[event.Server]; l != nil && l.apply(name, event) {
		change := l.change()
		if name == "CHANNEL_DELETE" || name == "THREAD_DELETE" {
			change.Deleted, change.FormerReaders = event.ID, l.readingRoles(event.ID)
		}
		return change
	}
	return nil
}

// apply takes in a change to a channel or a role, and reports whether it may have hidden a channel from anyone.
func (l *layout) apply(name string, event layoutEvent) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	// The change may have let the bot in.
	maps.DeleteFunc(l.channels, func(_ string, c channel) bool { return c.withheld && !c.deleted })
	switch name {
	case "CHANNEL_CREATE", "THREAD_CREATE", "THREAD_UPDATE":
		l.channels[event.ID] = event.channel
	case "CHANNEL_UPDATE":
		l.channels[event.ID] = event.channel
		return true
	case "CHANNEL_DELETE", "THREAD_DELETE":
		last, known := l.channels[event.ID]
		if !known {
			last = event.channel
		}
		last.deleted = true
		l.channels[event.ID] = last
		return true
	case "GUILD_ROLE_CREATE", "GUILD_ROLE_UPDATE":
		l.roles[event.Role.ID] = event.Role
		return event.Role.ID == l.server
	case "GUILD_ROLE_DELETE":
		delete(l.roles, event.RoleID)
	}
	return false
}

func (l *layout) change() *chat.ChannelChange {
	return &chat.ChannelChange{Server: l.server, Readers: func(ctx context.Context, id string) (chat.Readers, error) {
		return l.readers(ctx, id, member{})
	}}
}

// ReadersFor returns the [chat.Request.Readers] of an interaction.
func (all *Layouts) ReadersFor(in *Interaction) func(context.Context, string) (chat.Readers, error) {
	var fetching sync.Mutex
	var fetched *layout
	return func(ctx context.Context, id string) (_ chat.Readers, err error) {
		if in.Member == nil || in.Member.User == nil {
			return chat.Readers{}, nil
		}
		administrator := allows(in.Member.Permissions, discordgo.PermissionAdministrator)
		asker := member{in.Member.User.ID, in.Member.Roles, administrator}
		all.mu.Lock()
		l := all.byServer[in.GuildID]
		all.mu.Unlock()
		if l != nil {
			return l.readers(ctx, id, asker)
		}
		if !in.CanViewChannel() { // The bot is not in the server.
			return chat.Readers{Asker: asker.administrator}, nil
		}
		// The bot has just connected, and the gateway has yet to send the server.
		fetching.Lock()
		defer fetching.Unlock()
		if fetched == nil {
			lookup, cancel := context.WithTimeout(ctx, lookupTime)
			defer cancel()
			if l, err = all.client.fetchLayout(lookup, in.GuildID); err != nil {
				return chat.Readers{}, err
			}
			fetched = l
		}
		return fetched.readers(ctx, id, asker)
	}
}
