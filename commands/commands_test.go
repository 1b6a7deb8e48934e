package commands_test

import (
	"slices"
	"testing"

	"github.com/gridbot/gridbot/commands"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

// Every solver takes the option private, so that option tells which commands they are.
func TestEverySolversExampleGivesAPicture(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	solvers := 0
	for path, command := range chat.Leaves(commands.New(commands.Env{}).Commands) {
		if !slices.ContainsFunc(command.Options, func(o chat.Option) bool { return o.Name == "private" }) {
			continue
		}
		if path == "mastermind play" { // Its board is all text.
			continue
		}
		solvers++
		for _, example := range command.Examples {
			var args []standin.Arg
			for name, value := range example {
				args = append(args, standin.Opt(name, value))
			}
			answer := r.WaitFor(r.Member.User.GroupDM().Run(path, args...), func(a standin.Answer) bool {
				return a.Settled() && (a.Private() || len(a.Attachments) > 0)
			})
			if !slices.ContainsFunc(answer.Attachments, func(a standin.Attachment) bool { return a.Width > 0 && a.Description != "" }) {
				t.Errorf("%s gave no picture with alt text: %s", command.Usage(path, example), answer.Text())
			}
		}
	}
	if solvers < 7 {
		t.Errorf("only %d commands take the option private", solvers)
	}
}
