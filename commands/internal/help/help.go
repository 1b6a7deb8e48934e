// Package help holds /help: the first page that a member sees, the manual of commands, and a lesson on each puzzle.
package help

import (
	"context"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/play"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
)

// Command declares /help, for the commands that solve puzzles and all the others.
func Command(solvers, others []chat.Command) chat.Command {
	m := &manual{solvers: solvers}
	help := chat.Command{
		Name:        "help",
		Description: "Learn the puzzles, and see the commands",
		Options: []chat.Option{{Name: "command", Description: "Show one command's options and examples", Max: 100,
			Suggest: m.suggest}},
		Examples: []chat.Example{{}, {"command": "classify"}},
		Private:  true,
		Lane:     chat.Quick,
		Run:      m.answer,
		Actions: []chat.Action{
			{Name: "help-topic", Run: ui.InPlace(m.pick)},
			{Name: "help-front", Run: ui.InPlace(m.answer)},
			{Name: "help-solvers", Run: ui.InPlace(m.listSolvers)},
			{Name: "help-learn", Lane: chat.Play, Run: ui.InPlace(learn)},
		},
	}
	m.commands = slices.Concat(others, solvers, []chat.Command{help})
	return help
}

func (m *manual) answer(_ context.Context, req *chat.Request) (chat.Reply, error) {
	if req.Has("command") {
		return m.topic(req, req.Text("command"))
	}
	return m.front(req), nil
}

// frontPage is the menu's value for the first page. No command can have this name.
const frontPage = "*"

func (m *manual) pick(_ context.Context, req *chat.Request) (chat.Reply, error) {
	if req.Picked == frontPage {
		return m.front(req), nil
	}
	return m.topic(req, req.Picked)
}

const onHonour = "Dailies, duels and contests are played on your honour: my own commands solve some tasks, " +
	"and a short program solves any easy one."

// front fits a phone's screen, so it leaves the solvers to a page of their own.
func (m *manual) front(req *chat.Request) chat.Reply {
	listed := slices.DeleteFunc(m.offered(req), func(c chat.Command) bool {
		return c.Name == "help" || slices.ContainsFunc(m.solvers, func(s chat.Command) bool { return s.Name == c.Name })
	})
	today := play.DailyButton("Today's puzzle")
	today.Primary = true
	return chat.Reply{
		Card: &chat.Card{Title: "Grid puzzles to play, race and solve", Text: list(req, listed), Footer: onHonour},
		Buttons: [][]chat.Button{{
			today, {Label: "Learn", Call: chat.Do("help-learn")},
			{Label: "What I solve", Call: chat.Do("help-solvers")},
		}},
		Menu: m.menu(req),
	}
}

func backButton() chat.Button { return chat.Button{Label: "Back", Call: chat.Do("help-front")} }

func (m *manual) listSolvers(_ context.Context, req *chat.Request) (chat.Reply, error) {
	return chat.Reply{
		Card:    &chat.Card{Title: "What I solve", Text: list(req, m.solvers) + "\n\nTry `/classify rows:#.###`."},
		Buttons: [][]chat.Button{{backButton()}},
		Menu:    m.menu(req),
	}, nil
}

// list gives each command a line. One with subcommands cannot itself be clicked, so they stand for it.
func list(req *chat.Request, commands []chat.Command) string {
	var lines []string
	for _, command := range commands {
		var mentions []string
		for path := range chat.Leaves(command.Subcommands) {
			mentions = append(mentions, req.Mention(command.Name+" "+path))
		}
		line := strings.Join(mentions, " ")
		if line == "" {
			line = headline(req, command.Name, command)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
