// Package help holds /help: the first page that a member sees, the manual of commands, and a lesson on each puzzle.
package help

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/solo"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/mistake"
)

// Command declares /help, which lists the solvers after the other commands.
func Command(solvers, others []chat.Command) chat.Command {
	m := new(manual)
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
			{Name: "help-all", Run: ui.InPlace(m.listAll)},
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

// front fits a phone's screen, so it has only the commands to begin with.
func (m *manual) front(req *chat.Request) chat.Reply {
	var first []chat.Command
	for _, name := range []string{"daily", "classify", "duel", "practice"} {
		i := slices.IndexFunc(m.commands, func(c chat.Command) bool { return c.Name == name })
		first = append(first, m.commands[i])
	}
	today := solo.DailyButton("Today's puzzle")
	today.Primary = true
	return chat.Reply{
		Card: &chat.Card{Title: "Grid puzzles to play, race and solve", Text: list(req, first), Footer: onHonour},
		Buttons: [][]chat.Button{{
			today, {Label: "Learn", Call: chat.Do("help-learn")}, {Label: "All commands", Call: chat.Do("help-all")},
		}},
	}
}

func backButton() chat.Button { return chat.Button{Label: "Back", Call: chat.Do("help-front")} }

func (m *manual) listAll(_ context.Context, req *chat.Request) (chat.Reply, error) {
	return chat.Reply{
		Card:    &chat.Card{Title: "All commands", Text: list(req, m.offered(req))},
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

// A manual describes commands from their own declarations.
type manual struct{ commands []chat.Command }

// offered returns the commands that are listed for the asker. Anyone may look up the others by name.
func (m *manual) offered(req *chat.Request) []chat.Command {
	return slices.DeleteFunc(slices.Clone(m.commands), func(c chat.Command) bool {
		return c.ForManagers && !req.User.Manager
	})
}

// topic describes a command with all its subcommands, or one of those.
func (m *manual) topic(req *chat.Request, typed string) (chat.Reply, error) {
	name := keyOf(typed)
	var full, brief []string
	for path, leaf := range chat.Leaves(m.commands) {
		if key := keyOf(path); key == name || !leaf.OnMessage && strings.HasPrefix(key, name+" ") {
			head := headline(req, path, leaf) + audience(leaf)
			full, brief = append(full, head+details(path, leaf)), append(brief, head)
		}
	}
	if len(full) == 0 {
		return chat.Reply{}, mistake.New("there is no command called %q; /help lists them all", typed)
	}
	card := &chat.Card{Text: strings.Join(full, "\n\n")}
	if len(card.Text) > chat.MaxCardText {
		card = &chat.Card{Text: strings.Join(brief, "\n"), Footer: "For the options of one, name it in /help command"}
	}
	return chat.Reply{Card: card, Menu: m.menu(req)}, nil
}

// keyOf is a command's path, however it was typed.
func keyOf(typed string) string {
	return strings.TrimPrefix(strings.ToLower(strings.Join(strings.Fields(typed), " ")), "/")
}

func nameOf(path string, command chat.Command) string {
	if command.OnMessage {
		return "Apps › " + path
	}
	return "/" + path
}

// headline names a command, so that a click starts it, and says what it does.
func headline(req *chat.Request, path string, command chat.Command) string {
	name := req.Mention(path)
	if command.OnMessage {
		name = nameOf(path, command)
	}
	return "**" + name + "**: " + command.Description
}

func audience(command chat.Command) string {
	switch {
	case command.ForManagers:
		return " (for server managers)"
	case command.ServerOnly:
		return " (in servers)"
	case command.OnMessage:
		return " (right-click or hold it)"
	}
	return ""
}

func details(path string, command chat.Command) string {
	var text strings.Builder
	for _, option := range command.Options {
		required := ""
		if option.Required {
			required = " (required)"
		}
		fmt.Fprintf(&text, "\n- %s%s: %s", chat.Code(option.Name), required, chat.Escape(option.Description))
	}
	for _, line := range command.Usages(path) {
		if line != "/"+path {
			text.WriteString("\nTry " + chat.Code(line))
		}
	}
	return text.String()
}

func (m *manual) menu(req *chat.Request) *chat.Menu {
	choices := []chat.Choice{{Label: "Back to the start", Value: frontPage}}
	offered := m.offered(req)
	for _, command := range offered[:min(len(offered), chat.MaxChoices-1)] {
		choices = append(choices, chat.Choice{Label: nameOf(command.Name, command), Value: command.Name})
	}
	return &chat.Menu{Placeholder: "Options and examples for…", Call: chat.Do("help-topic"), Choices: choices}
}

// suggest offers the commands that match what was typed, and then the subcommands.
func (m *manual) suggest(_ context.Context, req *chat.Request, typed string) []chat.Choice {
	var paths []string
	for _, command := range m.offered(req) {
		paths = append(paths, command.Name)
	}
	for path := range chat.Leaves(m.offered(req)) {
		if !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return !strings.Contains(keyOf(path), keyOf(typed)) })
	return chat.Choices(paths[:min(len(paths), chat.MaxChoices)]...)
}
