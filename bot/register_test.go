package bot_test

import (
	"context"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gridbot/gridbot/bot"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func TestChangingTheScopeLeavesOneSetOfCommands(t *testing.T) {
	t.Parallel()
	r := bottest.New(t, bottest.Options{})
	r.Discord.TurnOnActivities() // Its command is kept throughout.
	r.Start()
	want := r.Discord.Counts().Commands
	for _, scope := range []string{r.Guild.ID, "", ""} {
		r.Config.GuildID = scope
		r.Restart()
		if got := r.Discord.Counts().Commands; got != want {
			t.Errorf("in scope %q, %d commands are registered, want %d", scope, got, want)
		}
	}
	if got := r.Discord.Counts().Requests[standin.PutCommands]; got != 4+2 {
		t.Errorf("%d overwrites, want one for each start and one for each change", got)
	}
}

func TestATestRunOnTheLiveDatabaseLeavesOtherServersTheirCommands(t *testing.T) {
	t.Parallel()
	for name, global := range map[string]bool{"global": true, "in one server": false} {
		t.Run(name, func(t *testing.T) {
			r := bottest.New(t, bottest.Options{})
			if !global {
				r.Config.GuildID = r.Guild.ID
			}
			r.Start()
			set := len(r.Member.Commands())
			r.Config.GuildID = r.Discord.AddGuild("Test club").ID
			r.Restart()
			if got := len(r.Member.Commands()); got != set || set == 0 {
				t.Errorf("the live server has %d commands, want %d", got, set)
			}
		})
	}
}

func TestAnotherDatabasesCommandsStay(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		r := bottest.Start(t, bottest.Options{})
		set, live := r.Discord.Counts().Commands, r.Config
		r.Config.DatabaseURL, r.Config.GuildID = url, r.Guild.ID
		test := r.Config
		for _, r.Config = range []bot.Config{test, live, test} {
			r.Restart()
			r.Says(r.Wait(r.Member.Run("help")), "daily")
			if got := r.Discord.Counts().Commands; got != 2*set {
				t.Errorf("%d commands are registered, want two sets of %d", got, set)
			}
		}
		r.Config.GuildID = ""
		r.Restart()
		if got := r.Discord.Counts().Commands; got != set {
			t.Errorf("%d commands are registered, want one set of %d", got, set)
		}
	})
}

func TestAStartThatFailsSaysWhy(t *testing.T) {
	hours := standin.Fault{Status: 429, RetryAfter: 5 * time.Hour}
	for name, c := range map[string]struct {
		route standin.Route
		fault standin.Fault
		want  string
	}{
		"gateway down":     {standin.GetGateway, standin.Fault{Status: 503}, "503 Service Unavailable"},
		"gateway limited":  {standin.GetGateway, hours, "rate limited for another"},
		"commands limited": {standin.PutCommands, hours, "rate limited for another"},
		"too many":         {standin.PutCommands, standin.Fault{Status: 400, Code: 30034}, "200 new commands a day"},
		"invalid":          {standin.PutCommands, standin.Fault{Status: 400, Code: 50035}, "upgrade Gridbot"},
		"unknown code":     {standin.PutCommands, standin.Fault{Status: 400, Code: 12345}, "12345"},
		"no user install":  {want: "User Install"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := bottest.New(t, bottest.Options{Faulty: true})
			r.Discord.SetApplication(standin.Application{NoUserInstall: c.route == ""})
			r.Discord.Fail(c.route, 1000, c.fault)
			ctx, stop := context.WithTimeout(t.Context(), time.Minute)
			var running sync.WaitGroup
			running.Go(func() { _ = bot.Run(ctx, r.Config) })
			for !strings.Contains(r.Log.String(), c.want) && ctx.Err() == nil {
				time.Sleep(5 * time.Millisecond)
			}
			stop()
			running.Wait()
			log := r.Log.String()
			if !strings.Contains(log, c.want) || strings.Contains(log, "User Install") != (c.route == "") {
				t.Errorf("want %q and no other advice in:\n%s", c.want, log)
			}
		})
	}
}
