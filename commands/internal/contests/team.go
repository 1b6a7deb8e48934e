package contests

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
)

// namesPerPage is how many names of teams and members fit a card, whatever they are.
const namesPerPage = 36

func (h *Handlers) teamCommand() chat.Command {
	found, invite, leave := h.on(toTeamUp, h.foundTeam), h.on(toTeamUp, h.invite), h.on(toTeamUp, h.leaveTeam)
	list := h.on(toSeeTeams, h.showTeams)
	return chat.Command{
		Name:        "team",
		Description: "Play a contest together",
		ServerOnly:  true,
		Subcommands: []chat.Command{
			{Name: "create", Description: "Found a team", Private: true, Run: found, Options: []chat.Option{
				{Name: "name", Description: "What to call it", Required: true, Max: contest.MaxTeamName},
				h.contestOption(),
			}},
			{Name: "invite", Description: "Invite a member to your team", Run: invite, Options: []chat.Option{
				{Name: "member", Description: "Who", Type: chat.UserOption, Required: true}, h.contestOption(),
			}},
			{
				Name: "leave", Description: "Leave your team, before you open a task",
				Options: []chat.Option{h.contestOption()}, Private: true, Run: leave,
			},
			{
				Name: "list", Description: "See your team's progress, your invitations and all teams",
				Options: []chat.Option{h.contestOption()}, Private: true, Run: list,
			},
		},
		Actions: []chat.Action{
			{Name: "team-list", NewMessage: true, Run: list},
			{Name: "team-page", Run: ui.InPlace(list)},
			{Name: "team-create", Run: ui.InPlace(found)},
			{Name: "team-leave", Run: ui.InPlace(leave)},
			{Name: "team-invite-form", Run: h.on(toTeamUp, inviteForm)},
			{Name: "team-invite", NewMessage: true, Public: true, Run: invite},
			{Name: "team-join", NewMessage: true, Run: h.on(toTeamUp, h.joinTeam)},
		},
	}
}

func joinButton(label string, terms history.Terms, team history.Player, user string) chat.Button {
	call := contestCall("team-join", terms).OnlyFor(user)
	call.Args = append(call.Args, team.String())
	return chat.Button{Label: label, Call: call, Primary: true}
}

func (h *Handlers) foundTeam(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	if len(req.Args) > 0 && !req.Has("name") {
		return chat.Reply{Form: &chat.Form{
			Title: "Create a team", Call: contestCall("team-create", c.Terms),
			Fields: []chat.Field{{
				Name: "name", Label: "Name", Placeholder: fmt.Sprintf("Up to %d characters", contest.MaxTeamName),
			}},
		}}, c.MayChangeTeam(c.Player(req.User.ID), req.Time)
	}
	c, err := h.Teams.Found(ctx, c, boards.Actor(req), req.Text("name"))
	if err != nil {
		return chat.Reply{}, err
	}
	return h.teamsPage(ctx, req, c, 0, "You have founded a team. Invite others before they open a task.")
}

func inviteForm(_ context.Context, _ *chat.Request, c contest.Contest) (chat.Reply, error) {
	return chat.Reply{Form: &chat.Form{
		Title: "Invite", Call: contestCall("team-invite", c.Terms),
		Fields: []chat.Field{{Name: "member", Label: "Member", Kind: chat.UserField}},
	}}, nil
}

// invite answers in public, since that is the one way to reach a member without a DM.
func (h *Handlers) invite(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	user := req.Text("member")
	c, err := h.Teams.Invite(ctx, c.Terms, boards.Actor(req), user)
	if err != nil {
		return chat.Reply{}, err
	}
	team := c.TeamOf(c.Player(req.User.ID))
	names, err := h.Catalog.Names(ctx, c, team)
	return chat.Reply{
		Text: fmt.Sprintf("%s, %s invites you to the team **%s**. Join before you open a task.",
			chat.Mention(user), chat.Escape(req.User.Name), chat.Escape(nameIn(names, team))),
		Buttons: [][]chat.Button{{joinButton("Join", c.Terms, team, user)}},
	}, err
}

