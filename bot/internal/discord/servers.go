package discord

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/internal/chat"
)

// Servers follows a shard's servers through the gateway: which have the bot, and their roles and channels, so that
// a reply need not wait to learn who can see a channel. It is safe for concurrent use.
type Servers struct {
	client *Client
	shard  chat.Shard
	wake   chan struct{}

	mu sync.Mutex
	// layouts has each server that has the bot. It holds nil until the gateway sends the server, and in an outage.
	layouts map[string]*layout
	// used holds when the use of a server without the bot was last reported.
	used       map[string]time.Time
	unreported []chat.ServerEvent
}

// NewServers returns servers of which none is known yet.
func (c *Client) NewServers(shard chat.Shard) *Servers {
	return &Servers{
		client: c, shard: shard, wake: make(chan struct{}, 1),
		layouts: map[string]*layout{}, used: map[string]time.Time{},
	}
}

// Events waits for events that it has not yet returned, so that the gateway need not wait for their reader.
// They are in order. It returns none if ctx ends.
func (s *Servers) Events(ctx context.Context) (events []chat.ServerEvent) {
	select {
	case <-ctx.Done():
		return nil
	case <-s.wake:
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	events, s.unreported = s.unreported, nil
	return events
}

// report keeps an event for [Servers.Events]. The caller holds the lock.
func (s *Servers) report(event chat.ServerEvent) {
	event.Shard = s.shard
	s.unreported = append(s.unreported, event)
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// A gatewayEvent holds what is needed of READY, and of any event about a server, a channel or a role.
type gatewayEvent struct {
	channel
	Server string `json:"guild_id"`
	Role   role
	RoleID string `json:"role_id"`
	// These come with a whole server, whose ID is then in place of the channel's.
	Unavailable       bool
	Roles             []role
	Channels, Threads []channel
	// Guilds comes with READY.
	Guilds []struct{ ID string }
}

// Apply records one of the gateway's events.
func (s *Servers) Apply(name string, data json.RawMessage) {
	var event gatewayEvent
	err := json.Unmarshal(data, &event)
	s.mu.Lock()
	defer s.mu.Unlock()
	_, present := s.layouts[event.ID]
	switch l := s.layouts[event.Server]; {
	case name == "READY":
		s.reset(event.Guilds, err == nil && event.Guilds != nil)
	case event.Unavailable:
		if present {
			s.layouts[event.ID] = nil
		}
	case name == "GUILD_DELETE":
		delete(s.layouts, event.ID)
		s.report(chat.ServerEvent{Removed: []string{event.ID}})
	case name == "GUILD_CREATE":
		if !present {
			s.report(chat.ServerEvent{Present: []string{event.ID}})
		}
		s.layouts[event.ID] = nil
		if err == nil {
			s.layouts[event.ID] = s.client.newLayout(event.ID, event.Roles, append(event.Channels, event.Threads...))
			s.report(chat.ServerEvent{Channels: s.layouts[event.ID].change()})
		}
	case l == nil:
	case name == "CHANNEL_DELETE", name == "THREAD_DELETE":
		for _, id := range l.remove(event.channel) {
			change := l.change()
			change.Deleted, change.FormerReaders = id, l.readingRoles(id)
			s.report(chat.ServerEvent{Channels: change})
		}
	case l.apply(name, event):
		s.report(chat.ServerEvent{Channels: l.change()})
	}
}

// reset forgets the layouts, since events may have been missed. The gateway is about to send each server again.
// A list that is not complete must not read as a removal from the others.
func (s *Servers) reset(listed []struct{ ID string }, complete bool) {
	clear(s.layouts)
	clear(s.used)
	var ids []string
	for _, server := range listed {
		s.layouts[server.ID], ids = nil, append(ids, server.ID)
	}
	s.report(chat.ServerEvent{Present: ids, Complete: complete})
}

// Inform gives a request its ways to ask about its server and, if that has the commands but no bot user, the invite.
// The use of such a server is reported at most hourly.
func (s *Servers) Inform(req *chat.Request, in *Interaction) {
	req.RolesOf, req.Readers, req.Reach = s.client.rolesIn(req.GuildID), s.readersFor(in), s.client.reachIn(in)
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, present := s.layouts[req.GuildID]; present || req.GuildID == "" {
		return
	}
	if req.Time.Sub(s.used[req.GuildID]) >= time.Hour {
		s.used[req.GuildID] = req.Time
		s.report(chat.ServerEvent{Used: []string{req.GuildID}})
	}
	// Only a member can be allowed to view a channel, whatever the gateway has said so far.
	if !in.canViewChannel() {
		req.Invite = InviteLink(in.ApplicationID)
	}
}

// readersFor returns the [chat.Request.Readers] of an interaction.
func (s *Servers) readersFor(in *Interaction) func(context.Context, string) (chat.Readers, error) {
	var fetching sync.Mutex
	var fetched *layout
	return func(ctx context.Context, id string) (_ chat.Readers, err error) {
		if in.Member == nil || in.Member.User == nil {
			return chat.Readers{}, nil
		}
		administrator := allows(in.Member.Permissions, discordgo.PermissionAdministrator)
		asker := member{in.Member.User.ID, in.Member.Roles, administrator}
		s.mu.Lock()
		l := s.layouts[in.GuildID]
		s.mu.Unlock()
		if l != nil {
			return l.readers(ctx, id, asker)
		}
		if !in.canViewChannel() { // The bot is not in the server.
			return chat.Readers{Asker: asker.administrator}, nil
		}
		// The bot has just connected, and the gateway has yet to send the server.
		fetching.Lock()
		defer fetching.Unlock()
		if fetched == nil {
			lookup, cancel := context.WithTimeout(ctx, lookupTime)
			defer cancel()
			if l, err = s.client.fetchLayout(lookup, in.GuildID); err != nil {
				return chat.Readers{}, err
			}
			fetched = l
		}
		return fetched.readers(ctx, id, asker)
	}
}
