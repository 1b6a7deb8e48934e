//go:build unix

package connect_test

import (
	"context"
	"flag"
	"fmt"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/gridbot/gridbot/engine/connect"
)

// Each benchmark here solves a set of boards once, so run them with -benchtime 1x.

var benchBoards = flag.Int("boards", 4, "how many boards of each kind the benchmarks solve")

const patience = 10 * time.Second

// times collects how long each board took.
type times []time.Duration

func (t *times) solve(b *testing.B, rows []string, limit time.Duration) connect.Solution {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.Context(), limit)
	defer cancel()
	start := time.Now()
	s := connect.Solve(ctx, mustBoard(b, rows), connect.Options{})
	*t = append(*t, time.Since(start))
	check(b, rows, s)
	return s
}

func (t *times) report(b *testing.B) {
	slices.Sort(*t)
	b.ReportMetric((*t)[len(*t)/2].Seconds()*1000, "median-ms")
	b.ReportMetric((*t)[len(*t)-1].Seconds()*1000, "worst-ms")
}

func BenchmarkKnownOptima(b *testing.B) {
	for _, large := range []bool{false, true} {
		b.Run(fmt.Sprint("above-side-12=", large), func(b *testing.B) {
			var took times
			for b.Loop() {
				for _, known := range knownBoards(b, "boards.json") {
					if len(known.Rows) > 12 != large {
						continue
					}
					if s := took.solve(b, known.Rows, patience); !s.Proven || len(s.Lines) != known.Optimum {
						b.Errorf("%s: joined %d (proven: %v)", known.Name, len(s.Lines), s.Proven)
					}
				}
			}
			took.report(b)
		})
	}
}

func BenchmarkCrowded(b *testing.B) {
	for _, known := range knownBoards(b, "crowded.json") {
		b.Run(known.Name, func(b *testing.B) {
			var took times
			for b.Loop() {
				s := took.solve(b, known.Rows, patience)
				b.ReportMetric(float64(len(s.Lines)), "joined")
				b.ReportMetric(float64(known.BestKnown), "best-known")
				b.ReportMetric(percent(s.Proven), "%proven")
			}
		})
	}
}

func percent(ok bool) float64 {
	if ok {
		return 100
	}
	return 0
}

// cpuTime is what the process has used so far. Unlike the clock, it says the same on a busy machine.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only on a bad argument.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkMagazine solves generated boards of each side from 10 to 20, on one core.
func BenchmarkMagazine(b *testing.B) {
	var boards []connect.Board
	for side := 10; side <= 20; side++ {
		for seed := range uint64(*benchBoards) {
			s, err := connect.Generate(b.Context(), seed, side, side, side*13/10)
			if err != nil {
				b.Fatal(err)
			}
			boards = append(boards, s.Board)
		}
	}
	runtime.GC()
	start := cpuTime()
	for b.Loop() {
		for _, board := range boards {
			if s := connect.Solve(b.Context(), board, connect.Options{Cores: 1}); len(s.Lines) < len(board.Pairs()) {
				b.Errorf("%q was not finished", board.Rows())
			}
		}
	}
	b.ReportMetric((cpuTime()-start).Seconds()*1000/float64(b.N*len(boards)), "cpu-ms/board")
}

// solveWithin gives a search the CPU time that two idle cores have in so long.
func solveWithin(b *testing.B, rows []string, limit time.Duration) (connect.Solution, time.Duration) {
	b.Helper()
	ctx, cancel := context.WithCancel(b.Context())
	defer cancel()
	start := cpuTime()
	go func() {
		for ctx.Err() == nil && cpuTime()-start < 2*limit {
			time.Sleep(20 * time.Millisecond)
		}
		cancel()
	}()
	s := connect.Solve(ctx, mustBoard(b, rows), connect.Options{})
	check(b, rows, s)
	return s, (cpuTime() - start) / 2
}

func BenchmarkRandom(b *testing.B) {
	const firstSeed = 1000 // The solver was tuned on lower ones.
	for _, size := range [][2]int{{15, 15}, {20, 10}, {20, 25}} {
		b.Run(fmt.Sprintf("side=%d/pairs=%d", size[0], size[1]), func(b *testing.B) {
			var took times
			var proven, joined float64
			for b.Loop() {
				for seed := range uint64(*benchBoards) {
					s, spent := solveWithin(b, randomRows(firstSeed+seed, size[0], size[0], size[1]), patience)
					took = append(took, spent)
					proven, joined = proven+percent(s.Proven), joined+float64(len(s.Lines))
				}
			}
			b.Log("by seed:", took)
			took.report(b)
			b.ReportMetric(proven/float64(len(took)), "%proven")
			b.ReportMetric(joined/float64(len(took)), "joined")
		})
	}
}

// BenchmarkCancel reports how long a search outlives its deadline, at any stage.
func BenchmarkCancel(b *testing.B) {
	for _, side := range []int{20, connect.MaxSide} {
		b.Run(fmt.Sprint("side=", side), func(b *testing.B) {
			var late times
			for b.Loop() {
				for limit := time.Millisecond; limit < time.Second; limit += limit/2 + time.Millisecond {
					late.solve(b, randomRows(1, side, side, 25), limit)
					late[len(late)-1] -= limit
				}
			}
			late.report(b)
		})
	}
}

// BenchmarkMemory reports all that the process has taken from the system, so run it alone.
func BenchmarkMemory(b *testing.B) {
	var took times
	for b.Loop() {
		took.solve(b, randomRows(1, 20, 20, 25), patience)
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	b.ReportMetric(float64(stats.Sys)/(1<<20), "MiB")
}
