package discord

import (
	"context"
	"maps"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/internal/chat"
)

const viewChannel = discordgo.PermissionViewChannel

// An overwrite changes the permissions of a role or a member in one channel.
type overwrite struct {
	ID    string
	Type  discordgo.PermissionOverwriteType
	Allow int64 `json:",string"`
	Deny  int64 `json:",string"`
}

// A member is someone whose permissions are in question. One without an ID stands for anyone who has just those roles.
type member struct {
	id    string
	roles []string
	// administrator is set for the owner too, who needs no role.
	administrator bool
}

// An audience is those who can see a channel or a thread.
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

// granted returns the permissions in the whole server of one who has some roles.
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
	if Status(err) == http.StatusNotFound || Status(err) == http.StatusForbidden {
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
	c := l.channels[id]
	a := audience{layout: l, channel: c}
	if c.isThread() {
		a.channel = l.channels[c.ParentID]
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

// staffFault says why a channel is not fit for players' questions, or is empty.
func (a audience) staffFault() chat.Refusal {
	switch {
	case a.deleted:
		return chat.ErrChannelGone
	case !a.channel.known():
		return "I lack View Channel there, so I cannot tell who reads it"
	case a.byDefault():
		return "everyone can read it, and it shows players' questions and inputs; make it private"
	}
	return ""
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
			roles, err := a.client.RolesIn(a.server)(ctx, o.ID)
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

// mayTellStaff reports whether all who read a staff channel can see the contest that a post for them is about.
// It is a refusal if that channel is not for the staff alone.
func (c channels) mayTellStaff(ctx context.Context, post chat.Post) (bool, error) {
	staff, err := c.client.fetchAudience(ctx, post.Server, post.Channel)
	switch {
	case err != nil:
		return false, channelError(err)
	case staff.staffFault() != "":
		return false, staff.staffFault()
	case post.StaffAbout == post.Channel:
		return true, nil
	}
	players, err := staff.audience(ctx, post.StaffAbout)
	if err != nil {
		return false, err
	}
	return staff.within(ctx, players, c.selfID)
}
