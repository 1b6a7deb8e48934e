package bot

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/gateway"
)

// Where a command may be used, and how the app may be installed.
const (
	inServers, inBotDMs, inOtherDMs = 0, 1, 2
	serverInstall, userInstall      = 0, 1
)

// declaration adds the fields that discordgo lacks.
type declaration struct {
	*discordgo.ApplicationCommand
	Contexts         []int `json:"contexts,omitempty"`
	IntegrationTypes []int `json:"integration_types,omitempty"`
}

// commandsURL names the commands of a server, or the global ones if guildID is empty.
func commandsURL(applicationID, guildID string) string {
	if guildID == "" {
		return discordgo.EndpointApplicationGlobalCommands(applicationID)
	}
	return discordgo.EndpointApplicationGuildCommands(applicationID, guildID)
}

// register replaces whatever commands Discord has for the bot with today's.
func (b *bot) register(ctx context.Context, applicationID string) error {
	endpoint, declarations := commandsURL(applicationID, b.GuildID), declareAll(b.app.Commands, b.GuildID == "")
	_, err := b.api.do(ctx, call{method: http.MethodPut, url: endpoint, body: declarations})
	switch status, _ := refusal(err); {
	case err == nil:
		b.clearOtherScopes(ctx, applicationID)
	case status == http.StatusUnauthorized:
		return gateway.ErrTokenRejected
	case b.GuildID != "" && (status == http.StatusForbidden || status == http.StatusNotFound):
		return notInServer(applicationID)
	case b.GuildID == "" && status == http.StatusBadRequest:
		return fmt.Errorf("%w (under Installation in the developer portal, tick both User Install and Guild Install)", err)
	}
	return err
}

func notInServer(applicationID string) error {
	return fmt.Errorf("the bot is not in the server that DISCORD_GUILD_ID names; invite it with %s",
		inviteLink(applicationID))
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
	endpoint := commandsURL(applicationID, guildID)
	registered, err := fetch[[]struct{}](ctx, b.api, endpoint)
	if len(registered) > 0 {
		b.Log.Info("removing the commands of an earlier DISCORD_GUILD_ID", "scope", cmp.Or(guildID, "global"))
		_, err = b.api.do(ctx, call{method: http.MethodPut, url: endpoint, body: []declaration{}})
	}
	if err != nil {
		b.Log.Warn("cannot clear commands registered elsewhere", "scope", cmp.Or(guildID, "global"), "error", err)
	}
}

// fetch reads and decodes a resource.
func fetch[T any](ctx context.Context, a *api, url string) (value T, err error) {
	answer, err := a.do(ctx, call{method: http.MethodGet, url: url})
	if err == nil {
		err = json.Unmarshal(answer, &value)
	}
	return value, err
}

func declareAll(commands []chat.Command, global bool) (declarations []declaration) {
	for _, command := range commands {
		declarations = append(declarations, declare(command, global))
	}
	return declarations
}

func declare(command chat.Command, global bool) declaration {
	d := declaration{ApplicationCommand: &discordgo.ApplicationCommand{Type: discordgo.MessageApplicationCommand, Name: command.Name}}
	if !command.OnMessage {
		d.Type, d.Description, d.Options = discordgo.ChatApplicationCommand, command.Description, declareOptions(command)
	}
	if command.ForManagers {
		d.DefaultMemberPermissions = new(int64(discordgo.PermissionManageServer))
	}
	switch {
	case global && command.ServerOnly:
		d.Contexts, d.IntegrationTypes = []int{inServers}, []int{serverInstall}
	case global:
		d.Contexts, d.IntegrationTypes = []int{inServers, inBotDMs, inOtherDMs}, []int{serverInstall, userInstall}
	}
	return d
}

func declareOptions(command chat.Command) (options []*discordgo.ApplicationCommandOption) {
	for _, sub := range command.Subcommands {
		options = append(options, &discordgo.ApplicationCommandOption{
			Type:        discordgo.ApplicationCommandOptionSubCommand,
			Name:        sub.Name,
			Description: sub.Description,
			Options:     declareOptions(sub),
		})
	}
	for _, option := range command.Options {
		options = append(options, declareOption(option))
	}
	return options
}

func declareOption(option chat.Option) *discordgo.ApplicationCommandOption {
	d := &discordgo.ApplicationCommandOption{
		Type: [...]discordgo.ApplicationCommandOptionType{
			chat.TextOption:    discordgo.ApplicationCommandOptionString,
			chat.IntOption:     discordgo.ApplicationCommandOptionInteger,
			chat.BoolOption:    discordgo.ApplicationCommandOptionBoolean,
			chat.UserOption:    discordgo.ApplicationCommandOptionUser,
			chat.ChannelOption: discordgo.ApplicationCommandOptionChannel,
			chat.RoleOption:    discordgo.ApplicationCommandOptionRole,
			chat.FileOption:    discordgo.ApplicationCommandOptionAttachment,
		}[option.Type],
		Name:         option.Name,
		Description:  option.Description,
		Required:     option.Required,
		Autocomplete: option.Suggest != nil,
		Choices:      declareChoices(option, option.Choices),
	}
	switch {
	case option.Type == chat.IntOption && option.Max != 0:
		d.MinValue, d.MaxValue = new(float64(option.Min)), float64(option.Max)
	case option.Type == chat.TextOption:
		d.MaxLength = int(option.Max)
	case option.Type == chat.ChannelOption:
		d.ChannelTypes = []discordgo.ChannelType{
			discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildNews, discordgo.ChannelTypeGuildPublicThread,
		}
	}
	return d
}
