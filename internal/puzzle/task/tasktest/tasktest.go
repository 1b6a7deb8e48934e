// Package tasktest holds the checks that the puzzles' tests share.
package tasktest

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// New makes a task, or ends the test.
func New(t testing.TB, p task.Puzzle, kind task.Kind, level task.Level, seed int) task.Task {
	t.Helper()
	made, err := p.New(kind, level, strconv.Itoa(seed))
	if err != nil {
		t.Fatal(err)
	}
	return made
}

// Accepts reports whether an answer is well-formed and right.
func Accepts(made task.Task, answer string) bool {
	verdict, err := made.Judge([]byte(answer))
	return err == nil && verdict.Accepted
}

// FirstKinds lists the kinds of release 1.
func FirstKinds() []task.Kind { return []task.Kind{task.Forward, task.Inverse, task.Golf} }

// Wrong returns an answer that is well-formed but wrong. It tries the solutions of the task's siblings, which are
// made from other seeds, and the task's own with two characters swapped, since some tasks can read no sibling's.
func Wrong(t testing.TB, asked task.Task, sibling func(seed string) task.Task) string {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 1))
	for seed := range 20_000 { // Few solitaire answers have the right number of stones.
		swapped := []rune(asked.Solution)
		i, j := random.IntN(len(swapped)), random.IntN(len(swapped))
		swapped[i], swapped[j] = swapped[j], swapped[i]
		for _, answer := range []string{sibling(strconv.Itoa(seed)).Solution, string(swapped)} {
			if verdict, err := asked.Judge([]byte(answer)); err == nil && !verdict.Accepted {
				return answer
			}
		}
	}
	t.Fatalf("found no wrong answer where %q is right", asked.Solution)
	return ""
}
