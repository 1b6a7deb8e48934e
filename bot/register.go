package bot

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/bot/internal/discord"
	"github.com/gridbot/gridbot/bot/internal/gateway"
	"github.com/gridbot/gridbot/internal/store"
)

// registerTime bounds one try at registering, so that the log soon says what is wrong.
const registerTime = 20 * time.Second

// register replaces whatever commands Discord has for the bot with today's.
func (b *bot) register(ctx context.Context, applicationID string) error {
	ctx, cancel := context.WithTimeout(ctx, registerTime)
	defer cancel()
	ids, err := b.client.PutCommands(ctx, applicationID, b.GuildID, b.app.Commands)
	if err != nil {
		return withAdvice(err, applicationID)
	}
	b.commandIDs.Store(&ids)
	if err := b.removeOtherScopes(ctx, applicationID); err != nil {
		b.Log.Warn("cannot remove the commands of an earlier DISCORD_GUILD_ID", "error", err)
	}
	return nil
}

// withAdvice says what to do about Discord's refusal to register commands.
func withAdvice(err error, applicationID string) error {
	const codeTooManyCreations = 30034
	var advice string
	switch code := discord.Code(err); {
	case discord.Status(err) == http.StatusUnauthorized:
		return gateway.ErrTokenRejected
	case isNotInServer(err):
		return notInServer(applicationID)
	case code == codeTooManyCreations:
		advice = "Discord takes 200 new commands a day, so this will pass by tomorrow"
	case code == discordgo.ErrCodeInvalidFormBody && strings.Contains(err.Error(), "integration_types"):
		advice = "under Installation in the developer portal, tick both User Install and Guild Install"
	case code == discordgo.ErrCodeInvalidFormBody:
		advice = "Discord does not accept these commands; upgrade Gridbot, or report this"
	default:
		return err
	}
	return fmt.Errorf("%w (%s)", err, advice)
}

func isNotInServer(err error) bool {
	return discord.Code(err) == discordgo.ErrCodeUnknownGuild || discord.Code(err) == discordgo.ErrCodeMissingAccess
}

func notInServer(applicationID string) error {
	return fmt.Errorf("the bot is not in the server that DISCORD_GUILD_ID names; invite it with %s",
		discord.InviteLink(applicationID))
}

// A server is one that has the bot.
type server struct{ ID, Name string }

// listServers returns the first 100.
func listServers(ctx context.Context, client *discord.Client) ([]server, error) {
	return ask[[]server](ctx, client, discordgo.EndpointUserGuilds("@me")+"?limit=100")
}

// supersedes reports whether the commands in the scope guildID serve every server that another scope does.
// If they do not, this may be a test run on a live bot's database, or on a copy of it.
func supersedes(guildID, scope string, servers []server) bool {
	isOther := func(s server) bool { return s.ID != guildID }
	return guildID == "" || scope == "" && !slices.ContainsFunc(servers, isOther)
}

// removeOtherScopes records where the commands are now, and removes the superseded ones that this database
// registered under another DISCORD_GUILD_ID. Any other set may be a live bot's, so it stays.
func (b *bot) removeOtherScopes(ctx context.Context, applicationID string) error {
	var scopes []string
	err := b.database.Write(ctx, func(tx *store.Tx) {
		scopes = tx.CommandScopes(applicationID)
		tx.AddCommandScope(applicationID, b.GuildID)
	})
	scopes = slices.DeleteFunc(scopes, func(scope string) bool { return scope == b.GuildID })
	if err != nil || len(scopes) == 0 {
		return err
	}
	servers, err := listServers(ctx, b.client)
	if err != nil {
		return err
	}
	for _, scope := range scopes {
		if !supersedes(b.GuildID, scope, servers) {
			continue
		}
		b.Log.Info("removing the commands of an earlier DISCORD_GUILD_ID", "scope", cmp.Or(scope, "global"))
		_, err := b.client.PutCommands(ctx, applicationID, scope, nil)
		if err != nil && !isNotInServer(err) {
			return err
		}
		err = b.database.Write(ctx, func(tx *store.Tx) { tx.DeleteCommandScope(applicationID, scope) })
		if err != nil {
			return err
		}
	}
	return nil
}
