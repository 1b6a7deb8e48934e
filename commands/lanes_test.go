package commands_test

import (
	"slices"
	"testing"

	"github.com/gridbot/gridbot/commands"
	"github.com/gridbot/gridbot/internal/chat"
)

func TestPlayersShareNoLaneWithSolvers(t *testing.T) {
	var check func(chat.Command)
	check = func(command chat.Command) {
		if command.Lane != chat.Quick && command.Lane != chat.Play {
			t.Errorf("%s is in lane %d", command.Name, command.Lane)
		}
		for _, action := range command.Actions {
			check(chat.Command{Name: action.Name, Lane: action.Lane})
		}
		for _, subcommand := range command.Subcommands {
			check(subcommand)
		}
	}
	all := commands.New(commands.Env{}).Commands
	for _, name := range []string{"contest", "submit", "daily", "practice"} {
		check(all[slices.IndexFunc(all, func(c chat.Command) bool { return c.Name == name })])
	}
}
