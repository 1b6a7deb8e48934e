//go:build unix

package connect_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/testenv"
)

// BenchmarkLargest solves planted boards of 2,500 cells on one core, and reports CPU time.
func BenchmarkLargest(b *testing.B) {
	for _, size := range [][3]int{{50, 50, 99}, {50, 50, 60}, {100, 25, 60}} {
		b.Run(fmt.Sprintf("%dx%d/pairs=%d", size[0], size[1], size[2]), func(b *testing.B) {
			var took times
			for b.Loop() {
				for seed := range uint64(*benchBoards) {
					board, err := connect.PlantLarge(1000+seed, size[0], size[1], size[2])
					if err != nil {
						b.Fatal(err)
					}
					start := cpuTime()
					s := connect.Solve(b.Context(), board, connect.Options{Cores: 1})
					took = append(took, cpuTime()-start)
					checkLines(b, s)
				}
			}
			took.report(b)
		})
	}
}

// BenchmarkFillAgainstEarlier runs "gridbot connect --fill" on planted boards, in turn with the earlier program that
// GRIDBOT_EARLIER names. It reports the CPU time of whole processes on one core. A large board has a process
// to itself, and small ones share one, so that its start does not hide them.
func BenchmarkFillAgainstEarlier(b *testing.B) {
	const firstSeed = 2000 // The solver was tuned on lower ones.
	earlier, today := testenv.Earlier(b), testenv.Build(b, ".")
	for _, size := range []struct{ width, height, pairs, perFile int }{
		{10, 10, 10, 200}, {20, 20, 22, 20}, {40, 20, 28, 5},
		{36, 36, 36, 1}, {40, 40, 50, 1}, {58, 38, 40, 1}, {50, 50, 60, 1}, {80, 30, 35, 1}, {80, 30, 60, 1},
	} {
		b.Run(fmt.Sprintf("%dx%d/pairs=%d", size.width, size.height, size.pairs), func(b *testing.B) {
			var before, now time.Duration
			seed := uint64(firstSeed)
			for b.Loop() {
				for range *benchBoards {
					var boards []connect.Board
					for range size.perFile {
						plant := connect.PlantLarge
						if seed++; seed%2 == 0 {
							plant = connect.PlantWinding
						}
						board, err := plant(seed, size.width, size.height, size.pairs)
						if err != nil {
							b.Fatal(err)
						}
						boards = append(boards, board)
					}
					before += timeFill(b, earlier, boards)
					now += timeFill(b, today, boards)
				}
			}
			b.ReportMetric(before.Seconds()*1000/float64(seed-firstSeed), "earlier-ms/board")
			b.ReportMetric(now.Seconds()*1000/float64(seed-firstSeed), "ms/board")
			b.ReportMetric(before.Seconds()/now.Seconds(), "times-as-fast")
		})
	}
}

// timeFill has a program fill boards with numbers for labels, checks its answers and returns its CPU time.
func timeFill(b *testing.B, program string, boards []connect.Board) time.Duration {
	var text strings.Builder
	for _, board := range boards {
		fmt.Fprintf(&text, "%d %d\n%s\n", board.Width(), board.Height(), strings.Join(board.Rows(), "\n"))
	}
	cmd := exec.CommandContext(b.Context(), program, "connect", "--fill", "--json", "--timeout", "0", "-", "-")
	cmd.Env, cmd.Stdin = append(os.Environ(), "GOMAXPROCS=1"), strings.NewReader(text.String())
	out, err := cmd.Output()
	if err != nil {
		b.Fatal(err)
	}
	answers := json.NewDecoder(bytes.NewReader(out))
	for _, board := range boards {
		var answer struct{ Rows []string }
		if err := answers.Decode(&answer); err != nil {
			b.Fatal(err)
		}
		if checkLines(b, readLines(b, board, answer.Rows)) != board.Width()*board.Height() {
			b.Fatalf("%s did not fill the board: %q", program, answer.Rows)
		}
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

// readLines follows each label from its first end, and fails where there is more than one way on.
func readLines(b *testing.B, board connect.Board, rows []string) connect.Solution {
	labels := map[connect.Cell]string{}
	for r, row := range rows {
		for c, label := range strings.Fields(row) {
			labels[connect.Cell{Row: r, Col: c}] = label
		}
	}
	s := connect.Solution{Board: board}
	for _, pair := range board.Pairs() {
		line := connect.Line{Letter: pair.Letter}
		for onward := []connect.Cell{pair.Ends[0]}; len(onward) > 0; {
			if len(onward) > 1 {
				b.Fatalf("a line runs alongside itself at %v: %q", onward, rows)
			}
			at := onward[0]
			line.Cells = append(line.Cells, at)
			delete(labels, at)
			onward = slices.DeleteFunc(
				[]connect.Cell{{at.Row, at.Col + 1}, {at.Row + 1, at.Col}, {at.Row, at.Col - 1}, {at.Row - 1, at.Col}},
				func(c connect.Cell) bool { return labels[c] != board.Label(pair.Letter) })
		}
		s.Lines = append(s.Lines, line)
	}
	return s
}
