//go:build linux

package cli

import (
	"bufio"
	"bytes"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/testenv"
)

// These benchmarks time whole processes, file to file. Most report the best of
// a few turns.
const classifyTurns = 5

// classifyWorkload writes random rows, half filled, and returns the file's name.
func classifyWorkload(b *testing.B, rows, minWidth, maxWidth int) string {
	name := filepath.Join(b.TempDir(), "rows.txt")
	file, err := os.Create(name)
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	random, out := rand.New(rand.NewPCG(1, 2)), bufio.NewWriter(file)
	for range rows {
		for range minWidth + random.IntN(maxWidth-minWidth+1) {
			_ = out.WriteByte(".#"[random.Uint64()%2]) // Flush reports it.
		}
		_ = out.WriteByte('\n')
	}
	if err := out.Flush(); err != nil {
		b.Fatal(err)
	}
	return name
}

// A timedCommand is a command line, with a file for its standard input.
type timedCommand struct {
	cores int
	input string
	args  []string
}

type timing struct{ wall, cpu time.Duration }

// run starts copies of c at once and waits for them all. It leaves the first
// one's output in the input's name plus ".0".
func (c timedCommand) run(b *testing.B, copies int) (took timing) {
	var commands []*exec.Cmd
	for i := range copies {
		cmd := exec.CommandContext(b.Context(), c.args[0], c.args[1:]...)
		cmd.Env = append(os.Environ(), "GOMAXPROCS="+strconv.Itoa(c.cores))
		in, inErr := os.Open(c.input)
		_ = os.Remove(c.input + "." + strconv.Itoa(i)) // A file that is cut short is flushed to disk when closed.
		out, outErr := os.Create(c.input + "." + strconv.Itoa(i))
		if inErr != nil || outErr != nil {
			b.Fatal(inErr, outErr)
		}
		defer in.Close()
		defer out.Close()
		cmd.Stdin, cmd.Stdout, cmd.Stderr = in, out, os.Stderr
		commands = append(commands, cmd)
	}
	start := time.Now()
	for _, cmd := range commands {
		if err := cmd.Start(); err != nil {
			b.Fatal(err)
		}
	}
	for _, cmd := range commands {
		if err := cmd.Wait(); err != nil {
			b.Fatal(err)
		}
		took.cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}
	took.wall = time.Since(start)
	return took
}

func (c timedCommand) best(b *testing.B) timing {
	best := timing{time.Hour, time.Hour}
	for range classifyTurns {
		took := c.run(b, 1)
		best = timing{min(best.wall, took.wall), min(best.cpu, took.cpu)}
	}
	return best
}

func (c timedCommand) output(b *testing.B) []byte {
	out, err := os.ReadFile(c.input + ".0")
	if err != nil {
		b.Fatal(err)
	}
	return out
}

func classifyOn(gridbot string, cores int, input string) timedCommand {
	return timedCommand{cores, input, []string{gridbot, "classify", "-"}}
}

// BenchmarkClassifyAgainst takes a million rows on one core, and compares CPU time with another program's.
// They take turns, so that a slow spell of the machine falls on both: the other's share of the rows, then
// gridbot on all of them.
func BenchmarkClassifyAgainst(b *testing.B) {
	gridbot := testenv.Build(b, ".")
	b.Run("plain", func(b *testing.B) {
		compareClassify(b, gridbot, 10, testenv.Build(b, "./internal/cli/plain"))
	})
	b.Run("baseline", func(b *testing.B) {
		compareClassify(b, gridbot, 10, testenv.Build(b, testenv.Shared(b, "baseline/main.go")))
	})
	b.Run("earlier", func(b *testing.B) {
		compareClassify(b, gridbot, 1, testenv.Earlier(b), "classify", "-")
	})
	b.Run("earlier-against-baseline", func(b *testing.B) {
		compareClassify(b, testenv.Earlier(b), 10, testenv.Build(b, testenv.Shared(b, "baseline/main.go")))
	})
}

