package standin

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Command is a command as the bot registered it.
type Command struct {
	ID               string   `json:"id,omitempty"`
	ApplicationID    string   `json:"application_id,omitempty"`
	GuildID          string   `json:"guild_id,omitempty"`
	Type             int      `json:"type"`
	Name             string   `json:"name"`
	Description      string   `json:"description"`
	Options          []Option `json:"options,omitempty"`
	Permissions      *string  `json:"default_member_permissions"`
	Contexts         []int    `json:"contexts,omitempty"`
	IntegrationTypes []int    `json:"integration_types,omitempty"`
	Handler          int      `json:"handler,omitempty"` // of an entry point
}

// Option is an option or a subcommand.
type Option struct {
	Type         int      `json:"type"`
	Name         string   `json:"name"`
	Description  string   `json:"description"`
	Required     bool     `json:"required,omitempty"`
	Autocomplete bool     `json:"autocomplete,omitempty"`
	Choices      []Choice `json:"choices,omitempty"`
	Options      []Option `json:"options,omitempty"`
	ChannelTypes []int    `json:"channel_types,omitempty"`
	MinValue     *float64 `json:"min_value,omitempty"`
	MaxValue     *float64 `json:"max_value,omitempty"`
	MaxLength    int      `json:"max_length,omitempty"`
}

// Choice is a fixed or a suggested value of an option.
type Choice struct {
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value"`
}

// Text is the value as one would type it.
func (c Choice) Text() string {
	var text string
	if json.Unmarshal(c.Value, &text) != nil {
		return string(c.Value)
	}
	return text
}

// Command types.
const (
	commandSlash      = 1
	commandMessage    = 3
	commandEntryPoint = 4
)

// Option types.
const (
	optionSubcommand = 1
	optionString     = 3
	optionInteger    = 4
	optionBoolean    = 5
	optionUser       = 6
	optionChannel    = 7
	optionRole       = 8
	optionAttachment = 11
)

// Where a command may be used, and through which installation.
const (
	contextGuild   = 0
	contextBotDM   = 1
	contextOtherDM = 2

	installGuild = 0
	installUser  = 1
)

func (o Option) isSubcommand() bool { return o.Type == optionSubcommand }

func (c Command) isEntryPoint() bool { return c.Type == commandEntryPoint }

// TurnOnActivities adds the global "Launch" command, as the developer portal does.
func (s *Server) TurnOnActivities() {
	defer s.change()()
	s.commands[""] = append(s.commands[""], Command{
		ID: s.newID(), ApplicationID: s.Bot.ID, Type: commandEntryPoint, Name: "launch",
		Description: "Launch an activity", Handler: 2,
	})
}

// inScope serves the commands of the server that a call names, or the global ones.
func (s *Server) inScope(serve func(scope string, c call) ([]byte, *Refusal)) endpoint {
	return s.botOnly(func(c call) ([]byte, *Refusal) {
		scope := c.PathValue("guild")
		authorized := slices.ContainsFunc(s.guilds, func(g *Guild) bool { return g.ID == scope && g.authorized })
		if c.PathValue("application") != s.Bot.ID || scope != "" && !authorized {
			return nil, errNoAccess
		}
		return serve(scope, c)
	})
}

func (s *Server) getCommands(scope string, _ call) ([]byte, *Refusal) {
	return encode(list(s.commands[scope])), nil
}

func (s *Server) putCommands(scope string, c call) ([]byte, *Refusal) {
	var commands []Command
	if refusal := parse(c.body, &commands, check.commands); refusal != nil {
		return nil, refusal
	}
	var created []time.Time
	for i := range commands {
		command := &commands[i]
		command.Type = cmp.Or(command.Type, commandSlash)
		earlier := find(s.commands[scope], func(old Command) bool {
			return old.Type == command.Type && old.Name == command.Name
		})
		command.ID, command.ApplicationID, command.GuildID = cmp.Or(earlier.ID, s.newID()), s.Bot.ID, scope
		if s.application.NoUserInstall && slices.Contains(command.IntegrationTypes, installUser) {
			return nil, invalid("integration_types: the application cannot be installed by users")
		}
		if earlier.ID == "" && scope != "" {
			created = append(created, s.Now())
		}
	}
	hadEntryPoint := slices.ContainsFunc(s.commands[scope], Command.isEntryPoint)
	if hadEntryPoint && !slices.ContainsFunc(commands, Command.isEntryPoint) {
		return nil, errEntryPointRemoved
	}
	today := slices.DeleteFunc(append(created, s.creations[scope]...), func(at time.Time) bool {
		return s.Now().Sub(at) >= 24*time.Hour
	})
	if len(today) > 200 {
		return nil, errDailyCreations
	}
	s.commands[scope], s.creations[scope] = commands, today
	return encode(list(commands)), nil
}

func (c check) commands(commands []Command) {
	names, counts := map[string]bool{}, map[int]int{}
	for i, command := range commands {
		command.Type = cmp.Or(command.Type, commandSlash)
		counts[command.Type]++
		c.at(i).in("name").unique(names, fmt.Sprint(command.Type, command.Name))
		c.at(i).command(command)
	}
	c.in("slash_commands").between(counts[commandSlash], 0, 100)
	c.in("message_commands").between(counts[commandMessage], 0, 15)
}

func (c check) command(command Command) {
	if command.Type == commandMessage {
		c.in("name").text(command.Name, 1, 32)
		c.that(command.Description == "" && command.Options == nil, "a context menu has no description or options")
		return
	}
	c.naming(command.Name, command.Description)
	c.in("options").options(command.Options, 0)
	whole := Option{Name: command.Name, Description: command.Description, Options: command.Options}
	c.in("characters").between(whole.characters(), 0, 8000)
}

