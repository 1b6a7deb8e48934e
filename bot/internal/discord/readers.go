package discord

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
)

// lookupTime bounds a request to Discord that a reply has to wait for.
const lookupTime = 10 * time.Second

// A layout is a server's roles and channels, by ID. It is safe for concurrent use.
type layout struct {
	client *Client
	server string

	mu       sync.Mutex
	roles    map[string]role
	channels map[string]channel
	// passing has what is archived or deleted, of which there is no end. Discord is asked for any that it drops.
	passing *cache.Cache[string, channel]
}

func (c *Client) newLayout(server string, roles []role, channels []channel) *layout {
	l := &layout{
		client: c, server: server, roles: map[string]role{}, channels: map[string]channel{},
		passing: cache.New[string, channel](256<<10, time.Hour),
	}
	for _, r := range roles {
		l.roles[r.ID] = r
	}
	for _, ch := range channels {
		l.put(ch.ID, ch)
	}
	return l
}

// put records a channel, and get finds one. Their callers hold the lock.
func (l *layout) put(id string, c channel) {
	if !c.Thread.Archived && !c.deleted {
		l.channels[id] = c
		return
	}
	const channelBytes, overwriteBytes = 128, 64
	delete(l.channels, id)
	l.passing.Put(id, c, channelBytes+overwriteBytes*len(c.Overwrites))
}

func (l *layout) get(id string) (channel, bool) {
	if c, ok := l.channels[id]; ok {
		return c, true
	}
	return l.passing.Get(id)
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

// channel finds a channel. It asks Discord for one that it does not know, such as an archived thread.
func (l *layout) channel(ctx context.Context, id string) (channel, error) {
	l.mu.Lock()
	found, ok := l.get(id)
	l.mu.Unlock()
	if ok {
		return found, nil
	}
	found, err := Get[channel](ctx, l.client, discordgo.EndpointChannel(id))
	switch {
	case isOutOfReach(err):
		found = channel{withheld: true, deleted: Status(err) == http.StatusNotFound}
	case err != nil:
		return channel{}, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if newer, ok := l.get(id); ok {
		return newer, nil
	}
	l.put(id, found)
	return found, nil
}

// apply records a change to a channel or a role, and reports whether it may have hidden a channel from anyone.
func (l *layout) apply(name string, event gatewayEvent) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	// The change may have let the bot in.
	maps.DeleteFunc(l.channels, func(_ string, c channel) bool { return c.withheld })
	switch name {
	case "CHANNEL_CREATE", "THREAD_CREATE", "THREAD_UPDATE":
		l.put(event.ID, event.channel)
	case "CHANNEL_UPDATE":
		l.put(event.ID, event.channel)
		return true
	case "GUILD_ROLE_CREATE", "GUILD_ROLE_UPDATE":
		l.roles[event.Role.ID] = event.Role
		return event.Role.ID == l.server
	case "GUILD_ROLE_DELETE":
		delete(l.roles, event.RoleID)
	}
	return false
}

// remove records that a channel or a thread is deleted. It returns its ID and those of its active threads,
// which go with it and have no event of their own.
func (l *layout) remove(gone channel) (ids []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if last, ok := l.get(gone.ID); ok && !last.withheld {
		gone = last
	}
	var all []channel
	for _, c := range l.channels {
		if c.isThread() && c.ParentID == gone.ID {
			all = append(all, c)
		}
	}
	for _, c := range append(all, gone) {
		c.deleted = true
		l.put(c.ID, c)
		ids = append(ids, c.ID)
	}
	return ids
}

func (l *layout) change() *chat.ChannelChange {
	return &chat.ChannelChange{Server: l.server, Readers: func(ctx context.Context, id string) (chat.Readers, error) {
		return l.readers(ctx, id, member{})
	}}
}

const viewChannel = discordgo.PermissionViewChannel

// An overwrite changes the permissions of a role or a member in one channel.
type overwrite = discordgo.PermissionOverwrite

// A member is someone whose permissions are in question. One without an ID stands for anyone who has just those roles.
type member struct {
	id    string
	roles []string
	// administrator is set for the owner too, who needs no role.
	administrator bool
}

// An audience is the members who can see a channel or a thread.
type audience struct {
	*layout
	// channel holds the overwrites. For a thread it is the parent.
	channel channel
	// privateThread is the ID of a thread that is only for its members.
	privateThread string
	deleted       bool
}

func (l *layout) audience(ctx context.Context, id string) (audience, error) {
	found, err := l.channel(ctx, id)
	if err != nil || !found.isThread() {
		return audience{layout: l, channel: found, deleted: found.deleted}, err
	}
	a := audience{layout: l}
	if found.Type == discordgo.ChannelTypeGuildPrivateThread {
		a.privateThread = id
	}
	a.channel, err = l.channel(ctx, found.ParentID)
	a.deleted = found.deleted || a.channel.deleted
	return a, err
}

// granted returns the permissions that some roles give in the whole server.
func (l *layout) granted(roles []string) int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	bits := l.roles[l.server].Permissions // @everyone has the server's ID.
	for _, id := range roles {
		bits |= l.roles[id].Permissions
	}
	return bits
}

