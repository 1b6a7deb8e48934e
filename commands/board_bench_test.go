//go:build unix

package commands_test

import (
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// BenchmarkTap reports the CPU time of a tap and of its Undo, each from the interaction to the updated message.
// That includes the database, any new picture and the stand-in's own work.
func BenchmarkTap(b *testing.B) {
	cpuTime := func() time.Duration {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for a bad argument.
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	for _, p := range puzzle.All() {
		for _, kind := range slices.DeleteFunc(task.Kinds(), func(kind task.Kind) bool { return !p.Has(kind) }) {
			b.Run(p.Name+"/"+string(kind), func(b *testing.B) {
				r := bottest.Start(b, bottest.Options{})
				player := practise(b, r, r.Member, p.Name, kind)
				keys := slices.DeleteFunc(slices.Concat(player.copy.Keys()...), func(k task.Key) bool { return k.Disabled })
				began, uploads := cpuTime(), 0
				for i := 0; b.Loop(); i++ {
					before := player.board.Attachments
					after := player.press([]string{keys[0].Label, "Undo"}[i%2]).Attachments
					if len(after) > 0 && after[0].ID != before[0].ID {
						uploads++
					}
				}
				b.ReportMetric((cpuTime()-began).Seconds()*1000/float64(b.N), "cpu-ms/tap")
				b.ReportMetric(float64(uploads)/float64(b.N), "uploads/tap")
			})
		}
	}
}
