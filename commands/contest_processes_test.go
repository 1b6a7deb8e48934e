package commands_test

import (
	"fmt"
	"testing"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store/storetest"
	"github.com/gridbot/gridbot/internal/testenv"
)

// Each process keeps every contest on schedule, whichever shard holds its server.
func TestContestIsAnnouncedOnceByTwoProcesses(t *testing.T) {
	t.Parallel()
	binary := testenv.Build(t, ".")
	storetest.EachURL(t, func(t *testing.T, url string) {
		t.Parallel()
		a := &arena{t: t, Rig: bottest.New(t, bottest.Options{DatabaseURL: url, Faulty: true})}
		launch := func(shard int) *bottest.Process {
			return a.Launch(binary, fmt.Sprint("SHARD_ID=", shard), "SHARD_COUNT=2")
		}
		own := a.Guild.Shard(2)
		first, second := launch(own), launch(1-own) // both find the database empty
		first.Ready()
		second.Ready()
		a.store = storetest.Open(t, url)

		a.host("sprint", "rotate,voronoi")
		a.solve(a.Member, 1)
		a.posted("has started", "First solve of task 1")

		// With the other gone, it is the first that dies between sending a post and noting that it did.
		a.kill(second)
		a.Discord.Fail(standin.CreateMessage, 1, standin.Fault{Stall: true, AfterEffect: true})
		a.solve(a.Member, 2)
		a.post("First solve of task 2")
		a.begins(a.Moderator.Run("host end"), "Recorded")
		a.kill(first)

		launch(1 - own)
		a.post("played alone")
		a.posted("has started", "First solve of task 1", "First solve of task 2", "ended early", "played alone")
	})
}

func (a *arena) kill(process *bottest.Process) {
	a.t.Helper()
	if err := process.Kill(); err != nil {
		a.t.Fatal(err)
	}
	process.ExitCode()
}