// allows reports whether a member has a permission in the channel. Where the bot cannot tell, only administrators do.
func (a audience) allows(m member, bit int64) bool {
	granted := a.granted(m.roles)
	if m.administrator || granted&discordgo.PermissionAdministrator != 0 {
		return true
	}
	for _, ids := range [][]string{{a.server}, m.roles, {m.id}} {
		var allowed int64
		for _, o := range a.channel.Overwrites {
			if slices.Contains(ids, o.ID) {
				granted, allowed = granted&^o.Deny, allowed|o.Allow
			}
		}
		granted |= allowed
	}
	return a.channel.known() && granted&bit != 0
}

// includes reports whether a member can see the channel. It asks Discord whether they are in a private thread,
// which the gateway tells only with a privileged intent.
func (a audience) includes(ctx context.Context, m member) (bool, error) {
	switch {
	case !a.allows(m, viewChannel):
		return false, nil
	case a.privateThread == "" || a.allows(m, discordgo.PermissionManageThreads):
		return true, nil
	case m.id == "":
		return false, nil
	}
	_, err := Get[struct{}](ctx, a.client, discordgo.EndpointThreadMember(a.privateThread, m.id))
	if isOutOfReach(err) {
		return false, nil
	}
	return err == nil, err
}

// byDefault reports whether members can see the channel without any role.
func (a audience) byDefault() bool { return a.privateThread == "" && a.allows(member{}, viewChannel) }

// excludesSome reports whether an overwrite hides the channel from a particular role or member.
func (a audience) excludesSome() bool {
	return slices.ContainsFunc(a.channel.Overwrites, func(o overwrite) bool {
		return o.ID != a.server && o.Deny&viewChannel != 0
	})
}

func (a audience) isEveryone() bool { return a.byDefault() && !a.excludesSome() }

func (l *layout) readers(ctx context.Context, id string, asker member) (chat.Readers, error) {
	ctx, cancel := context.WithTimeout(ctx, lookupTime)
	defer cancel()
	a, err := l.audience(ctx, id)
	if err != nil {
		return chat.Readers{}, err
	}
	included, err := a.includes(ctx, asker)
	return chat.Readers{Asker: included, All: a.isEveryone(), Deleted: a.deleted}, err
}

// readingRoles lists roles whose members can all see a channel. It does not ask Discord.
func (l *layout) readingRoles(id string) []string {
	l.mu.Lock()
	c, _ := l.get(id)
	a := audience{layout: l, channel: c}
	if c.isThread() {
		a.channel, _ = l.get(c.ParentID)
	}
	ids := slices.Sorted(maps.Keys(l.roles))
	l.mu.Unlock()
	if a.channel.ID == "" || c.Type == discordgo.ChannelTypeGuildPrivateThread || a.excludesSome() {
		return nil
	}
	return slices.DeleteFunc(ids, func(role string) bool {
		return !a.allows(member{roles: []string{role}}, viewChannel)
	})
}

