package referee

import (
	"context"
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

// FoundTeam makes a team of one, and returns the contest after that.
func (r *Referee) FoundTeam(ctx context.Context, c contest.Contest, by Actor, name string) (contest.Contest, error) {
	name, err := oneLine("team's name", name, contest.MaxTeamName)
	if err != nil {
		return contest.Contest{}, err
	}
	act := by.deciding(c.Terms, func(c contest.Contest) history.Event { return c.Found(by.At) })
	act.Content.Text = name
	act.Check = func(tx *store.Tx, c contest.Contest) error { return checkTeamName(tx, c, by.ID, name) }
	return r.enterTeam(ctx, c, by, act)
}

// checkTeamName refuses a name that looks like that of another team, or of anyone in the contest but the founder.
func checkTeamName(tx *store.Tx, c contest.Contest, founder, name string) error {
	name = english.Fold(name)
	teams, err := namedTeams(tx, c)
	if err != nil {
		return err
	}
	for _, team := range teams {
		if english.Fold(team.Name) == name {
			return mistake.New("another team has that name")
		}
	}
	members, err := tx.Members(c.Terms)
	for _, member := range members {
		if member.User != founder && english.Fold(member.Name) == name {
			return mistake.New("a player has that name")
		}
	}
	return err
}

// Invite lets a user join the actor's team.
func (r *Referee) Invite(ctx context.Context, t history.Terms, by Actor, user string) (contest.Contest, error) {
	after, _, err := r.Record(ctx, t, by.deciding(t, func(c contest.Contest) history.Event {
		return history.Event{Kind: history.Invited, At: by.At, Team: c.TeamOf(t.Player(by.ID)), Player: t.Player(user)}
	}))
	return after, err
}

// JoinTeam takes up an invitation.
func (r *Referee) JoinTeam(
	ctx context.Context, c contest.Contest, by Actor, id history.Player,
) (contest.Contest, error) {
	return r.enterTeam(ctx, c, by, by.act(c.Terms, history.Event{Kind: history.Joined, Team: id}))
}

// enterTeam first seats one who has the jury's role, so that the rules keep them from costing a team its rank.
func (r *Referee) enterTeam(ctx context.Context, c contest.Contest, by Actor, act Act) (contest.Contest, error) {
	if _, err := r.seatIfJuror(ctx, c, by); err != nil {
		return c, err
	}
	after, _, err := r.Record(ctx, c.Terms, act)
	return after, err
}

// LeaveTeam leaves the actor to play alone.
func (r *Referee) LeaveTeam(ctx context.Context, t history.Terms, by Actor) (contest.Contest, error) {
	after, _, err := r.Record(ctx, t, by.act(t, history.Event{Kind: history.Left}))
	return after, err
}

// A NamedTeam has no name if its founder was forgotten.
type NamedTeam struct {
	contest.Team
	Name string
}

// NamedTeams returns all of a contest's teams that have a member, by ID.
func (r *Referee) NamedTeams(ctx context.Context, c contest.Contest) (map[history.Player]NamedTeam, error) {
	return store.Get(ctx, r.store, func(tx *store.Tx) (map[history.Player]NamedTeam, error) {
		return namedTeams(tx, c)
	})
}

func namedTeams(tx *store.Tx, c contest.Contest) (map[history.Player]NamedTeam, error) {
	teams := map[history.Player]NamedTeam{}
	for _, team := range c.Teams() {
		founding, err := tx.Content(c.Terms, team.Seq)
		if err != nil {
			return nil, err
		}
		teams[team.ID] = NamedTeam{team, english.OneLine(founding.Text)}
	}
	return teams, nil
}

// Open must come before anything shows a member their instance of a task, which they get from the contest that it
// returns. It records a first look where the rules need it.
func (r *Referee) Open(ctx context.Context, c contest.Contest, by Actor, number int) (contest.Contest, error) {
	player := c.Player(by.ID)
	if !c.NotesOpening(player, by.At, number) {
		return c, nil
	}
	by.Interaction = "" // The ID is left for the event that the request itself makes.
	after, _, err := r.Record(ctx, c.Terms, by.deciding(c.Terms, func(c contest.Contest) history.Event {
		return c.Open(player, by.At, number)
	}))
	if mistake.Is(err) && !after.NotesOpening(player, by.At, number) {
		return after, nil // another request was first, or the contest has ended meanwhile
	}
	return after, err
}

// oneLine tidies what a member typed. It is a mistake if that is nothing, or more than so many characters.
func oneLine(what, typed string, limit int) (string, error) {
	line := english.OneLine(typed)
	switch length := utf8.RuneCountInString(line); {
	case length == 0:
		return "", mistake.New("the %s is empty", what)
	case length > limit:
		return "", mistake.New("the %s has %d characters, and may have %d", what, length, limit)
	}
	return line, nil
}
