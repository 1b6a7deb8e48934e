package servers

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
)

// maxChampions bounds the requests that one result causes, however many share first place.
const maxChampions = 25

// Award stores who won, first or corrected, and moves the champion's role if that changes who should have it.
func Award(tx *store.Tx, now time.Time, award store.Award) {
	settings := tx.Settings(award.Server)
	before := tx.Champions(award.Server)
	award.Winners = award.Winners[:min(len(award.Winners), maxChampions)]
	tx.SaveAward(award)
	after := tx.Champions(award.Server)
	change := chat.RoleChange{Server: award.Server, Role: settings.ChampionRole, Staff: settings.StaffChannel}
	changeRole(tx, now, change, without(before, after))
	change.Give = true
	changeRole(tx, now, change, without(after, before))
}

func without(users, others []string) []string {
	return slices.DeleteFunc(slices.Clone(users), func(user string) bool { return slices.Contains(others, user) })
}

// replaceRole moves a server's champions from their former role to the one in the settings. Either may be empty. If the
// two are the same it gives the role again, in case a missing permission kept it from being given.
func replaceRole(tx *store.Tx, now time.Time, server, from string, settings store.Settings) {
	to := settings.ChampionRole
	champions := tx.Champions(server)
	if from != to {
		changeRole(tx, now, chat.RoleChange{Server: server, Role: from}, champions)
	}
	give := chat.RoleChange{Server: server, Role: to, Give: true, Staff: settings.StaffChannel}
	changeRole(tx, now, give, champions)
}

// TakeRoles takes the champion's role from a user in every server. It must precede forgetting them,
// after which the bot would not know that they have it.
func TakeRoles(tx *store.Tx, now time.Time, user string) {
	for _, r := range tx.ChampionRoles(user) {
		changeRole(tx, now, chat.RoleChange{Server: r.Server, Role: r.Role}, []string{user})
	}
}

// changeRole makes a change for each user, unless it names no role.
func changeRole(tx *store.Tx, now time.Time, change chat.RoleChange, users []string) {
	if change.Role == "" {
		return
	}
	for _, change.User = range users {
		outbox.ChangeRole(tx, now, change)
	}
}

// Crown is the [referee.Listener] that makes the winners of a contest the server's champions.
func (s Service) Crown(_ context.Context, change referee.Change) (referee.Write, error) {
	if change.Event.Kind != history.Results {
		return nil, nil
	}
	c := change.After
	_, winners := c.Places()
	return func(tx *store.Tx) error {
		members := tx.Members(c.Terms)
		users := make(map[history.Player]string, len(members))
		for _, m := range members {
			users[m.Player] = m.User
		}
		award := store.Award{
			Server: c.Server, Name: fmt.Sprint("contest ", c.Number),
			Won: len(winners) > 0, Corrected: change.Before.ResultsStale(),
		}
		for _, winner := range winners {
			if user, known := users[winner]; known {
				award.Winners = append(award.Winners, user)
			}
		}
		Award(tx, s.Now(), award)
		return nil
	}, nil
}