func (c check) naming(name, description string) {
	foreign := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !strings.ContainsRune("-_'", r)
	}
	c.in("name").text(name, 1, 32)
	c.in("name").that(!strings.ContainsFunc(name, foreign) && name == strings.ToLower(name),
		"takes only lowercase letters, digits, hyphens, underscores and apostrophes")
	c.in("description").text(description, 1, 100)
}

// options checks the options of a command (parent 0) or a subcommand.
func (c check) options(options []Option, parent int) {
	c.between(len(options), 0, 25)
	names := map[string]bool{}
	for i, o := range options {
		c := c.at(i)
		c.naming(o.Name, o.Description)
		c.in("name").unique(names, o.Name)
		c.that(o.isSubcommand() == options[0].isSubcommand(), "subcommands and options cannot be mixed")
		c.that(parent != optionSubcommand || !o.isSubcommand(), "a subcommand holds only options")
		c.that(o.isSubcommand() || o.Options == nil, "only subcommands hold options")
		c.that(!o.isSubcommand() || !o.Required, "a subcommand cannot be required")
		c.that(!o.Required || i == 0 || options[i-1].Required, "required options must come first")
		c.in("options").options(o.Options, o.Type)
		c.values(o)
	}
}

func (c check) values(o Option) {
	offersValues := len(o.Choices) > 0 || o.Autocomplete
	c.that(o.Type == optionInteger || o.Type == optionString || !offersValues, "this type takes no choices")
	c.that(len(o.Choices) == 0 || !o.Autocomplete, "choices exclude autocomplete")
	c.that(o.Type == optionInteger || o.MinValue == nil && o.MaxValue == nil, "only numbers have a range")
	c.that(o.Type == optionString || o.MaxLength == 0, "only strings have a length")
	c.in("max_length").between(o.MaxLength, 0, optionLength)
	c.in("choices").choices(o.Choices, o.Type)
}

// optionLength is the most characters in a string option.
const optionLength = 6000

func (c check) choices(choices []Choice, optionType int) {
	c.between(len(choices), 0, 25)
	for i, choice := range choices {
		c.at(i).in("name").text(choice.Name, 1, 100)
		c.at(i).in("value").text(choice.Text(), 1, 100)
		err := json.Unmarshal(choice.Value, new(string))
		if optionType == optionInteger {
			err = json.Unmarshal(choice.Value, new(int64))
		}
		c.at(i).in("value").that(err == nil, "must have the option's type")
	}
}

// characters counts what Discord counts towards the size of a command.
func (o Option) characters() int {
	n := utf8.RuneCountInString(o.Name + o.Description)
	for _, choice := range o.Choices {
		n += utf8.RuneCountInString(choice.Name + choice.Text())
	}
	for _, inner := range o.Options {
		n += inner.characters()
	}
	return n
}

// offeredTo reports whether a global command, or one of the seat's server, is shown there.
func (c Command) offeredTo(seat Seat) bool {
	channel := seat.Channel
	if channel.Guild != nil && c.Permissions != nil {
		needed := cmp.Or(Permissions(number(*c.Permissions)), Administrator)
		if !channel.Guild.permissions(seat.User).allow(needed) {
			return false
		}
	}
	if c.GuildID != "" {
		return channel.hasApp()
	}
	inContext := c.Contexts == nil || slices.Contains(c.Contexts, channel.context())
	byGuild := c.IntegrationTypes == nil || slices.Contains(c.IntegrationTypes, installGuild)
	return inContext && (byGuild && channel.hasApp() || slices.Contains(c.IntegrationTypes, installUser))
}

// Application is what the developer portal sets. The zero value has both kinds
// of installation, and an install link that adds the bot with [Everyday] permissions.
type Application struct {
	NoGuildInstall, NoUserInstall bool
	NoInstallLink                 bool
	NoBotScope                    bool        // as in a new application
	Withheld                      Permissions // what the install link does not ask for
	RequiresCodeGrant             bool
	InteractionsURL               string
	OtherGuilds                   int // counted beside those that were added
}

// SetApplication replaces the application's settings.
func (s *Server) SetApplication(application Application) {
	defer s.change()()
	s.application = application
}

func (a Application) installs() object {
	server, user := object{}, object{}
	if !a.NoInstallLink {
		commandsOnly := object{"scopes": []string{"applications.commands"}, "permissions": "0"}
		server["oauth2_install_params"], user["oauth2_install_params"] = commandsOnly, commandsOnly
		if !a.NoBotScope {
			scopes := []string{"applications.commands", "bot"}
			server["oauth2_install_params"] = object{"scopes": scopes, "permissions": Everyday &^ a.Withheld}
		}
	}
	installs := object{}
	if !a.NoGuildInstall {
		installs[strconv.Itoa(installGuild)] = server
	}
	if !a.NoUserInstall {
		installs[strconv.Itoa(installUser)] = user
	}
	return installs
}

func (s *Server) getApplication(call) ([]byte, *Refusal) {
	a := s.application
	wire := object{
		"id": s.Bot.ID, "name": s.Bot.Name, "bot": s.Bot, "bot_public": true, "flags": 0,
		"bot_require_code_grant": a.RequiresCodeGrant, "interactions_endpoint_url": nil,
		"approximate_guild_count": len(s.botGuilds()) + a.OtherGuilds, "integration_types_config": a.installs(),
	}
	if a.InteractionsURL != "" {
		wire["interactions_endpoint_url"] = a.InteractionsURL
	}
	return encode(wire), nil
}

func (s *Server) getGuilds(call) ([]byte, *Refusal) {
	guilds := []object{}
	for _, guild := range s.botGuilds() {
		guilds = append(guilds, object{"id": guild.ID, "name": guild.Name})
	}
	return encode(guilds), nil
}
