package contest

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
)

// Limits on teams.
const (
	MaxTeamSize = 10
	MaxTeamName = 32 // characters
	maxTeamActs = 30 // by one player in a contest: teams founded or joined, and invitations
)

// ErrNoTeams is the mistake of a contest in which everyone plays alone.
var ErrNoTeams = mistake.New("this contest has no teams")

// A Team is an entrant that has members.
type Team struct {
	ID history.Player
	// Seq is that of the event that founded it, whose text is its name.
	Seq     int
	Members []history.Player // in the order of joining
}

type founding struct {
	team history.Player
	seq  int
}

// A move puts a player in a team or, if that is 0, in none.
type move struct{ player, team history.Player }

type invitation struct{ by, player, team history.Player }

// Entrant returns a player's team or, if they have none, the player. Inputs, tries and rows belong to entrants.
func (c Contest) Entrant(player history.Player) history.Player {
	return cmp.Or(c.TeamOf(player), player)
}

func (c Contest) entrants(players []history.Player) (entrants []history.Player) {
	for _, player := range players {
		entrants = append(entrants, c.Entrant(player))
	}
	return entrants
}

// TeamOf returns the ID of a player's team, or 0.
func (c Contest) TeamOf(player history.Player) history.Player {
	for _, m := range slices.Backward(c.moves) {
		if m.player == player {
			return m.team
		}
	}
	return 0
}

// Team finds a team by its ID.
func (c Contest) Team(id history.Player) (Team, bool) {
	i := slices.IndexFunc(c.foundings, func(f founding) bool { return f.team == id })
	if i < 0 {
		return Team{}, false
	}
	team := Team{ID: id, Seq: c.foundings[i].seq}
	for _, m := range c.moves {
		if m.team == id {
			team.Members = append(team.Members, m.player)
		} else if at := slices.Index(team.Members, m.player); at >= 0 {
			team.Members = slices.Delete(team.Members, at, at+1)
		}
	}
	return team, true
}

// Teams lists the teams that have a member, oldest first.
func (c Contest) Teams() []Team {
	latest := map[history.Player]int{}
	for i, m := range c.moves {
		latest[m.player] = i
	}
	members := map[history.Player][]history.Player{}
	for i, m := range c.moves {
		if latest[m.player] == i {
			members[m.team] = append(members[m.team], m.player)
		}
	}
	var teams []Team
	for _, f := range c.foundings {
		if members[f.team] != nil {
			teams = append(teams, Team{f.team, f.seq, members[f.team]})
		}
	}
	return teams
}

// Invitations lists the teams that have invited a player, the latest first.
func (c Contest) Invitations(player history.Player) (teams []history.Player) {
	for _, i := range slices.Backward(c.invitations) {
		if i.player == player && !slices.Contains(teams, i.team) {
			teams = append(teams, i.team)
		}
	}
	return teams
}

// Found makes the event that founds a team, if it is the next to be recorded.
func (c Contest) Found(at time.Time) history.Event {
	id := history.FingerprintOf(fmt.Sprint(c.Secret, "/team/", c.Seq+1))
	return history.Event{Kind: history.Founded, At: at, Team: id}
}

// MayChangeTeam returns a mistake if a player may not found, join or leave a team.
func (c Contest) MayChangeTeam(player history.Player, at time.Time) error {
	switch {
	case c.formsTeams(at) != nil:
		return c.formsTeams(at)
	case c.Disqualified(player):
		return mistake.New("you were disqualified from this contest")
	case c.hasOpenedAny(player):
		return mistake.New("you have opened a task, so whom you play with is fixed")
	}
	return nil
}

func (c Contest) formsTeams(at time.Time) error {
	switch phase := c.Phase(at); {
	case c.TeamSize == 0:
		return ErrNoTeams
	case phase != history.Upcoming && phase != history.Running:
		return mistake.New("this contest is over")
	}
	return nil
}

func (c Contest) admitTeamChange(e history.Event) error {
	if err := c.MayChangeTeam(e.By, e.At); err != nil {
		return err
	}
	switch own := c.TeamOf(e.By); {
	case e.Kind == history.Left && own == 0:
		return mistake.New("you are in no team")
	case e.Kind == history.Left:
		return nil
	case own != 0:
		return mistake.New("you are in a team already; /team leave comes first")
	case c.Unranked(e.By):
		return mistake.New("you play unranked, and so alone")
	case e.Kind == history.Founded && e.Team != c.Found(e.At).Team:
		return mistake.New("the team's ID does not follow from the secret")
	case e.Kind == history.Founded:
		return c.mayActForTeam(e.By)
	case !slices.Contains(c.Invitations(e.By), e.Team):
		return mistake.New("that team has not invited you")
	}
	return cmp.Or(c.hasRoom(e.Team), c.mayActForTeam(e.By))
}

func (c Contest) admitInvitation(e history.Event) error {
	switch own := c.TeamOf(e.By); {
	case c.formsTeams(e.At) != nil:
		return c.formsTeams(e.At)
	case own == 0 || own != e.Team:
		return mistake.New("you are in no team; /team create founds one")
	case c.TeamOf(e.Player) == own:
		return mistake.New("that member is in your team already")
	case c.hasOpenedAny(e.Player):
		return mistake.New("that member has opened a task, so whom they play with is fixed")
	}
	return cmp.Or(c.hasRoom(e.Team), c.mayActForTeam(e.By))
}

func (c Contest) hasRoom(id history.Player) error {
	switch team, _ := c.Team(id); {
	case len(team.Members) == 0:
		return mistake.New("everyone has left that team")
	case len(team.Members) >= c.TeamSize:
		return mistake.New("the team is full, with %d members", c.TeamSize)
	case c.Disqualified(id):
		return mistake.New("the team was disqualified")
	}
	return nil
}

func (c Contest) mayActForTeam(player history.Player) error {
	acts := 0
	for _, m := range c.moves {
		if m.player == player && m.team != 0 {
			acts++
		}
	}
	for _, i := range c.invitations {
		if i.by == player {
			acts++
		}
	}
	if acts >= maxTeamActs {
		return mistake.New("you may found, join or invite to a team only %d times in a contest", maxTeamActs)
	}
	return nil
}
