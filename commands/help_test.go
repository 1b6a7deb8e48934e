package commands_test

import (
	"testing"

	"github.com/gridbot/gridbot/commands"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

func TestHelpListsEveryCommand(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	declared := commands.New(commands.Env{}).Commands
	overview := r.Wait(r.Member.User.DM().Run("help"))
	r.Says(overview, "a blank cell fills on 2 or 3")
	bottest.OnePicture(t, overview.Message, "rule.png")
	if len(overview.Attachments) != 1 {
		t.Error("the overview was too long for a message")
	}
	for path, leaf := range chat.Leaves(declared) {
		r.Says(overview, path)
		topic := r.Wait(r.Member.Run("help", standin.Opt("command", path)))
		r.Says(topic, leaf.Description)
		for _, option := range leaf.Options {
			r.Says(topic, "`"+option.Name+"`")
		}
	}

	page := r.Wait(r.Member.Run("help"))
	for _, command := range declared {
		page = r.Wait(r.Member.Pick(page.Message, command.Name))
		if r.Says(page, command.Name); len(page.Attachments) > 0 {
			t.Errorf("the page of %s was too long for a message, or kept the picture", command.Name)
		}
	}
	bottest.OnePicture(t, r.Wait(r.Member.Pick(page.Message, "The rule, and all commands")).Message, "rule.png")
}

func TestHelpFindsACommandAsTyped(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	r.Says(r.Wait(r.Member.Run("help", standin.Opt("command", "/Census"))), "`width` (required)", "Try `/census width:18`")
	r.Refuses(r.Member.Run("help", standin.Opt("command", "@everyone")), "no command called")
	if choices := r.Wait(r.Member.Suggest("help", standin.Opt("command", "/cens"))).Choices; len(choices) != 1 || choices[0].Name != "census" {
		t.Errorf("got %v, want census", choices)
	}
}
