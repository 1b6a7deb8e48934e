package bot

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/gridbot/gridbot/bot/internal/discord"
	"github.com/gridbot/gridbot/bot/internal/gateway"
)

// register replaces whatever commands Discord has for the bot with today's.
func (b *bot) register(ctx context.Context, applicationID string) error {
	ids, err := b.client.PutCommands(ctx, applicationID, b.GuildID, b.app.Commands)
	status := discord.Status(err)
	switch {
	case err == nil:
		b.commandIDs.Store(&ids)
		b.clearOtherScopes(ctx, applicationID)
	case status == http.StatusUnauthorized:
		return gateway.ErrTokenRejected
	case b.GuildID != "" && (status == http.StatusForbidden || status == http.StatusNotFound):
		return notInServer(applicationID)
	case b.GuildID == "" && status == http.StatusBadRequest:
		const advice = "under Installation in the developer portal, tick both User Install and Guild Install"
		return fmt.Errorf("%w (%s)", err, advice)
	}
	return err
}

func notInServer(applicationID string) error {
	return fmt.Errorf("the bot is not in the server that DISCORD_GUILD_ID names; invite it with %s",
		discord.InviteLink(applicationID))
}

// clearOtherScopes removes what a run with another DISCORD_GUILD_ID registered, which members would see twice.
// Each server costs a request, so past the first few, its commands are removed when one of them is used.
func (b *bot) clearOtherScopes(ctx context.Context, applicationID string) {
	const serversAtStart = 25
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	servers := b.servers.list()
	for _, scope := range append([]string{""}, servers[:min(len(servers), serversAtStart)]...) {
		b.clearScope(ctx, applicationID, scope)
	}
}

// clearScope removes the commands of a server, or the global ones, unless that is where ours are registered.
func (b *bot) clearScope(ctx context.Context, applicationID, guildID string) {
	if guildID == b.GuildID || ctx.Err() != nil {
		return
	}
	registered, err := discord.Get[[]struct{}](ctx, b.client, discord.CommandsURL(applicationID, guildID))
	if len(registered) > 0 {
		b.Log.Info("removing the commands of an earlier DISCORD_GUILD_ID", "scope", cmp.Or(guildID, "global"))
		_, err = b.client.PutCommands(ctx, applicationID, guildID, nil)
	}
	if err != nil {
		b.Log.Warn("cannot clear commands registered elsewhere", "scope", cmp.Or(guildID, "global"), "error", err)
	}
}
