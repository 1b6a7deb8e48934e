package puzzle

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/task/tasktest"
)

// Past contests are verified by making their tasks again, so these digests may never change.
// The packages of classify and connect pin their tasks of release 1 themselves, on more seeds.
func TestTasksNeverChange(t *testing.T) {
	first, logic := tasktest.FirstKinds(), []task.Kind{task.Logic}
	for _, c := range []struct {
		puzzle string
		kinds  []task.Kind
		want   string
	}{
		{"rotate", first, "ec3b47f1ac53b72c"},
		{"voronoi", first, "4aba2b8c1b4e0bc2"},
		{"solitaire", first, "a5e1c53cca8a6477"},
		{"mastermind", first, "1ba2fcf59a49f837"},
		{"classify", logic, "3aa224a42b430e0d"},
		{"rotate", logic, "6e0a840113e31ce5"},
		{"voronoi", logic, "8a23c056dff81889"},
		{"solitaire", logic, "528770935603a5df"},
		{"mastermind", logic, "70cab4a98c0dbcd0"},
	} {
		hash := sha256.New()
		for _, kind := range c.kinds {
			for _, level := range task.Levels() {
				for seed := range 5 {
					made := newTask(t, c.puzzle, kind, level, seed)
					verdict, _ := made.Judge([]byte(made.Solution))
					fmt.Fprint(hash, made.Input, made.Solution, verdict.Score)
				}
			}
		}
		if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != c.want {
			t.Errorf("the %v tasks of %s have changed: they hash to %s", c.kinds, c.puzzle, got)
		}
	}
}
