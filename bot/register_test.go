package bot_test

import (
	"testing"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

func TestChangingTheScopeLeavesOneSetOfCommands(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	other := r.Discord.AddGuild("Another club")
	want := r.Discord.Counts().Commands
	for _, scope := range []string{r.Guild.ID, other.ID, "", ""} {
		r.Config.GuildID = scope
		r.Restart()
		if got := r.Discord.Counts().Commands; got != want {
			t.Errorf("in scope %q, %d commands are registered, want %d", scope, got, want)
		}
	}
	if got := r.Discord.Counts().Requests[standin.PutCommands]; got != 5+3 {
		t.Errorf("%d overwrites, want one for each start and one for each change", got)
	}
}

func TestCommandsThatTheStartMissedAreRemovedWhenUsed(t *testing.T) {
	t.Parallel()
	r := bottest.New(t, bottest.Options{})
	unlisted := r.Discord.AddGuildWithoutBot("Commands only")
	member := unlisted.AddChannel("general").As(r.Member.User)
	r.Config.GuildID = unlisted.ID
	r.Start()
	want := r.Discord.Counts().Commands
	r.Says(r.Wait(member.Run("help")), "daily")
	r.Stop()
	r.Config.GuildID = ""
	r.Start()
	r.Says(r.Wait(member.Run("help")), "daily")
	r.Until("one set is left", func() bool { return r.Discord.Counts().Commands == want })
}
