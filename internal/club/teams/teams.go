// Package teams lets the players of a contest found, join and leave teams.
package teams

import (
	"context"

	"github.com/gridbot/gridbot/internal/club/catalog"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

// A Service changes teams. Each method returns the contest after the change, or a mistake if the rules refuse it.
type Service struct{ Referee *referee.Referee }

// Found makes a team whose only member is the actor.
func (s Service) Found(ctx context.Context, c contest.Contest, by play.Actor, name string) (contest.Contest, error) {
	name, err := contest.TypedLine("team's name", name, contest.MaxTeamName)
	if err != nil {
		return contest.Contest{}, err
	}
	act := referee.ActOn(by, c.Terms, func(c contest.Contest) history.Event { return c.Found(by.At) })
	act.Content.Text = name
	act.Check = func(tx *store.Tx, c contest.Contest) error { return checkTeamName(tx, c, by.User.ID, name) }
	return s.enterTeam(ctx, c, by, act)
}

// checkTeamName refuses a name that looks like that of another team, or of anyone in the contest but the founder.
func checkTeamName(tx *store.Tx, c contest.Contest, founder, name string) error {
	names := catalog.NamesIn(tx, c)
	delete(names, c.Player(founder))
	name = english.Fold(name)
	for bearer, taken := range names {
		if english.Fold(taken) != name {
			continue
		}
		if _, isTeam := c.Team(bearer); isTeam {
			return mistake.New("another team has that name")
		}
		return mistake.New("a player has that name")
	}
	return nil
}

// Invite lets a user join the actor's team.
func (s Service) Invite(ctx context.Context, t history.Terms, by play.Actor, user string) (contest.Contest, error) {
	after, _, err := s.Referee.Record(ctx, t, referee.ActOn(by, t, func(c contest.Contest) history.Event {
		team := c.TeamOf(t.Player(by.User.ID))
		return history.Event{Kind: history.Invited, At: by.At, Team: team, Player: t.Player(user)}
	}))
	return after, err
}

// Join accepts an invitation.
func (s Service) Join(
	ctx context.Context, c contest.Contest, by play.Actor, id history.Player,
) (contest.Contest, error) {
	return s.enterTeam(ctx, c, by, referee.ActOf(by, c.Terms, history.Event{Kind: history.Joined, Team: id}))
}

// enterTeam first seats a member who has the jury's role. The rules then refuse them, so that they cannot make a team
// unranked.
func (s Service) enterTeam(
	ctx context.Context, c contest.Contest, by play.Actor, act referee.Act,
) (contest.Contest, error) {
	if _, err := s.Referee.SeatIfJuror(ctx, c, by); err != nil {
		return c, err
	}
	after, _, err := s.Referee.Record(ctx, c.Terms, act)
	return after, err
}

// Leave takes the actor out of their team.
func (s Service) Leave(ctx context.Context, t history.Terms, by play.Actor) (contest.Contest, error) {
	after, _, err := s.Referee.Record(ctx, t, referee.ActOf(by, t, history.Event{Kind: history.Left}))
	return after, err
}
