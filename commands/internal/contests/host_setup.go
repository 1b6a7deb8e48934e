package contests

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/english"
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

// checkReach refuses a request that names an unsafe champion's role or staff channel. Otherwise it returns warnings
// about the settings, and about permissions that they need and the bot lacks.
func checkReach(ctx context.Context, req *chat.Request, settings store.Settings) (string, error) {
	setup := chat.Setup{
		ChampionRole: settings.ChampionRole, StaffChannel: settings.StaffChannel, ListsEvents: settings.ListsEvents,
	}
	champion, staff := req.Has("champion"), req.Has("staff")
	switch {
	case champion && !req.User.ManagesRoles:
		return "", mistake.New("only a host who has Manage Roles may name the champion's role")
	case (champion || staff) && req.Invite != "":
		return "", mistake.New("for that I must be a member of this server; /host setup alone has the link to add me")
	case setup == chat.Setup{} || req.Invite != "":
		return "", nil
	}
	reach, err := req.Reach(ctx, setup)
	switch {
	case err != nil:
		return "", err
	case staff && reach.StaffFault != "":
		return "", mistake.New("that cannot be the staff channel: %s", reach.StaffFault)
	case staff && !champion && reach.RoleFault == chat.ErrOpensStaff:
		return "", mistake.New("that cannot be the staff channel: the champion's role opens it")
	case champion && reach.RoleFault != "":
		return "", mistake.New("that cannot be the champion's: %s", reach.RoleFault)
	case champion && reach.AboveAsker:
		return "", mistake.New("the champion's role must be below your own highest, " +
			"as one that you could give yourself")
	}
	var text string
	if reach.StaffFault != "" {
		text = "\n**I post nothing in the staff channel**: " + string(reach.StaffFault) + "."
	}
	if reach.RoleFault != "" {
		text += roleTrouble(string(reach.RoleFault))
	}
	if len(reach.Missing) > 0 {
		text += fmt.Sprintf("\n**For that I also need %s.** Grant it with <%s>, then run /host setup again. "+
			"Contests and results go on without it.", english.List(reach.Missing, "and"), reach.Link)
	}
	return text, nil
}

func roleTrouble(reason string) string {
	return "\n**I cannot move the champion's role**: " + reason + "."
}

func (h *Handlers) hostDaily() chat.Command {
	return chat.Command{
		Name:        "daily",
		Description: "Have the daily puzzle posted in a channel",
		Options: []chat.Option{
			{Name: "time", Description: "When, on the server's clock, such as 18:00 or 7am (default: 09:00)", Max: 40},
			{
				Name: "channel", Description: "Where (default: here, unless you change a setting)",
				Type: chat.ChannelOption,
			},
			timezoneOption(),
			{Name: "off", Description: "Stop the posts", Type: chat.BoolOption},
			{Name: "ping", Description: "An opt-in role to ping with each post", Type: chat.RoleOption},
			{Name: "clear", Description: "Stop pinging the role", Choices: chat.Choices("ping")},
		},
		Examples: []chat.Example{{"time": "9am", "timezone": "Europe/Helsinki"}},
		Private:  true,
		Run:      h.scheduleDaily,
	}
}

func timezoneOption() chat.Option {
	return chat.Option{Name: "timezone", Description: "The server's time zone, such as Europe/Berlin", Max: 60,
		Suggest: func(_ context.Context, _ *chat.Request, typed string) []chat.Choice {
			return chat.Choices(when.Zones(typed)...)
		}}
}

func (h *Handlers) scheduleDaily(ctx context.Context, req *chat.Request) (reply chat.Reply, err error) {
	if req.Bool("off") {
		reply.Text = "The daily puzzle is no longer posted. Members can still play it with /daily."
		return reply, h.Dailies.StopPosts(ctx, req.GuildID)
	}
	channel, err := h.dailyChannel(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	if req.Invite != "" {
		return chat.Reply{Text: invitation(req)}, nil
	}
	if missing := req.Access[channel].Missing; len(missing) > 0 {
		return chat.Reply{}, mistake.New("I cannot post in that channel without %s; grant that, or name another",
			english.List(missing, "and"))
	}
	choice := daily.Choice{Server: req.GuildID, Channel: channel}
	if req.Has("timezone") {
		if choice.Zone, err = when.Zone(req.Text("timezone")); err != nil {
			return chat.Reply{}, err
		}
	}
	if req.Has("time") {
		minute, err := when.Clock(req.Text("time"))
		if err != nil {
			return chat.Reply{}, err
		}
		choice.Minute = &minute
	}
	if role := req.Text("ping"); role == req.GuildID { // the ID of @everyone
		return chat.Reply{}, mistake.New("ping needs a role that only some members have, not everyone's")
	} else if role != "" || req.Has("clear") {
		choice.Ping = &role
	}
	schedule, err := h.Dailies.StartPosts(ctx, choice)
	if err != nil {
		return chat.Reply{}, err
	}
	reply.Text = describeDailyPost(schedule, req.Time)
	if req.Access[channel].NoThreads {
		reply.Text += " Grant me Create Public Threads there, and each post gets a thread for spoilers."
	}
	reply.Text += "\n" + postingWarning(req, channel)
	return reply, nil
}

// dailyChannel returns the channel that a host means. One who only changes a setting means to leave it as it is.
func (h *Handlers) dailyChannel(ctx context.Context, req *chat.Request) (string, error) {
	if req.Has("channel") || !slices.ContainsFunc([]string{"time", "timezone", "ping", "clear"}, req.Has) {
		return cmp.Or(req.Text("channel"), req.ChannelID), nil
	}
	schedule, err := h.Dailies.Schedule(ctx, req.GuildID)
	return cmp.Or(schedule.Channel, req.ChannelID), err
}

func describeDailyPost(schedule store.DailyPost, now time.Time) string {
	text := fmt.Sprintf("The daily puzzle goes to <#%s> at %02d:%02d, %s time. ",
		schedule.Channel, schedule.Minute/60, schedule.Minute%60, chat.Escape(when.ZoneName(schedule.Zone)))
	if schedule.Ping != "" {
		text += "It pings <@&" + schedule.Ping + ">, if that role allows mentions by anyone. "
	}
	if _, due := daily.Due(schedule, now); due {
		text += "Today's is on its way. "
	}
	return text + "The next comes " + chat.FromNow(daily.NextPost(schedule, now)) + "."
}
