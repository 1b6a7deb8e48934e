package main

import (
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
)

// resumesAfter checks that a command sent during a fault is answered on the same session.
func resumesAfter(t *testing.T, r *bottest.Rig, faults ...standin.GatewayFault) {
	for i, fault := range faults {
		r.Discord.FailGateway(fault)
		r.Until("the bot resumes", func() bool { return r.Discord.Counts().Resumes == i+1 })
		classifies(r, r.Member)
	}
	if counts := r.Discord.Counts(); counts.Identifies != 1 {
		t.Errorf("want one identify, got %+v", counts)
	}
}

func survivesGatewayFaults(t *testing.T, r *bottest.Rig, binary string) {
	r.Launch(binary).Ready()
	resumesAfter(t, r, standin.Drop(), standin.Reconnect(), standin.CloseWith(4000), standin.InvalidSession(true))
	r.Discord.FailGateway(standin.Drop())
	classifies(r, r.Member) // It is sent during the gap, and replayed.
}

func survivesSilence(t *testing.T, r *bottest.Rig, binary string) {
	r.Discord.SetHeartbeat(2 * time.Second)
	r.Launch(binary).Ready()
	r.Discord.SetHeartbeat(time.Minute)
	resumesAfter(t, r, standin.Silence())
}

func waitsForALateReady(t *testing.T, r *bottest.Rig, binary string) {
	r.Discord.SetHeartbeat(2 * time.Second)
	r.Discord.FailLogins(1, standin.LateReady(3)) // That is longer than an acknowledgement may take.
	r.Launch(binary).Ready()
	classifies(r, r.Member)
	if counts := r.Discord.Counts(); counts.Identifies != 1 || counts.Heartbeats < 3 {
		t.Errorf("want one identify and three heartbeats, got %+v", counts)
	}
}

func waitsForIdentifies(t *testing.T, r *bottest.Rig, binary string) {
	r.Discord.SetGatewayLimits(standin.GatewayLimits{Remaining: 3})
	r.Discord.FailLogins(2, standin.CloseWith(4014))
	for range 2 {
		r.Launch(binary).ExitCode()
	}
	r.Launch(binary).Logged("identifies are used up")
	if n := r.Discord.Counts().Identifies; n != 2 {
		t.Errorf("three starts identified %d times, with three identifies left", n)
	}
	r.Discord.SetGatewayLimits(standin.GatewayLimits{ResetAfter: time.Second})
	r.Launch(binary).Ready()
}

func postsWithoutRegistering(t *testing.T, r *bottest.Rig, binary string) {
	database, err := store.Open(t.Context(), r.Config.DatabaseURL)
	if err != nil {
		t.Fatal(err)
	}
	defer database.Close()
	post := chat.Post{Server: r.Guild.ID, Channel: r.Channel.ID, Reply: chat.Reply{Text: "news"}}
	err = database.Write(t.Context(), func(tx *store.Tx) { outbox.Enqueue(tx, time.Now(), post) })
	if err != nil {
		t.Fatal(err)
	}
	r.Discord.Fail(standin.PutCommands, 1000, standin.Fault{Status: 400})
	p := r.Launch(binary, "METRICS_ADDR=127.0.0.1:0")
	p.Logged("cannot register")
	r.Until("the post is made", func() bool { return len(r.Channel.Posts()) == 1 })
	if got := fetch(t, p, "/healthz"); got != "200 ok, but the commands are not registered yet\n" {
		t.Errorf("/healthz gave %q", got)
	}
}

func identifiesAfresh(t *testing.T, r *bottest.Rig, binary string) {
	r.Launch(binary).Ready()
	for i, fault := range []standin.GatewayFault{standin.InvalidSession(false), standin.CloseWith(4009)} {
		r.Discord.FailGateway(fault)
		r.Until("the bot identifies", func() bool { return r.Discord.Counts().Identifies == i+2 && r.Discord.Counts().Connected == 1 })
		classifies(r, r.Member)
	}
	if counts := r.Discord.Counts(); counts.Dials != 3 || counts.Requests[standin.PutCommands] != 1 {
		t.Errorf("want three connections and one registration, got %+v", counts)
	}
}

func givesUpOnResuming(_ *testing.T, r *bottest.Rig, binary string) {
	r.Launch(binary).Ready()
	r.Discord.FailLogins(2, standin.CloseWith(4000))
	r.Discord.FailGateway(standin.Drop())
	r.Until("the bot identifies", func() bool { return r.Discord.Counts().Identifies == 2 && r.Discord.Counts().Connected == 1 })
	classifies(r, r.Member)
}

func survivesFaultsBeforeReady(_ *testing.T, r *bottest.Rig, binary string) {
	r.Discord.Fail(standin.GetGateway, 2, standin.Fault{Status: 503})
	r.Discord.Fail(standin.PutCommands, 2, standin.Fault{Status: 429})
	r.Discord.FailLogins(1, standin.Reconnect())
	r.Discord.FailLogins(1, standin.StrayAck())
	r.Launch(binary).Ready()
	classifies(r, r.Member)
}

func endsOnFatalCodes(t *testing.T, r *bottest.Rig, binary string) {
	for i, code := range []int{4004, 4010, 4011, 4012, 4013, 4014} {
		p := r.Launch(binary).Ready()
		r.Discord.FailGateway(standin.CloseWith(code))
		if p.ExitCode() != 1 || !strings.Contains(p.Log.String(), fmt.Sprint("with code ", code)) || r.Discord.Counts().Dials != i+1 {
			t.Errorf("code %d: status %d after %d connections:\n%s", code, p.ExitCode(), r.Discord.Counts().Dials, p.Log)
		}
	}
}

func survivesRESTFaults(t *testing.T, r *bottest.Rig, binary string) {
	r.Launch(binary).Ready()
	for _, route := range []standin.Route{standin.Download, standin.Callback, standin.EditReply} {
		r.Discord.Fail(route, 1, standin.Fault{Status: 429})
		r.Discord.Fail(route, 1, standin.Fault{Status: 500})
	}
	answer := r.Wait(r.Member.Run("classify", standin.Attach("file", "rows.txt", []byte("##\n#\n"))))
	if got, _ := answer.File("verdicts.txt"); string(got.Data) != "blinking\nvanishing\n" || len(answer.Messages) != 1 {
		t.Errorf("got %q in %d messages", got.Data, len(answer.Messages))
	}
	if agent := r.Discord.Counts().UserAgents[standin.Download]; !strings.HasPrefix(agent, "DiscordBot (") {
		t.Errorf("the download's user agent is %q", agent)
	}
}

func solvesWithoutItsDatabase(t *testing.T, r *bottest.Rig, binary string) {
	// This server of the test's own hangs up on everyone.
	broken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer broken.Close()
	go func() {
		for conn, err := broken.Accept(); err == nil; conn, err = broken.Accept() {
			conn.Close()
		}
	}()
	p := r.Launch(binary, "METRICS_ADDR=127.0.0.1:0", "DATABASE_URL=postgres://bot:hunter2@"+broken.Addr().String()+"/gridbot").Ready()
	classifies(r, r.Member)
	r.Refuses(r.Member.Run("submit", standin.Opt("task", 1), standin.Opt("answer", "#")), "not saved")
	if got := fetch(t, p, "/healthz"); got != "503 the database does not answer\n" {
		t.Errorf("/healthz gave %q", got)
	}
	if strings.Contains(p.Log.String(), "hunter2") {
		t.Errorf("the password was logged:\n%s", p.Log)
	}
}
