package connect_test

import (
	"context"
	"flag"
	"fmt"
	"runtime"
	"slices"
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

func BenchmarkMagazine(b *testing.B) {
	for _, size := range [][2]int{{10, 10}, {15, 15}, {20, 26}} {
		b.Run(fmt.Sprintf("side=%d/pairs=%d", size[0], size[1]), func(b *testing.B) {
			var boards [][]string
			for seed := range uint64(*benchBoards) {
				s, err := connect.Generate(b.Context(), seed, size[0], size[0], size[1])
				if err != nil {
					b.Fatal(err)
				}
				boards = append(boards, s.Board.Rows())
			}
			var took times
			for b.Loop() {
				for _, rows := range boards {
					if s := took.solve(b, rows, patience); len(s.Unjoined()) > 0 {
						b.Errorf("%q was not finished", rows)
					}
				}
			}
			took.report(b)
		})
	}
}

func BenchmarkRandom(b *testing.B) {
	const firstSeed = 1000 // The solver was tuned on lower ones.
	for _, size := range [][2]int{{15, 15}, {20, 10}, {20, 25}} {
		b.Run(fmt.Sprintf("side=%d/pairs=%d", size[0], size[1]), func(b *testing.B) {
			var took times
			var proven, joined float64
			for b.Loop() {
				for seed := range uint64(*benchBoards) {
					s := took.solve(b, randomRows(firstSeed+seed, size[0], size[0], size[1]), patience)
					proven, joined = proven+percent(s.Proven), joined+float64(len(s.Lines))
				}
			}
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
