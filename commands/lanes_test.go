package commands_test

import (
	"slices"
	"testing"

	"github.com/gridbot/gridbot/commands"
	"github.com/gridbot/gridbot/internal/chat"
)

// checkLanes fails unless the named commands, with their subcommands and actions, keep to some lanes.
func checkLanes(t *testing.T, names []string, lanes ...chat.Lane) {
	var check func(chat.Command)
	check = func(command chat.Command) {
		if !slices.Contains(lanes, command.Lane) {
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
	for _, name := range names {
		check(all[slices.IndexFunc(all, func(c chat.Command) bool { return c.Name == name })])
	}
}

func TestPlayersShareNoLaneWithSolvers(t *testing.T) {
	checkLanes(t, []string{"contest", "submit", "daily", "practice"}, chat.Quick, chat.Play)
}

func TestHostsAndJurorsWaitBehindNoSearch(t *testing.T) {
	checkLanes(t, []string{"host", "jury"}, chat.Quick, chat.Play, chat.Solve, chat.Export, chat.Lookup)
}
