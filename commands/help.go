package commands

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

const helpIntro = "**Gridbot** solves grid puzzles and runs contests on them. " +
	"Its first is a game of Life on one line, played with `/classify`.\n\n" +
	"A row of filled (`#`) and blank (`.`) cells lies on endless squared paper. " + words.AutomatonRule + "\n\n" +
	"A row is **vanishing** if a line is blank, **blinking** if a line repeats an earlier one in the same place, " +
	"**gliding** if it does so in another place, and **other** if none of these happens by line 100. " +
	"Try `/classify rows:#.###`."

// A manual describes commands from their own declarations.
type manual struct {
	commands []chat.Command
	picture  func() chat.File
}

func helpCommand(others []chat.Command) chat.Command {
	m := &manual{picture: sync.OnceValue(func() chat.File {
		return ui.PictureFile("rule.png", render.AutomatonRule())
	})}
	help := chat.Command{
		Name:        "help",
		Description: "Explain the rule, and list the commands",
		Options: []chat.Option{{Name: "command", Description: "Show one command's options and examples", Max: 100,
			Suggest: m.suggest}},
		Examples: []chat.Example{{}, {"command": "classify"}},
		Private:  true,
		Lane:     chat.Quick,
		Run:      m.answer,
		Actions:  []chat.Action{{Name: "help-topic", Lane: chat.Quick, Run: m.pick}},
	}
	m.commands = slices.DeleteFunc(append(slices.Clone(others), help), func(c chat.Command) bool {
		return c.Name == ""
	})
	return help
}

func (m *manual) answer(_ context.Context, req *chat.Request) (chat.Reply, error) {
	if !req.Has("command") {
		return m.overview(), nil
	}
	return m.topic(req.Text("command"))
}

// helpOverview is the menu's value for the first page. No command can have this name.
const helpOverview = "*"

func (m *manual) pick(_ context.Context, req *chat.Request) (reply chat.Reply, err error) {
	if req.Picked == helpOverview {
		reply = m.overview()
	} else {
		reply, err = m.topic(req.Picked)
	}
	reply.Update = true
	return reply, err
}

func (m *manual) overview() chat.Reply {
	var lines []string
	for _, command := range m.commands {
		lines = append(lines, fmt.Sprintf("**%s**: %s%s",
			helpName(command.Name, command), command.Description, helpAudience(command)))
		var paths []string
		for path := range chat.Leaves(command.Subcommands) {
			paths = append(paths, "/"+command.Name+" "+path)
		}
		if len(paths) > 0 {
			lines = append(lines, chat.Small(strings.Join(paths, " · ")))
		}
	}
	return chat.Reply{
		Text:  helpIntro,
		Files: []chat.File{m.picture()},
		Card:  &chat.Card{Title: "Commands", Text: strings.Join(lines, "\n")},
		Menu:  m.menu(),
	}
}

// topic describes a command with all its subcommands, or one of those.
func (m *manual) topic(typed string) (chat.Reply, error) {
	name := helpKey(typed)
	var full, brief []string
	for path, leaf := range chat.Leaves(m.commands) {
		if key := helpKey(path); key == name || !leaf.OnMessage && strings.HasPrefix(key, name+" ") {
			head := fmt.Sprintf("**%s**: %s%s", helpName(path, leaf), leaf.Description, helpAudience(leaf))
			full, brief = append(full, head+helpDetails(path, leaf)), append(brief, head)
		}
	}
	if len(full) == 0 {
		return chat.Reply{}, mistake.New("there is no command called %q; /help lists them all", typed)
	}
	card := &chat.Card{Text: strings.Join(full, "\n\n")}
	if len(card.Text) > chat.MaxCardText {
		card = &chat.Card{Text: strings.Join(brief, "\n"), Footer: "For the options of one, name it in /help command"}
	}
	return chat.Reply{Card: card, Menu: m.menu()}, nil
}

// helpKey is a command's path, however it was typed.
func helpKey(typed string) string {
	return strings.TrimPrefix(strings.ToLower(strings.Join(strings.Fields(typed), " ")), "/")
}

func helpName(path string, command chat.Command) string {
	if command.OnMessage {
		return "Apps › " + path
	}
	return "/" + path
}

func helpAudience(command chat.Command) string {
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

func helpDetails(path string, command chat.Command) string {
	var text strings.Builder
	for _, option := range command.Options {
		required := ""
		if option.Required {
			required = " (required)"
		}
		fmt.Fprintf(&text, "\n- %s%s: %s", chat.Code(option.Name), required, chat.Escape(option.Description))
	}
	for _, example := range command.Examples {
		if _, needsFile := example["file"]; len(example) > 0 && !needsFile {
			text.WriteString("\nTry " + chat.Code(command.Usage(path, example)))
		}
	}
	return text.String()
}

func (m *manual) menu() *chat.Menu {
	choices := []chat.Choice{{Label: "The rule, and all commands", Value: helpOverview}}
	for _, command := range m.commands[:min(len(m.commands), chat.MaxChoices-1)] {
		choices = append(choices, chat.Choice{Label: helpName(command.Name, command), Value: command.Name})
	}
	return &chat.Menu{Placeholder: "Options and examples for…", Call: chat.Do("help-topic"), Choices: choices}
}

// suggest offers the commands that match what was typed, and then the subcommands.
func (m *manual) suggest(_ context.Context, _ *chat.Request, typed string) []chat.Choice {
	var paths []string
	for _, command := range m.commands {
		paths = append(paths, command.Name)
	}
	for path := range chat.Leaves(m.commands) {
		if !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return !strings.Contains(helpKey(path), helpKey(typed)) })
	return chat.Choices(paths[:min(len(paths), chat.MaxChoices)]...)
}