// staffRefusal says why a channel must not get players' questions. It is empty if the channel may.
func (a audience) staffRefusal() chat.Refusal {
	switch {
	case a.deleted:
		return chat.ErrChannelGone
	case !a.channel.known():
		return "I lack View Channel there, so I cannot tell who reads it"
	case !a.isPrivate():
		return "everyone can read it, and it shows players' questions and inputs; make it private"
	}
	return ""
}

// memberRoles lists the roles that can see a channel, without those of moderators and of apps.
func (a audience) memberRoles() (ids []string) {
	for id, r := range a.roles {
		moderates := r.Permissions&moderation&^discordgo.PermissionMentionEveryone != 0 // Many members have that one.
		if r.Tags.Bot == "" && !moderates && a.allows(member{roles: []string{id}}, viewChannel) {
			ids = append(ids, id)
		}
	}
	return ids
}

// isPrivate reports whether members can see a channel only if its own permissions let them in.
// Many servers show their channels to a role such as Members, and not to @everyone.
func (a audience) isPrivate() bool {
	return a.privateThread != "" || !a.byDefault() && !slices.ContainsFunc(a.memberRoles(), func(id string) bool {
		return !slices.ContainsFunc(a.channel.Overwrites, func(o overwrite) bool {
			return o.ID == id && o.Allow&viewChannel != 0
		})
	})
}

// admitsPlayersOf reports whether every role that lets members into another channel lets them into this one too.
func (a audience) admitsPlayersOf(other audience) bool {
	players, readers := other.memberRoles(), a.memberRoles()
	return a.privateThread == "" && len(players) > 0 &&
		!slices.ContainsFunc(players, func(id string) bool { return !slices.Contains(readers, id) })
}

// within reports whether each role and member that is let into this channel can see another too. Apps do not count.
func (a audience) within(ctx context.Context, other audience, selfID string) (bool, error) {
	if other.isEveryone() {
		return true, nil
	}
	var readers []member
	for id, r := range a.roles {
		if r.Tags.Bot == "" {
			readers = append(readers, member{roles: []string{id}})
		}
	}
	for _, o := range a.channel.Overwrites {
		if o.Type == discordgo.PermissionOverwriteTypeMember && o.ID != selfID {
			roles, err := a.client.rolesIn(a.server)(ctx, o.ID)
			if err != nil {
				return false, err
			}
			readers = append(readers, member{id: o.ID, roles: roles})
		}
	}
	for _, m := range readers {
		if !a.allows(m, viewChannel) {
			continue
		}
		if included, err := other.includes(ctx, m); !included {
			return false, err
		}
	}
	return true, nil
}

// fetchAudience asks Discord, since a post may be for the server of another shard.
func (c *Client) fetchAudience(ctx context.Context, server, channel string) (audience, error) {
	l, err := c.fetchLayout(ctx, server)
	if err != nil {
		return audience{}, err
	}
	return l.audience(ctx, channel)
}

// mayTellStaff reports whether all who read a staff channel can see the contest that a post is about,
// and are not simply its players.
// It returns a refusal if that channel is not for the staff alone.
func (c channels) mayTellStaff(ctx context.Context, post chat.Post) (bool, error) {
	staff, err := c.client.fetchAudience(ctx, post.Server, post.Channel)
	switch {
	case err != nil:
		return false, channelError(err)
	case staff.staffRefusal() != "":
		return false, staff.staffRefusal()
	case post.StaffAbout == post.Channel:
		return true, nil
	}
	players, err := staff.audience(ctx, post.StaffAbout)
	if err != nil || staff.admitsPlayersOf(players) {
		return false, err
	}
	return staff.within(ctx, players, c.selfID)
}
