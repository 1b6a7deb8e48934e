package demo

import (
	"strconv"

	"github.com/gridbot/gridbot/internal/demo/standin"
)

// A club is the one server of the demo, with its people.
type club struct {
	guild    *standin.Guild
	champion *standin.Role
	people   []*standin.User
	roles    []*standin.Role
	channels []*standin.Channel
}

func newClub(discord *standin.Server) club {
	guild := discord.AddGuild("Puzzle Club")
	guild.EditRole(guild.BotRole, func(r *standin.Role) { r.Permissions |= standin.ManageRoles | standin.CreateEvents })
	moderators := guild.AddRole("Moderators")
	players, jury, champion := guild.AddRole("Players"), guild.AddRole("Jury"), guild.AddRole("Champion")
	c := club{
		guild: guild, champion: champion,
		roles: []*standin.Role{players, jury, champion},
		channels: []*standin.Channel{
			guild.AddChannel("general"), guild.AddChannel("contests"),
			guild.AddChannel("staff").MakePrivate(moderators.ID),
			guild.AddChannel("players").MakePrivate(moderators.ID, players.ID),
		},
	}
	join := func(name string, member standin.Member) {
		user := discord.AddUser(name)
		guild.SetMember(user, member)
		c.people = append(c.people, user)
	}
	join("Moderator", standin.Member{
		Roles: []*standin.Role{moderators}, Permissions: standin.ManageServer | standin.ManageRoles,
	})
	join("Member 1", standin.Member{Roles: []*standin.Role{players}})
	join("Member 2", standin.Member{Roles: []*standin.Role{players}})
	join("Member 3", standin.Member{Roles: []*standin.Role{jury}})
	return c
}

// seat finds a person in a place, both by number. The place after the last
// channel is their direct messages with the bot.
func (c club) seat(person, place string) (standin.Seat, bool) {
	who, whoErr := strconv.Atoi(person)
	where, whereErr := strconv.Atoi(place)
	switch {
	case whoErr != nil || whereErr != nil || who < 0 || who >= len(c.people) || where < 0 || where > len(c.channels):
		return standin.Seat{}, false
	case where == len(c.channels):
		return c.people[who].DM(), true
	}
	return c.channels[where].As(c.people[who]), true
}
