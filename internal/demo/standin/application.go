package standin

import "strconv"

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
	guilds := a.OtherGuilds
	for _, guild := range s.guilds {
		if guild.installed {
			guilds++
		}
	}
	wire := object{
		"id": s.Bot.ID, "name": s.Bot.Name, "bot": s.Bot, "bot_public": true, "flags": 0,
		"bot_require_code_grant": a.RequiresCodeGrant, "interactions_endpoint_url": nil,
		"approximate_guild_count": guilds, "integration_types_config": a.installs(),
	}
	if a.InteractionsURL != "" {
		wire["interactions_endpoint_url"] = a.InteractionsURL
	}
	return encode(wire), nil
}

func (s *Server) getGuild(c call) ([]byte, *Refusal) {
	guild := s.guildOf(c)
	if guild == nil {
		return nil, refuse(codeUnknownGuild)
	}
	return encode(guild.wire()), nil
}

func (s *Server) getGuilds(call) ([]byte, *Refusal) {
	guilds := []object{}
	for _, guild := range s.guilds {
		if guild.installed {
			guilds = append(guilds, object{"id": guild.ID, "name": guild.Name})
		}
	}
	return encode(guilds), nil
}
