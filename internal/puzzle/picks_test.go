package puzzle_test

import (
	"math"
	"slices"
	"testing"

	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

func TestTheBotPicksNoHomework(t *testing.T) {
	for _, level := range task.Levels() {
		for _, p := range puzzle.All() {
			picks := puzzle.Picks(task.Spec{Puzzle: p.Name, Level: level})
			has := func(kind task.Kind) bool {
				return slices.ContainsFunc(picks, func(pick puzzle.Pick) bool { return pick.Kind == kind })
			}
			if !has(task.Inverse) || has(task.Golf) || has(task.Forward) != (level == task.Hard || p.Name == "connect") {
				t.Errorf("got %v", picks)
			}
			for _, pick := range picks {
				if made, err := puzzle.NewTask(pick.Spec); err != nil || pick.HasBoard() != (made.Board != nil) {
					t.Errorf("%v: HasBoard is %t, %v", pick, pick.HasBoard(), err)
				}
			}
			for _, kind := range p.Kinds() {
				if spec := (task.Spec{Puzzle: p.Name, Kind: kind, Level: level}); puzzle.Draw(puzzle.Picks(spec)) != spec {
					t.Errorf("%v cannot be asked for", spec)
				}
			}
		}
		golf := puzzle.Picks(task.Spec{Kind: task.Golf, Level: level})
		if hasFuse := golf[0].Puzzle == "classify"; hasFuse == (level == task.Easy) {
			t.Errorf("got %v", golf)
		}
	}
}

func TestDrawFollowsTheWeights(t *testing.T) {
	const perWeight = 10_000
	picks := []puzzle.Pick{{Spec: task.Spec{Puzzle: "a"}, Weight: 1}, {Spec: task.Spec{Puzzle: "b"}, Weight: 4}, {Spec: task.Spec{Puzzle: "c"}, Weight: 2}}
	drawn := map[task.Spec]int{}
	for range 7 * perWeight {
		drawn[puzzle.Draw(picks)]++
	}
	for _, pick := range picks {
		if math.Abs(float64(drawn[pick.Spec]-pick.Weight*perWeight)) > perWeight/10 { // over seven deviations
			t.Errorf("got %v", drawn)
		}
	}
}
