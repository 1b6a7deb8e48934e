package bot

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/guard"
)

// membership passes on which servers have the bot, without making the gateway wait for the database.
type membership struct {
	shard chat.Shard
	wake  chan struct{}

	mu      sync.Mutex
	present map[string]bool
	used    map[string]time.Time // when the use of a server without the bot was last passed on
	news    []chat.ServerEvent
}

func newMembership(shard chat.Shard) *membership {
	return &membership{
		shard:   shard,
		wake:    make(chan struct{}, 1),
		present: map[string]bool{},
		used:    map[string]time.Time{},
	}
}

// reset takes the whole list from READY, which outdates any news not yet passed on.
func (m *membership) reset(guildIDs []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	clear(m.present)
	clear(m.used)
	for _, id := range guildIDs {
		m.present[id] = true
	}
	m.news = []chat.ServerEvent{{Present: guildIDs, Complete: true, Shard: m.shard}}
	nudge(m.wake)
}

// set ignores what is no news, as is the GUILD_CREATE of every server after READY.
func (m *membership) set(guildID string, present bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	event := chat.ServerEvent{Shard: m.shard}
	switch {
	case !present:
		delete(m.present, guildID)
		event.Removed = []string{guildID}
	case m.present[guildID]:
		return
	default:
		m.present[guildID] = true
		event.Present = []string{guildID}
	}
	m.news = append(m.news, event)
	nudge(m.wake)
}

// use reports whether a server has the bot. If not, it passes on that the server is in use, at most hourly.
func (m *membership) use(guildID string, now time.Time) (present bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.present[guildID] && now.Sub(m.used[guildID]) >= time.Hour {
		m.used[guildID] = now
		m.news = append(m.news, chat.ServerEvent{Used: []string{guildID}, Shard: m.shard})
		nudge(m.wake)
	}
	return m.present[guildID]
}

// noticeAbsence gives the invite link to a request from a server that has the commands but no bot user.
func (b *bot) noticeAbsence(in *interaction, req *chat.Request) {
	if req.GuildID == "" || b.servers.use(req.GuildID, req.Time) {
		return
	}
	// Only a member can be allowed to view a channel, whatever the gateway has said so far.
	if in.AppPermissions == nil || !allows(*in.AppPermissions, discordgo.PermissionViewChannel) {
		req.Invite = inviteLink(in.ApplicationID)
	}
}

// list returns the servers that have the bot.
func (m *membership) list() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Sorted(maps.Keys(m.present))
}

func (m *membership) take() (news []chat.ServerEvent) {
	m.mu.Lock()
	defer m.mu.Unlock()
	news, m.news = m.news, nil
	return news
}

// report tells hear of each event, in order and until it succeeds, for as long as ctx lasts.
func (m *membership) report(ctx context.Context, hear func(context.Context, chat.ServerEvent) error, log *slog.Logger) {
	for hear != nil {
		select {
		case <-m.wake:
		case <-ctx.Done():
			return
		}
		for _, event := range m.take() {
			for {
				err := guard.Run(func() error { return hear(ctx, event) })
				if err == nil || ctx.Err() != nil {
					break
				}
				log.Warn("cannot record which servers have the bot; will try again", "error", err)
				sleep(ctx, 30*time.Second)
			}
		}
	}
}

// nudge signals on a channel with room for one, unless a signal already waits there.
func nudge(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}
