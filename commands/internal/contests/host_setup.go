package contests

import (
	"context"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/when"
)

func (h *Handlers) hostSetup() chat.Command {
	return chat.Command{
		Name:        "setup",
		Description: "Set the time zone, roles, staff channel and events, and check my permissions",
		Options: []chat.Option{
			timezoneOption(),
			{Name: "ping", Description: "An opt-in role to ping when a contest starts", Type: chat.RoleOption},
			{Name: "jury", Description: "The role whose members mark wundernut entries", Type: chat.RoleOption},
			{
				Name: "clear", Description: "Stop using a role or the channel",
				Choices: chat.Choices("ping", "jury", "staff", "champion"),
			},
			{Name: "staff", Description: "A channel for hosts alone, for players' questions", Type: chat.ChannelOption},
			{Name: "champion", Description: "A role without permissions, for each new winner", Type: chat.RoleOption},
			{Name: "events", Description: "List contests among the server's scheduled events", Type: chat.BoolOption},
		},
		Run: h.setUp,
	}
}

func (h *Handlers) setUp(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	settings, err := h.Servers.Settings(ctx, req.GuildID)
	if err != nil {
		return chat.Reply{}, err
	}
	if err := changeSettings(&settings, req); err != nil {
		return chat.Reply{}, err
	}
	further, err := checkReach(ctx, req, settings)
	if err != nil {
		return chat.Reply{}, err
	}
	settings, err = h.Servers.Change(ctx, req.GuildID, func(s *store.Settings) error { return changeSettings(s, req) })
	if err != nil {
		return chat.Reply{}, err
	}
	permissions, err := h.checkPosting(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}

	zone := "not set"
	if settings.TimeZone != "" {
		zone = chat.Escape(when.ZoneName(settings.Location())) + ", where it is " +
			req.Time.In(settings.Location()).Format("15:04")
	}
	role := func(id string) string {
		if id == "" {
			return "none"
		}
		return "<@&" + id + ">"
	}
	lines := []string{"**Time zone**: " + zone, "**Role to ping**: " + role(settings.PingRole),
		"**Jury**: " + role(settings.JuryRole)}
	if settings.PingRole != "" {
		lines[1] += ". The ping needs the role to allow mentions by anyone."
	}
	if settings.StaffChannel != "" {
		lines = append(lines, "**Staff channel**: <#"+settings.StaffChannel+">. Keep it to hosts, since it shows "+
			"players' questions and inputs. "+postingWarning(req, settings.StaffChannel))
	}
	if settings.ChampionRole != "" {
		lines = append(lines, "**Champion**: "+role(settings.ChampionRole)+", for the latest winner. "+
			"Keep it out of commands' permissions and of channels that I cannot see, which I cannot check.")
	}
	if settings.ListsEvents {
		lines = append(lines, "**Scheduled events**: one for each contest whose channel everyone can see")
	}
	return chat.Reply{Text: strings.Join(lines, "\n") + further + "\n" + permissions}, nil
}

func changeSettings(settings *store.Settings, req *chat.Request) error {
	if req.Has("timezone") {
		zone, err := when.Zone(req.Text("timezone"))
		if err != nil {
			return err
		}
		settings.TimeZone = zone.String()
	}
	if req.Has("staff") || req.Text("clear") == "staff" {
		settings.StaffChannel = req.Text("staff")
	}
	if req.Has("events") {
		settings.ListsEvents = req.Bool("events")
	}
	roles := map[string]*string{
		"ping": &settings.PingRole, "jury": &settings.JuryRole, "champion": &settings.ChampionRole,
	}
	for name, role := range roles {
		switch {
		case req.Text(name) == req.GuildID: // the ID of @everyone
			return mistake.New("%s needs a role that only some members have, not everyone's", name)
		case req.Has(name):
			*role = req.Text(name)
		case req.Text("clear") == name:
			*role = ""
		}
	}
	if role := settings.ChampionRole; role != "" && (role == settings.PingRole || role == settings.JuryRole) {
		return mistake.New("the champion needs a role of their own, since it is given and taken by winning")
	}
	return nil
}
