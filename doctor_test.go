package main

import (
	"bytes"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

// doctor runs gridbot doctor on the rig's stand-in and database. It checks that
// the output matches a pattern, and that the status is 1 just if the pattern has a failure.
func doctor(t *testing.T, r *bottest.Rig, binary, pattern string, settings ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), binary, "doctor")
	command.Dir = t.TempDir()
	command.Env = append([]string{
		"DISCORD_TOKEN=" + r.Config.Token, "DISCORD_API_URL=" + r.Discord.URL, "DATABASE_URL=" + r.Config.DatabaseURL,
	}, settings...)
	out, err := command.CombinedOutput()
	status := min(1, strings.Count(pattern, "FAIL"))
	matches := regexp.MustCompile(strings.ReplaceAll(pattern, " ", " +")).Match(out)
	if !matches || command.ProcessState.ExitCode() != status {
		t.Errorf("want %q and status %d, got %v:\n%s", pattern, status, err, out)
	}
	if bytes.Contains(out, []byte(r.Discord.Token)) || bytes.Contains(out, []byte("secret")) {
		t.Errorf("a secret is printed:\n%s", out)
	}
}

// filesIn returns the contents by name, but for SQLite's shared memory, in which even readers leave a mark.
func filesIn(t *testing.T, folder string) map[string]string {
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			t.Fatal(err)
		}
		if strings.HasSuffix(entry.Name(), "-shm") {
			content = nil
		}
		files[entry.Name()] = string(content)
	}
	return files
}

