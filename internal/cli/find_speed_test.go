//go:build linux

package cli

import (
	"bytes"
	"fmt"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/testenv"
)

// BenchmarkFindAgainstBaseline compares CPU time on one core, for the table of code 20 to period 10.
// The baseline takes only the shifts from 0 to the period, while gridbot settles every shift.
func BenchmarkFindAgainstBaseline(b *testing.B) {
	baseline, input := testenv.Build(b, testenv.Shared(b, "baseline/find/main.go")), classifyWorkload(b, 0, 0, 0)
	ours := timedCommand{1, input, []string{testenv.Build(b, "."), "find", "--rule=C20K2R2", "--up-to=10", "--json"}}
	var ratios []float64
	for b.Loop() {
		our, table := ours.run(b, 1).cpu, ours.output(b)
		var their time.Duration
		for period := 1; period <= 10; period++ {
			for shift := range period + 1 {
				theirs := timedCommand{1, input, []string{baseline, "20", strconv.Itoa(period), strconv.Itoa(shift)}}
				their += theirs.run(b, 1).cpu
				result := "found"
				if string(theirs.output(b)) == "none\n" {
					result = "none"
				}
				if !bytes.Contains(table, fmt.Appendf(nil, `"period":%d,"shift":%d,"result":%q`, period, -shift, result)) {
					b.Fatalf("period %d, shift %d: only the baseline says %s", period, -shift, result)
				}
			}
		}
		ratios = append(ratios, their.Seconds()/our.Seconds())
		b.ReportMetric(our.Seconds(), "s-cpu")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(ratios), "x-median")
}

// BenchmarkFindMillen settles Millen's rule, on all cores.
func BenchmarkFindMillen(b *testing.B) {
	gridbot, input := testenv.Build(b, "."), classifyWorkload(b, 0, 0, 0)
	for _, upTo := range []string{"13", "18"} {
		b.Run(upTo, func(b *testing.B) {
			find := timedCommand{runtime.NumCPU(), input, []string{gridbot, "find", "--up-to", upTo}}
			for b.Loop() {
				b.ReportMetric(find.run(b, 1).cpu.Seconds(), "s-cpu")
			}
			if bytes.Contains(find.output(b), []byte("undecided")) {
				b.Fatal("some cases are undecided")
			}
		})
	}
}