// compareClassify gives a slow program only the first of so many shares of the rows.
func compareClassify(b *testing.B, gridbot string, shares int, args ...string) {
	const rows, turns = 1_000_000, 11
	ours := classifyOn(gridbot, 1, classifyWorkload(b, rows, 10, 60))
	theirs := timedCommand{1, classifyWorkload(b, rows/shares, 10, 60), args}
	var slow, fast, ratios []float64 // in seconds, for all the rows
	for b.Loop() {
		for range turns {
			their, our := theirs.run(b, 1).cpu.Seconds()*float64(shares), ours.run(b, 1).cpu.Seconds()
			slow, fast, ratios = append(slow, their), append(fast, our), append(ratios, their/our)
		}
	}
	want := theirs.output(b)
	if bytes.Count(want, []byte("\n")) != rows/shares || !bytes.HasPrefix(ours.output(b), want) {
		b.Fatal("the verdicts differ")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(rows/median(slow), "their-rows/s")
	b.ReportMetric(rows/median(fast), "rows/s")
	b.ReportMetric(median(ratios), "x-median")
	b.ReportMetric(median(slow)/slices.Min(fast), "x-best-turn")
}

// BenchmarkClassifyStart takes the official file, whose 21 rows cost next to nothing, by turns with an earlier release.
func BenchmarkClassifyStart(b *testing.B) {
	input := filepath.Join(b.TempDir(), "patterns.txt")
	if err := os.WriteFile(input, testenv.ReadShared(b, "data/wundernut/patterns.txt"), 0o600); err != nil {
		b.Fatal(err)
	}
	earlier := classifyOn(testenv.Earlier(b), runtime.NumCPU(), input)
	current := classifyOn(testenv.Build(b, "."), runtime.NumCPU(), input)
	var before, now, ratios []float64
	for b.Loop() {
		their, our := earlier.run(b, 1).cpu.Seconds(), current.run(b, 1).cpu.Seconds()
		before, now, ratios = append(before, their), append(now, our), append(ratios, our/their)
	}
	if !bytes.Equal(current.output(b), testenv.ReadShared(b, "data/wundernut/patterns.expected")) {
		b.Fatal("the verdicts are wrong")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*median(before), "earlier-ms")
	b.ReportMetric(1000*median(now), "ms")
	b.ReportMetric(median(ratios), "of-earlier")
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// BenchmarkClassifyTwoCores compares what one process gains from a second core
// with what two separate processes gain, on ten million rows.
func BenchmarkClassifyTwoCores(b *testing.B) {
	if runtime.NumCPU() < 2 {
		b.Skip("needs two cores")
	}
	gridbot, input := testenv.Build(b, "."), classifyWorkload(b, 10_000_000, 10, 60)
	for b.Loop() {
		// Taking turns lets a slow spell of the machine fall on all three alike.
		one, twoCores, twoProcesses := time.Hour, time.Hour, time.Hour
		for range 2 * classifyTurns {
			one = min(one, classifyOn(gridbot, 1, input).run(b, 1).wall)
			twoCores = min(twoCores, classifyOn(gridbot, 2, input).run(b, 1).wall)
			twoProcesses = min(twoProcesses, classifyOn(gridbot, 1, input).run(b, 2).wall)
		}
		together, apart := one.Seconds()/twoCores.Seconds(), 2*one.Seconds()/twoProcesses.Seconds()
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(together, "x-two-cores")
		b.ReportMetric(apart, "x-two-processes")
		b.ReportMetric(100*together/apart, "%-of-processes")
	}
}

// BenchmarkClassifyScaling reports what ten times the input costs.
func BenchmarkClassifyScaling(b *testing.B) {
	gridbot := testenv.Build(b, ".")
	report := func(unit, small, large string) {
		b.ReportMetric(classifyOn(gridbot, 1, large).best(b).cpu.Seconds()/classifyOn(gridbot, 1, small).best(b).cpu.Seconds(), unit)
	}
	for b.Loop() {
		b.ReportMetric(0, "ns/op")
		report("x-for-10x-rows", classifyWorkload(b, 1_000_000, 10, 60), classifyWorkload(b, 10_000_000, 10, 60))
		report("x-for-10x-width", classifyWorkload(b, 1000, 10_000, 10_000), classifyWorkload(b, 1000, 100_000, 100_000))
	}
}

// BenchmarkClassifyMemory reports the peak resident memory, on all cores.
func BenchmarkClassifyMemory(b *testing.B) {
	gridbot, input := testenv.Build(b, "."), classifyWorkload(b, 1_000_000, 10, 60)
	for b.Loop() {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(classifyPeak(b, gridbot, input), "MiB")
		b.ReportMetric(classifyPeak(b, gridbot, input, "--json"), "MiB-json")
		b.ReportMetric(classifyPeak(b, gridbot, classifyWorkload(b, 300, 100_000, 100_000)), "MiB-wide")
		b.ReportMetric(classifyPeak(b, gridbot, classifyWorkload(b, 100, 10, 60), "--lines=100000"), "MiB-deep")
	}
}

// classifyPeak watches the process's own high-water mark. The one that comes
// with its exit status starts from its parent's.
func classifyPeak(b *testing.B, gridbot, input string, flags ...string) (mebibytes float64) {
	cmd := exec.CommandContext(b.Context(), gridbot, append([]string{"classify", input}, flags...)...)
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	for {
		status, _ := os.ReadFile("/proc/" + strconv.Itoa(cmd.Process.Pid) + "/status")
		_, rest, running := strings.Cut(string(status), "VmHWM:")
		if !running {
			break
		}
		kibibytes, _ := strconv.ParseFloat(strings.Fields(rest)[0], 64)
		mebibytes = kibibytes / 1024
		time.Sleep(time.Millisecond)
	}
	if err := cmd.Wait(); err != nil {
		b.Fatal(err)
	}
	return mebibytes
}

// BenchmarkCensus24 takes the census of four million rows, on all cores.
func BenchmarkCensus24(b *testing.B) {
	census := timedCommand{runtime.NumCPU(), classifyWorkload(b, 0, 0, 0), []string{testenv.Build(b, "."), "census", "--width=24"}}
	for b.Loop() {
		took := census.best(b)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(took.wall.Seconds(), "s")
		b.ReportMetric(took.cpu.Seconds(), "s-cpu")
	}
}
