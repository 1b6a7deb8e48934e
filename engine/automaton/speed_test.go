package automaton

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
)

func BenchmarkVerdicts(b *testing.B) {
	rows := workload(batchRows)
	for b.Loop() {
		if _, err := (Game{}).Verdicts(b.Context(), rows); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N*len(rows))/b.Elapsed().Seconds(), "rows/s")
}

// BenchmarkAnyRule reports how many times faster than the plain version each
// rule classifies the workload and a wide row, one row at a time.
func BenchmarkAnyRule(b *testing.B) {
	random := rand.New(rand.NewPCG(9, 9))
	tangled := fmt.Sprintf("R3,W%016X%016X", random.Uint64(), random.Uint64()&^1)
	rows := append(workload(200), randomRow(random, 1000, 1000))
	var texts []string
	for _, row := range rows {
		texts = append(texts, row.String())
	}
	for _, spelling := range []string{"millen", "W30", "W184", "W4", "W0", "W204", "W106", "C20K2R2", "C88K2R3", tangled} {
		b.Run(spelling[:min(len(spelling), 12)], func(b *testing.B) {
			rule := mustParseRule(b, spelling)
			rule.spreads = false // This is about stepping, not about knowing the answer.
			fills := plainRule(rule)
			var plain, fast time.Duration
			for b.Loop() {
				var f follower
				for i, row := range rows {
					plain += quickest(func() { classifyPlainly(texts[i], fills, rule.Radius(), DefaultLines) })
					fast += quickest(func() {
						for range 10 { // Once is too short for the clock.
							_, _ = f.follow(context.Background(), &Game{Rule: rule}, row)
						}
					}) / 10
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(plain)/float64(fast), "x-plain")
		})
	}
}

// quickest times three runs, and returns the one that was least disturbed.
func quickest(run func()) time.Duration {
	best := time.Hour
	for range 3 {
		start := time.Now()
		run()
		best = min(best, time.Since(start))
	}
	return best
}

// plainRule returns a rule as the plain version takes it.
func plainRule(rule Rule) func(string) bool {
	if rule.IsMillen() {
		return millen
	}
	var truth [1 << 7]bool
	for i := range 1 << (2*rule.radius + 1) {
		row := Row{[]uint64{uint64(i)}, 2*rule.radius + 1}
		truth[pattern(row.String())] = rule.Next(row.Line()).Filled(rule.radius)
	}
	return func(squares string) bool { return truth[pattern(squares)] }
}

// BenchmarkDeepest is the most work that one row can be: the widest row, under
// a rule that widens it at full speed without being known to, for every line.
func BenchmarkDeepest(b *testing.B) {
	game := Game{mustParseRule(b, "C170K2R3"), MaxLines}
	game.Rule.spreads = false
	row := randomRow(rand.New(rand.NewPCG(10, 10)), MaxWidth, MaxWidth)
	b.ReportAllocs()
	for b.Loop() {
		if result, err := game.Classify(b.Context(), row); err != nil || result.Line != MaxLines {
			b.Fatal(result, err)
		}
	}
}
