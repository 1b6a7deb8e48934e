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
func Award(tx *store.Tx, now time.Time, award store.Award) error {
	settings, err := tx.Settings(award.Server)
	if err != nil {
		return err
	}
	before, err := tx.Champions(award.Server)
	if err != nil {
		return err
	}
	award.Winners = award.Winners[:min(len(award.Winners), maxChampions)]
	if err := tx.SaveAward(award); err != nil {
		return err
	}
	after, err := tx.Champions(award.Server)
	if err != nil {
		return err
	}
	change := chat.RoleChange{Server: award.Server, Role: settings.ChampionRole, Staff: settings.StaffChannel}
	if err := changeRole(tx, now, change, without(before, after)); err != nil {
		return err
	}
	change.Give = true
	return changeRole(tx, now, change, without(after, before))
}

func without(users, others []string) []string {
	return slices.DeleteFunc(slices.Clone(users), func(user string) bool { return slices.Contains(others, user) })
}

// replaceRole moves a server's champions from their former role to the one in the settings. Either may be empty. If the
// two are the same it gives the role again, in case a missing permission kept it from being given.
func replaceRole(tx *store.Tx, now time.Time, server, from string, settings store.Settings) error {
	to := settings.ChampionRole
	champions, err := tx.Champions(server)
	if err == nil && from != to {
		err = changeRole(tx, now, chat.RoleChange{Server: server, Role: from}, champions)
	}
	if err != nil {
		return err
	}
	give := chat.RoleChange{Server: server, Role: to, Give: true, Staff: settings.StaffChannel}
	return changeRole(tx, now, give, champions)
}

// TakeRoles takes the champion's role from a user in every server. It must precede forgetting them,
// after which the bot would not know that they have it.
func (s Service) TakeRoles(ctx context.Context, user string) error {
	return s.Store.Update(ctx, func(tx *store.Tx) error {
		roles, err := tx.ChampionRoles(user)
		for i := 0; err == nil && i < len(roles); i++ {
			err = changeRole(tx, s.Now(), chat.RoleChange{Server: roles[i].Server, Role: roles[i].Role}, []string{user})
		}
		return err
	})
}

// changeRole makes a change for each user, unless it names no role.
func changeRole(tx *store.Tx, now time.Time, change chat.RoleChange, users []string) (err error) {
	for i := 0; err == nil && change.Role != "" && i < len(users); i++ {
		change.User = users[i]
		err = outbox.ChangeRole(tx, now, change)
	}
	return err
}

// Crown is the [referee.Listener] that makes the winners of a contest the server's champions.
func (s Service) Crown(_ context.Context, change referee.Change) (referee.Write, error) {
	if change.Event.Kind != history.Results {
		return nil, nil
	}
	c := change.After
	_, winners := c.Places()
	return func(tx *store.Tx) error {
		members, err := tx.Members(c.Terms)
		if err != nil {
			return err
		}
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
		return Award(tx, s.Now(), award)
	}, nil
}
