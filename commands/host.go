package commands

import (
	"context"
	"fmt"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/when"
)

func (cs *contests) hostCommand() chat.Command {
	subcommands := append([]chat.Command{cs.hostCreate(), cs.hostSetup()}, cs.hostRulings()...)
	subcommands = append(subcommands, cs.hostExport(), hostDaily(cs.Env))
	for i := range subcommands {
		subcommands[i].Run = cs.tellingTroubles(subcommands[i].Run)
	}
	return chat.Command{
		Name:        "host",
		Description: "Run contests in this server",
		ServerOnly:  true,
		ForManagers: true,
		Private:     true,
		Subcommands: subcommands,
		// These buttons are only ever in a private reply to the host, and reserved for them.
		Actions: []chat.Action{
			{Name: "host-publish", Run: needingBot(cs.publish)},
			{Name: "host-export", NewMessage: true, Lane: chat.Export, Run: cs.on(toRead, cs.export)},
		},
	}
}

// tellingTroubles is how a host learns that posts do not arrive: a bot may not send unasked DMs.
func (cs *contests) tellingTroubles(run chat.Handler) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		reply, err := run(ctx, req)
		if err != nil {
			return chat.Reply{}, err
		}
		return cs.withTroubles(ctx, req, reply), nil
	}
}

func (cs *contests) withTroubles(ctx context.Context, req *chat.Request, reply chat.Reply) chat.Reply {
	if req.Invite != "" {
		if !strings.Contains(reply.Text, req.Invite) {
			reply.Text += "\n" + invitation(req)
		}
		return reply
	}
	troubles, err := store.Get(ctx, cs.Store, func(tx *store.Tx) ([]store.ChannelTrouble, error) { return tx.ChannelTroubles(req.GuildID) })
	if err != nil {
		cs.Log.Warn("could not look for refused posts", "error", err) // what the host asked for is done all the same
	}
	for _, trouble := range troubles[:min(len(troubles), 5)] {
		reply.Text += fmt.Sprintf("\n**I cannot post in <#%s>**: %s. Waiting: %s. Contests go on through /contest and /submit.",
			trouble.Channel, trouble.Reason, english.Count(trouble.Waiting, "post"))
	}
	return reply
}

func (cs *contests) settings(ctx context.Context, req *chat.Request) (store.Settings, error) {
	return store.Get(ctx, cs.Store, func(tx *store.Tx) (store.Settings, error) { return tx.Settings(req.GuildID) })
}

func (cs *contests) hostSetup() chat.Command {
	return chat.Command{
		Name:        "setup",
		Description: "Set the time zone and roles, and check my permissions in this channel",
		Options: []chat.Option{
			timezoneOption(),
			{Name: "ping", Description: "An opt-in role to ping when a contest starts", Type: chat.RoleOption},
			{Name: "jury", Description: "The role whose members mark wundernut entries", Type: chat.RoleOption},
			{Name: "clear", Description: "Stop using one of the roles", Choices: chat.Choices("ping", "jury")},
		},
		Run: cs.setUp,
	}
}

func (cs *contests) setUp(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	var settings store.Settings
	var permissions string
	err := cs.Store.Update(ctx, func(tx *store.Tx) (err error) {
		if settings, err = tx.Settings(req.GuildID); err != nil {
			return err
		}
		if err := changeSettings(&settings, req); err != nil {
			return err
		}
		if permissions, err = checkPosting(tx, req, cs.Now()); err != nil {
			return err
		}
		return tx.SaveSettings(req.GuildID, settings)
	})

	zone := "not set"
	if settings.TimeZone != "" {
		zone = chat.Escape(when.ZoneName(settings.Location())) + ", where it is " + req.Time.In(settings.Location()).Format("15:04")
	}
	role := func(id string) string {
		if id == "" {
			return "none"
		}
		return "<@&" + id + ">"
	}
	lines := []string{"**Time zone**: " + zone, "**Role to ping**: " + role(settings.PingRole), "**Jury**: " + role(settings.JuryRole)}
	if settings.PingRole != "" {
		lines[1] += ". The ping needs the role to allow mentions by anyone."
	}
	return chat.Reply{Text: strings.Join(append(lines, permissions), "\n")}, err
}

func changeSettings(settings *store.Settings, req *chat.Request) error {
	if req.Has("timezone") {
		zone, err := when.Zone(req.Text("timezone"))
		if err != nil {
			return err
		}
		settings.TimeZone = zone.String()
	}
	for name, role := range map[string]*string{"ping": &settings.PingRole, "jury": &settings.JuryRole} {
		switch {
		case req.Text(name) == req.GuildID: // the ID of @everyone
			return mistake.New("%s needs a role that only some members have, not everyone's", name)
		case req.Has(name):
			*role = req.Text(name)
		case req.Text("clear") == name:
			*role = ""
		}
	}
	return nil
}
