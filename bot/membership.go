package bot

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/gridbot/gridbot/bot/internal/discord"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/guard"
	"github.com/gridbot/gridbot/internal/job"
)

// membership tells the app which servers have the bot, without making the gateway wait for the database.
type membership struct {
	shard chat.Shard
	wake  chan struct{}

	mu      sync.Mutex
	present map[string]bool
	used    map[string]time.Time // when the use of a server without the bot was last passed on
	events  []chat.ServerEvent
}

func newMembership(shard chat.Shard) *membership {
	return &membership{
		shard:   shard,
		wake:    make(chan struct{}, 1),
		present: map[string]bool{},
		used:    map[string]time.Time{},
	}
}

// reset takes the whole list from READY, which outdates any event not yet passed on.
func (m *membership) reset(guildIDs []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	clear(m.present)
	clear(m.used)
	for _, id := range guildIDs {
		m.present[id] = true
	}
	m.events = nil
	m.add(chat.ServerEvent{Present: guildIDs, Complete: true})
}

// set records whether a server has the bot. It ignores what is already known,
// such as the GUILD_CREATE of every server after READY.
func (m *membership) set(guildID string, present bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case !present:
		delete(m.present, guildID)
		m.add(chat.ServerEvent{Removed: []string{guildID}})
	case !m.present[guildID]:
		m.present[guildID] = true
		m.add(chat.ServerEvent{Present: []string{guildID}})
	}
}

// changeChannels passes on a change to who can see a server's channels.
func (m *membership) changeChannels(change *chat.ChannelChange) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.add(chat.ServerEvent{Channels: change})
}

// use reports whether a server has the bot. If not, it passes on that the server is in use, at most hourly.
func (m *membership) use(guildID string, now time.Time) (present bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.present[guildID] && now.Sub(m.used[guildID]) >= time.Hour {
		m.used[guildID] = now
		m.add(chat.ServerEvent{Used: []string{guildID}})
	}
	return m.present[guildID]
}

// noticeAbsence gives the invite link to a request from a server that has the commands but no bot user.
func (b *bot) noticeAbsence(in *discord.Interaction, req *chat.Request) {
	if req.GuildID == "" || b.servers.use(req.GuildID, req.Time) {
		return
	}
	// Only a member can be allowed to view a channel, whatever the gateway has said so far.
	if !in.CanViewChannel() {
		req.Invite = discord.InviteLink(in.ApplicationID)
	}
}

// add queues an event for report. The caller holds the lock.
func (m *membership) add(event chat.ServerEvent) {
	event.Shard = m.shard
	m.events = append(m.events, event)
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

func (m *membership) take() (events []chat.ServerEvent) {
	m.mu.Lock()
	defer m.mu.Unlock()
	events, m.events = m.events, nil
	return events
}

// report passes each event to the app, in order and until it succeeds, for as long as ctx lasts.
func (m *membership) report(ctx context.Context, app chat.App, log *slog.Logger) {
	for app.OnServers != nil {
		select {
		case <-m.wake:
		case <-ctx.Done():
			return
		}
		for _, event := range m.take() {
			for {
				err := guard.Run(func() error { return app.OnServers(ctx, event) })
				if err == nil || ctx.Err() != nil {
					break
				}
				log.Warn("cannot record which servers have the bot; will try again", "error", err)
				job.Sleep(ctx, 30*time.Second)
			}
		}
	}
}
