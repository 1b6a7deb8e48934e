package bot_test

import (
	"context"
	"fmt"
	"runtime"
	"testing"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

func TestPlayWaitsBehindNoSolverOrExport(t *testing.T) {
	gate := make(chan struct{})
	r := start(t, false, try(chat.Solve, gated(gate, echo)),
		chat.Command{Name: "export", Description: "Export", Lane: chat.Export, Run: gated(gate, echo)},
		chat.Command{Name: "task", Description: "Task", Lane: chat.Play, Run: echo})
	var held []*standin.Interaction
	for i := range 2*runtime.GOMAXPROCS(0) + 1 {
		held = append(held, r.Join(fmt.Sprint("Solver ", i)).Run("try"))
	}
	for range 3 {
		held = append(held, r.Member.Run("export"))
	}
	for _, interaction := range held {
		r.WaitFor(interaction, acknowledged)
	}
	r.Says(r.Wait(r.Member.Run("task")), "echo")
	close(gate)
	for _, interaction := range held {
		r.Says(r.Wait(interaction), "echo")
	}
}

func TestOneServersExportsHoldUpNoOtherServers(t *testing.T) {
	gate := make(chan struct{})
	defer close(gate)
	r := start(t, false, try(chat.Export, echo),
		chat.Command{Name: "slow", Description: "Slow", Lane: chat.Export, Run: gated(gate, echo)})
	for _, seat := range []standin.Seat{r.Member, r.Moderator} {
		r.WaitFor(seat.Run("slow"), acknowledged)
	}
	other := r.Discord.AddGuild("Another club").AddChannel("general").As(r.Discord.AddUser("Member 2"))
	r.Says(r.Wait(other.Run("try")), "echo")
}

func TestAServersDifferentSearchesShareItsHalfOfTheCores(t *testing.T) {
	gate := make(chan struct{})
	begin := func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		req.Progress(chat.Reply{Text: "begun"})
		return gated(gate, echo)(ctx, req)
	}
	r := start(t, false, try(chat.Search, begin),
		chat.Command{Name: "seek", Description: "Seek", Lane: chat.Search, Run: echo},
		chat.Command{Name: "ask", Description: "Ask", Lane: chat.Lookup, Run: echo})
	other := r.Discord.AddGuild("Another club").AddChannel("general").As(r.Discord.AddUser("Member 2"))
	for i := range max(1, runtime.GOMAXPROCS(0)/2) {
		r.Says(r.Wait(r.Join(fmt.Sprint("Searcher ", i)).Run("try")), "begun")
	}
	r.Says(r.Wait(other.Run("seek")), "echo")
	held := r.Member.Run("seek")
	r.Says(r.Wait(held), "Waiting for an earlier search")
	r.Says(r.Wait(r.Moderator.Run("ask")), "echo")
	close(gate)
	r.WaitFor(held, func(a standin.Answer) bool { return a.Content == "echo" })
}
