package bottest

import (
	"os"
	"os/exec"
	"strings"
	"time"
)

// A Process is `gridbot serve`, running as an operator would run it.
type Process struct {
	*os.Process
	Log *Log

	rig   *Rig
	ended chan struct{}
	state *os.ProcessState
}

// Launch starts a binary on the rig's stand-in and database, in an empty folder.
// Its settings, each NAME=value, take precedence over the rig's.
func (r *Rig) Launch(binary string, settings ...string) *Process {
	r.t.Helper()
	p := &Process{Log: new(Log), rig: r, ended: make(chan struct{})}
	command := exec.Command(binary, "serve")
	command.Dir, command.Stderr = r.t.TempDir(), p.Log
	command.Env = append([]string{
		"DISCORD_TOKEN=" + r.Config.Token,
		"DISCORD_API_URL=" + r.Config.APIURL,
		"DATABASE_URL=" + r.Config.DatabaseURL,
	}, settings...)
	if err := command.Start(); err != nil {
		r.t.Fatal(err)
	}
	p.Process = command.Process
	go func() {
		_ = command.Wait() // ExitCode tells how it ended.
		p.state = command.ProcessState
		close(p.ended)
	}()
	r.t.Cleanup(func() {
		_ = p.Kill() // It may have ended already.
		<-p.ended
		_, _ = r.Log.Write([]byte(p.Log.String()))
	})
	return p
}

// Ready waits until the process has registered its commands.
func (p *Process) Ready() *Process {
	p.rig.t.Helper()
	p.Logged("msg=ready")
	return p
}

// Logged waits for a phrase in the log, and returns the rest of its line.
func (p *Process) Logged(phrase string) string {
	p.rig.t.Helper()
	for deadline := time.Now().Add(waitLimit); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if _, after, found := strings.Cut(p.Log.String(), phrase); found {
			rest, _, _ := strings.Cut(after, "\n")
			return rest
		}
	}
	p.rig.t.Fatalf("want %q in the log:\n%s", phrase, p.Log)
	return ""
}

// ExitCode waits for the process to end.
func (p *Process) ExitCode() int {
	p.rig.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(waitLimit):
		p.rig.t.Fatalf("the process has not ended:\n%s", p.Log)
	}
	return p.state.ExitCode()
}

// Finish stops the process, and returns the CPU time that it used.
func (p *Process) Finish() time.Duration {
	p.rig.t.Helper()
	_ = p.Signal(os.Interrupt) // It may have ended already.
	p.ExitCode()
	return p.state.UserTime() + p.state.SystemTime()
}