func doctorOnlyReads(t *testing.T, r *bottest.Rig, binary string) {
	folder := filepath.Dir(r.Config.DatabaseURL)
	reads := func(pattern string, settings ...string) {
		t.Helper()
		files, before := filesIn(t, folder), r.Discord.Counts()
		doctor(t, r, binary, pattern, settings...)
		after := r.Discord.Counts()
		if !maps.Equal(files, filesIn(t, folder)) {
			t.Errorf("%q: the database's files changed", pattern)
		}
		if after.Dials != before.Dials || after.Identifies != before.Identifies {
			t.Errorf("%q: it went to the gateway", pattern)
		}
		for route, n := range after.Requests {
			if n != before.Requests[route] && !strings.HasPrefix(string(route), "get ") {
				t.Errorf("%q: it asked to %s", pattern, route)
			}
		}
	}
	reads(`^ok settings .*\nok token .*\nok install .*\nnote commands none.*\nok duplicates .*\n` +
		`ok identifies 1,000 of 1,000.*\nok shards 1 shard for 1 server\nok clock .*\nnote database new.*\n$`)
	if err := os.WriteFile(r.Config.DatabaseURL, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	reads(`note database new`)

	r.Discord.TurnOnActivities()
	r.Start()
	r.Stop()
	reads(`^(ok .*\n){9}$`)
	reads(`ok server .*Puzzle club.*\nnote commands .*\nnote duplicates serve will remove`, "DISCORD_GUILD_ID="+r.Guild.ID)
	another := "DATABASE_URL=" + filepath.Join(folder, "another.db")
	reads(`note duplicates .*did not register the commands for all servers,`, "DISCORD_GUILD_ID="+r.Guild.ID, another)

	// A crash leaves a write-ahead log, which a writer would fold into the database.
	crashed := r.Launch(binary, "DISCORD_GUILD_ID="+r.Guild.ID).Ready()
	r.Wait(r.Moderator.Run("host setup", standin.Opt("timezone", "Tokyo")))
	_ = crashed.Kill()
	crashed.ExitCode()
	reads(`^(ok .*\n){10}$`, "DISCORD_GUILD_ID="+r.Guild.ID)
	reads(`note duplicates serve will remove .* for Puzzle club`)
	reads(`note duplicates .*did not register the commands for Puzzle club `+r.Guild.ID, another)
	other := r.Discord.AddGuild("Another club")
	r.Launch(binary).Ready().Finish()
	reads(`note duplicates other servers use the global commands`, "DISCORD_GUILD_ID="+other.ID)
}

func doctorReadsThePortal(t *testing.T, r *bottest.Rig, binary string) {
	for pattern, application := range map[string]standin.Application{
		`FAIL install .*add the scope bot`:         {NoBotScope: true},
		`FAIL install .*tick both User`:            {NoUserInstall: true},
		`FAIL install .*and Guild Install`:         {NoGuildInstall: true},
		`FAIL install .*Code Grant`:                {RequiresCodeGrant: true},
		`FAIL install .*Interactions Endpoint URL`: {InteractionsURL: r.Discord.URL},
		`note install .*grant Attach Files;`:       {Withheld: standin.AttachFiles},
		`note install .*invite the bot with https`: {NoInstallLink: true},
		`FAIL shards 1 shard for 2,501 servers`:    {OtherGuilds: 2500},
	} {
		r.Discord.SetApplication(application)
		doctor(t, r, binary, pattern)
	}
	r.Discord.SetApplication(standin.Application{NoUserInstall: true})
	doctor(t, r, binary, `ok install`, "DISCORD_GUILD_ID="+r.Guild.ID)
}

func doctorReadsTheLimits(t *testing.T, r *bottest.Rig, binary string) {
	for pattern, limits := range map[string]standin.GatewayLimits{
		`FAIL identifies 0 of 1,000 left.*wait`:  {},
		`note identifies 400 of`:                 {Remaining: 400},
		`note shards .*recommends SHARD_COUNT=2`: {Remaining: 1000, Shards: 2},
	} {
		r.Discord.SetGatewayLimits(limits)
		doctor(t, r, binary, pattern)
	}
	for pattern, shift := range map[string]time.Duration{
		`FAIL clock .* behind Discord's`:   time.Hour,
		`FAIL clock .* ahead of Discord's`: -time.Minute,
	} {
		now := func() time.Time { return time.Now().Add(shift) }
		doctor(t, bottest.New(t, bottest.Options{Now: now}), binary, pattern)
	}
}

func doctorFindsBadSettings(t *testing.T, r *bottest.Rig, binary string) {
	foreign := filepath.Join(t.TempDir(), "notes.txt")
	if err := os.WriteFile(foreign, []byte("not a database"), 0o600); err != nil {
		t.Fatal(err)
	}
	withoutBot := r.Discord.AddGuildWithoutBot("Commands only")
	for setting, pattern := range map[string]string{
		"DISCORD_TOKEN=":                          `FAIL settings there is no token.*\nnote database`,
		"DISCORD_TOKEN=secret":                    `FAIL token .*Reset Token.*\nnote database`,
		"DISCORD_TOKEN='" + r.Discord.Token + "'": `ok token`,
		"DISCORD_GUILD_ID=1234":                   `FAIL server .*invite it with https.*\nFAIL commands`,
		"DISCORD_GUILD_ID=" + withoutBot.ID:       `FAIL server .*\nnote commands`,
		"METRICS_ADDR=9090":                       `FAIL settings METRICS_ADDR`,
		"DATABASE_URL=" + foreign:                 `FAIL database this is not a Gridbot database`,
		"DATABASE_URL=missing/gridbot.db":         `FAIL database cannot write in the folder missing`,
		"DATABASE_URL=postgres://u:secret@[":      `FAIL database the PostgreSQL URL is not valid`,
	} {
		doctor(t, r, binary, pattern, setting)
	}
	r.Discord.Fail(standin.GetApplication, 1, standin.Fault{Status: http.StatusForbidden, HTML: true})
	doctor(t, r, binary, `FAIL token cannot ask Discord .HTTP 403`)
}

func doctorComparesCommands(t *testing.T, r *bottest.Rig, binary string) {
	r.Start()
	r.Stop()
	const older = `[{"name": "help", "description": "Older"}, {"name": "retired", "description": "Gone"}]`
	address := r.Discord.URL + "/api/v10/applications/" + r.Discord.Bot.ID + "/commands"
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPut, address, strings.NewReader(older))
	if err != nil {
		t.Fatal(err)
	}
	req.Header = http.Header{"Authorization": {"Bot " + r.Discord.Token}, "Content-Type": {"application/json"}}
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer res.Body.Close()
	doctor(t, r, binary, `note commands .*classify, .*help, .*retired, .*serve replaces`)
}
