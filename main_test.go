package main

import (
	"bytes"
	"fmt"
	"image/png"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/testenv"
)

func TestMain(m *testing.M) { testenv.RunMany(m) }

// TestBinary drives the real binary, through discordgo, on the stand-in.
func TestBinary(t *testing.T) {
	binary := testenv.Build(t, ".")
	cases := map[string]func(*testing.T, *bottest.Rig, string){
		"official file":   answersTheOfficialFile,
		"one server":      registersInOneServer,
		"bad settings":    endsOnBadSettings,
		"unauthorized":    endsOnAnUnauthorizedGateway,
		"refused resumes": givesUpOnResuming,
		"doctor reads":    doctorOnlyReads,
		"doctor portal":   doctorReadsThePortal,
		"doctor limits":   doctorReadsTheLimits,
		"doctor settings": doctorFindsBadSettings,
		"doctor commands": doctorComparesCommands,
		"dot env":         readsDotEnv,
		"gateway faults":  survivesGatewayFaults,
		"silence":         survivesSilence,
		"late READY":      waitsForALateReady,
		"identify budget": waitsForIdentifies,
		"no registration": postsWithoutRegistering,
		"ended sessions":  identifiesAfresh,
		"faults at login": survivesFaultsBeforeReady,
		"fatal codes":     endsOnFatalCodes,
		"REST faults":     survivesRESTFaults,
		"SIGTERM":         answersBeforeStopping,
		"shards":          sharesServersAmongShards,
		"metrics":         reportsHealthAndMetrics,
		"no database":     solvesWithoutItsDatabase,
	}
	for name, test := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, bottest.New(t, bottest.Options{Faulty: true}), binary)
		})
	}
}

// classifies checks that the bot is answering.
func classifies(r *bottest.Rig, seat standin.Seat) {
	r.Says(r.Wait(seat.Run("classify", standin.Opt("rows", "#.###"))), "liding")
}

func answersTheOfficialFile(t *testing.T, r *bottest.Rig, binary string) {
	rows, want := testenv.ReadShared(t, "data/wundernut/patterns.txt"), testenv.ReadShared(t, "data/wundernut/patterns.expected")
	p := r.Launch(binary).Ready()
	answer := r.Wait(r.Member.Run("classify", standin.Attach("file", "patterns.txt", rows)))
	if got, _ := answer.File("verdicts.txt"); !bytes.Equal(got.Data, want) {
		t.Errorf("verdicts.txt holds:\n%s", got.Data)
	}
	pictures := 0
	for _, file := range answer.Attachments {
		if _, err := png.Decode(bytes.NewReader(file.Data)); err == nil && file.Description != "" {
			pictures++
		}
	}
	if pictures != 1 {
		t.Errorf("%d pictures with alt text", pictures)
	}
	if link := p.Logged("link="); !strings.Contains(link, "client_id="+r.Discord.Bot.ID+"&scope=bot+applications.commands&permissions=274878024704") {
		t.Errorf("the invite link is %s", link)
	}
}

func registersInOneServer(t *testing.T, r *bottest.Rig, binary string) {
	elsewhere := r.Discord.AddGuild("Elsewhere").AddChannel("general").As(r.Member.User)
	r.Launch(binary, "DISCORD_GUILD_ID="+r.Guild.ID).Ready()
	classifies(r, r.Member)
	if n := len(elsewhere.Commands()) + len(r.Member.User.DM().Commands()); n != 0 {
		t.Errorf("%d commands are offered outside the server", n)
	}
	r.Launch(binary, "DISCORD_GUILD_ID=1234").Logged("the bot is not in the server that DISCORD_GUILD_ID names; invite it with https://")
}

func endsOnBadSettings(t *testing.T, r *bottest.Rig, binary string) {
	for setting, advice := range map[string]string{
		"DISCORD_TOKEN=":                          "there is no token: in Discord's developer portal",
		"DISCORD_TOKEN=wrong":                     "the token was rejected; in Discord's developer portal",
		"DISCORD_TOKEN=two words":                 "holds a space",
		"DISCORD_GUILD_ID=Club":                   "Copy Server ID",
		"DISCORD_API_URL=" + r.Discord.URL + "/x": "an origin with no path",
		"SHARD_ID=1":                              "must be below SHARD_COUNT",
		"SHARD_COUNT=two":                         "SHARD_COUNT must be a whole number",
		"METRICS_ADDR=9090":                       "METRICS_ADDR must be",
		"LOG_FORMAT=xml":                          "text or json",
	} {
		p := r.Launch(binary, setting)
		if code := p.ExitCode(); code != 1 || !strings.Contains(p.Log.String(), advice) {
			t.Errorf("%s: status %d, want 1 and %q in:\n%s", setting, code, advice, p.Log)
		}
	}
}

