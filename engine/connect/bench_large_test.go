//go:build unix

package connect_test

import (
	"fmt"
	"testing"

	"github.com/gridbot/gridbot/engine/connect"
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