func (h *Handlers) joinTeam(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	var team history.Player
	if team.UnmarshalText([]byte(req.Arg(1))) != nil {
		return chat.Reply{}, mistake.New("there is no such team")
	}
	c, err := h.Teams.Join(ctx, c, boards.Actor(req), team)
	if err != nil {
		return chat.Reply{}, err
	}
	return h.teamsPage(ctx, req, c, 0, "You have joined the team.")
}

func (h *Handlers) leaveTeam(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	c, err := h.Teams.Leave(ctx, c.Terms, boards.Actor(req))
	if err != nil {
		return chat.Reply{}, err
	}
	return h.teamsPage(ctx, req, c, 0, "You have left the team.")
}

func (h *Handlers) showTeams(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	if c.TeamSize == 0 {
		return chat.Reply{}, contest.ErrNoTeams
	}
	return h.teamsPage(ctx, req, c, req.IntArg(1), "")
}

// teamsPage shows a member their own team or their invitations, and all teams from an index on.
func (h *Handlers) teamsPage(
	ctx context.Context, req *chat.Request, c contest.Contest, at int, news string,
) (chat.Reply, error) {
	player, teams, perPage := c.Player(req.User.ID), c.Teams(), namesPerPage/(c.TeamSize+1)
	at = max(0, min(at, len(teams)-1)) / perPage * perPage
	shown := teams[at:min(at+perPage, len(teams))]
	own, inTeam := c.Team(c.TeamOf(player))
	invited := c.Invitations(player)
	invited = invited[:min(len(invited), buttonsPerRow-1)]
	names, err := h.Catalog.Names(ctx, c, slices.Concat(invited, withMembers(own), withMembers(shown...))...)
	if err != nil {
		return chat.Reply{}, err
	}

	lines := []string{contestTitle(c.Terms), "You play alone."}
	if inTeam {
		lines[1] = "Your team is " + teamLine(own, names) + "\n" + progress(c, player, req.Time)
	}
	if len(shown) > 0 {
		lines = append(lines, "")
	}
	for _, team := range shown {
		lines = append(lines, "- "+teamLine(team, names))
	}
	var buttons []chat.Button
	if inTeam && len(own.Members) < c.TeamSize && !c.Over(req.Time) {
		buttons = append(buttons, chat.Button{Label: "Invite", Call: contestCall("team-invite-form", c.Terms)})
	}
	buttons = append(buttons, changeTeamButtons(req, c, invited, names)...)
	turn := func(index int) chat.Call { return contestCall("team-page", c.Terms, index) }
	pages := append(ui.PageButtons(at, perPage, len(teams), turn), chat.Button{Label: "Refresh", Call: turn(at)})
	return chat.Reply{
		Text: news,
		Card: &chat.Card{
			Title: "Teams", Text: strings.Join(lines, "\n"),
			Footer: fmt.Sprintf("%s of up to %d", english.Count(len(teams), "team"), c.TeamSize),
		},
		Buttons: [][]chat.Button{buttons, pages},
	}, nil
}

// changeTeamButtons lets a member leave, or else found a team or join one that invited them, while they still may.
func changeTeamButtons(
	req *chat.Request, c contest.Contest, invited []history.Player, names map[history.Player]string,
) []chat.Button {
	switch player := c.Player(req.User.ID); {
	case c.MayChangeTeam(player, req.Time) != nil:
		return nil
	case c.TeamOf(player) != 0:
		return []chat.Button{{Label: "Leave", Call: contestCall("team-leave", c.Terms)}}
	}
	buttons := []chat.Button{{Label: "Create a team", Call: contestCall("team-create", c.Terms)}}
	for _, team := range invited {
		buttons = append(buttons, joinButton("Join "+nameIn(names, team), c.Terms, team, req.User.ID))
	}
	return buttons
}

// withMembers lists all who are named in the lines of some teams.
func withMembers(teams ...contest.Team) (players []history.Player) {
	for _, team := range teams {
		players = append(append(players, team.ID), team.Members...)
	}
	return players
}

func teamLine(team contest.Team, names map[history.Player]string) string {
	var members []string
	for _, member := range team.Members {
		members = append(members, chat.Escape(nameIn(names, member)))
	}
	return fmt.Sprintf("**%s** (%s)", chat.Escape(nameIn(names, team.ID)), strings.Join(members, ", "))
}