func endsOnAnUnauthorizedGateway(t *testing.T, r *bottest.Rig, binary string) {
	r.Discord.Fail(standin.GetGateway, 1, standin.Fault{Status: http.StatusUnauthorized})
	if p := r.Launch(binary); p.ExitCode() != 1 || !strings.Contains(p.Log.String(), "the token was rejected") {
		t.Errorf("status %d:\n%s", p.ExitCode(), p.Log)
	}
}

func readsDotEnv(t *testing.T, r *bottest.Rig, binary string) {
	for content, want := range map[string]string{
		"\uFEFF# Saved by Notepad\r\nDISCORD_TOKEN = \"secret\"\r\n": "the token was rejected",
		"DISCORD_TOKEN=\"secret\n":                                   "each line must be NAME=value",
	} {
		serve := exec.CommandContext(t.Context(), binary, "serve")
		serve.Dir, serve.Env = t.TempDir(), []string{"DISCORD_API_URL=" + r.Discord.URL}
		if err := os.WriteFile(filepath.Join(serve.Dir, ".env"), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if out, err := serve.CombinedOutput(); err == nil || !bytes.Contains(out, []byte(want)) || bytes.Contains(out, []byte("secret")) {
			t.Errorf("%q: want %q and no token, got %v:\n%s", content, want, err, out)
		}
	}
}

func answersBeforeStopping(t *testing.T, r *bottest.Rig, binary string) {
	p := r.Launch(binary).Ready()
	r.Discord.Fail(standin.Download, 1, standin.Fault{Stall: true})
	stuck := r.Member.Run("classify", standin.Attach("file", "rows.txt", []byte("##")))
	r.WaitFor(stuck, func(a standin.Answer) bool { return a.Acknowledged })
	if err := p.Signal(syscall.SIGTERM); err != nil {
		t.Skipf("skipped: needs signals (%v)", err)
	}
	p.Logged("msg=stopping")
	r.Refuses(stuck, "restarting")
	if code := p.ExitCode(); code != 0 {
		t.Errorf("status %d:\n%s", code, p.Log)
	}
}

func sharesServersAmongShards(t *testing.T, r *bottest.Rig, binary string) {
	var seats [2]standin.Seat
	for seats[0].User == nil || seats[1].User == nil {
		guild := r.Discord.AddGuild("Another club")
		seats[guild.Shard(2)] = guild.AddChannel("general").As(r.Member.User)
	}
	r.Discord.SetGatewayLimits(standin.GatewayLimits{Remaining: 1000, MaxConcurrency: 1})
	launched := time.Now()
	var shards [2]*bottest.Process
	for id := range shards {
		shards[id] = r.Launch(binary, fmt.Sprint("SHARD_ID=", id), "SHARD_COUNT=2")
	}
	for id, shard := range shards {
		shard.Ready()
		classifies(r, seats[id])
		shard.Logged("server=" + seats[id].Channel.Guild.ID)
	}
	if time.Since(launched) < 5*time.Second {
		t.Error("shard 1 did not wait for its turn to identify")
	}
	if strings.Contains(shards[0].Log.String(), seats[1].Channel.Guild.ID) {
		t.Error("shard 0 answered for shard 1")
	}
}

// fetch returns the status and the body of a page that the process serves.
func fetch(t testing.TB, p *bottest.Process, path string) string {
	t.Helper()
	res, err := http.Get("http://" + p.Logged(" address=") + path)
	if err != nil {
		t.Fatal(err)
	}
	defer res.Body.Close()
	page, err := io.ReadAll(res.Body)
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("%d %s", res.StatusCode, page)
}

func reportsHealthAndMetrics(t *testing.T, r *bottest.Rig, binary string) {
	p := r.Launch(binary, "METRICS_ADDR=127.0.0.1:0").Ready()
	health := func() string {
		ask := exec.CommandContext(t.Context(), binary, "health")
		ask.Env = []string{"METRICS_ADDR=" + p.Logged(" address=")}
		out, err := ask.CombinedOutput()
		return fmt.Sprint(string(out), err)
	}
	if got := health(); got != "ok\n<nil>" {
		t.Errorf("while connected: %s", got)
	}
	classifies(r, r.Member)
	p.Logged("command=/classify outcome=ok")

	r.Discord.FailLogins(1000, standin.Drop())
	r.Discord.FailGateway(standin.Drop())
	p.Logged("reconnecting")
	if got := health(); !strings.Contains(got, "the gateway is not connected\nexit status 1") {
		t.Errorf("while cut off: %s", got)
	}
	metrics := fetch(t, p, "/metrics")
	for _, want := range []string{
		`gridbot_commands_total{command="/classify",outcome="ok"} 1`,
		`gridbot_command_duration_seconds_count{command="/classify"} 1`,
		`gridbot_queue_waiting{lane="solve"} 0`,
		"gridbot_errors_total 0",
	} {
		if !strings.Contains(metrics, want) {
			t.Errorf("no %s in /metrics", want)
		}
	}
	if !strings.Contains(metrics, "\ngridbot_gateway_reconnects_total ") || strings.Contains(metrics, "reconnects_total 0") {
		t.Error("the reconnect is not counted")
	}
}
