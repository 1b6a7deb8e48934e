package discord

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/internal/chat"
)

// Where a command may be used, and how the app may be installed.
const (
	inServers, inBotDMs, inOtherDMs = 0, 1, 2
	ServerInstall                   = 0
	UserInstall                     = 1
)

// A declaration is a command on the wire, with the fields that discordgo lacks.
type declaration struct {
	discordgo.ApplicationCommand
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

// entryPointCommand is the type of the "Launch" command, which turning on Activities creates.
const entryPointCommand = 4

// Commands returns the commands of a server, or the global ones if guildID is empty, as Discord holds them.
// The entry point of an Activity is Discord's own, and is returned separately.
func (c *Client) Commands(
	ctx context.Context, applicationID, guildID string,
) (ordinary, entryPoints []json.RawMessage, err error) {
	commands, err := Get[[]json.RawMessage](ctx, c, commandsURL(applicationID, guildID))
	for _, command := range commands {
		var fields struct{ Type int }
		if json.Unmarshal(command, &fields) == nil && fields.Type == entryPointCommand {
			entryPoints = append(entryPoints, command)
		} else {
			ordinary = append(ordinary, command)
		}
	}
	return ordinary, entryPoints, err
}

// PutCommands replaces the commands of a server, or the global ones if guildID is empty. It keeps an entry point,
// which Discord refuses to remove this way. It returns the commands' IDs, by name.
func (c *Client) PutCommands(
	ctx context.Context, applicationID, guildID string, commands []chat.Command,
) (map[string]string, error) {
	_, kept, err := c.Commands(ctx, applicationID, guildID)
	if err != nil {
		return nil, err
	}
	var registered []struct{ ID, Name string }
	err = c.do(ctx, call{
		method: http.MethodPut, url: commandsURL(applicationID, guildID),
		body: append(Declare(commands, guildID == ""), kept...), answer: &registered,
	})
	ids := map[string]string{}
	for _, command := range registered {
		ids[command.Name] = command.ID
	}
	return ids, err
}

// Declare encodes commands as Discord expects them.
func Declare(commands []chat.Command, global bool) []json.RawMessage {
	declarations := []json.RawMessage{}
	for _, command := range commands {
		encoded, _ := json.Marshal(declare(command, global)) // It holds only text and numbers.
		declarations = append(declarations, encoded)
	}
	return declarations
}

func declare(command chat.Command, global bool) declaration {
	d := declaration{}
	d.Type, d.Name = discordgo.MessageApplicationCommand, command.Name
	if !command.OnMessage {
		d.Type = discordgo.ChatApplicationCommand
		d.Description, d.Options = command.Description, declareOptions(command)
	}
	if command.ForManagers {
		d.DefaultMemberPermissions = new(int64(discordgo.PermissionManageServer))
	}
	switch {
	case global && command.ServerOnly:
		d.Contexts, d.IntegrationTypes = []int{inServers}, []int{ServerInstall}
	case global:
		d.Contexts, d.IntegrationTypes = []int{inServers, inBotDMs, inOtherDMs}, []int{ServerInstall, UserInstall}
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
