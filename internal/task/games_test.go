package task

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/mistake"
)

// What the tasks of solitaire and of Mastermind must both do.

func gameTask(t testing.TB, puzzle string, kind Kind, level Level, seed int) Task {
	t.Helper()
	task, err := New(Spec{puzzle, kind, level, strconv.Itoa(seed)})
	if err != nil {
		t.Fatal(err)
	}
	return task
}

func eachGameKind(visit func(puzzle string, kind Kind, level Level)) {
	for _, puzzle := range []string{"solitaire", "mastermind"} {
		for _, kind := range Kinds() {
			for _, level := range Levels() {
				visit(puzzle, kind, level)
			}
		}
	}
}

// Past contests are verified by making their tasks again, so the hash may never change.
func TestGameTasksAcceptTheirSolutionsAndNeverChange(t *testing.T) {
	hash := sha256.New()
	eachGameKind(func(puzzle string, kind Kind, level Level) {
		inputs := map[string]bool{}
		for seed := range 20 {
			task := gameTask(t, puzzle, kind, level, seed)
			inputs[task.Input] = true
			for _, answer := range []string{
				task.Solution,
				"\uFEFF```\r\n" + strings.ReplaceAll(task.Solution, "\n", "\r\n") + "\r\n```",
				strings.ReplaceAll(strings.ToLower(task.Solution), "\n", " "),
				strings.ReplaceAll(task.Solution, "\n", "/"),
			} {
				verdict, err := task.Judge([]byte(answer))
				if !verdict.Accepted {
					t.Fatalf("%s %s %s: %q gets %+v, %v", level, kind, puzzle, answer, verdict, err)
				}
				fmt.Fprint(hash, task.Input, task.Solution, verdict.Score)
			}
			if len(task.Statement) > 1500 || len(task.Hint) > 100 {
				t.Fatalf("%s %s %s: the statement or the hint is too long", level, kind, puzzle)
			}
		}
		if len(inputs) < 16 {
			t.Errorf("%s %s %s: 20 players get %d inputs", level, kind, puzzle, len(inputs))
		}
	})
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != "96e9981bf94cf980" {
		t.Errorf("the tasks have changed: they hash to %s", got)
	}
}

func TestGameTasksDrawAnswersAndRefuseMalformedOnes(t *testing.T) {
	eachGameKind(func(puzzle string, kind Kind, level Level) {
		task := gameTask(t, puzzle, kind, level, 0)
		if shown, err := task.Show([]byte(task.Solution)); err != nil || shown.Alt == task.Picture().Alt {
			t.Errorf("%s %s %s: the solution shows as %q, %v", level, kind, puzzle, shown.Alt, err)
		}
		for _, answer := range []string{"", "no idea", "0", task.Solution + " ?!x"} {
			_, judged := task.Judge([]byte(answer))
			if _, shown := task.Show([]byte(answer)); !mistake.Is(judged) || !mistake.Is(shown) {
				t.Errorf("%s %s %s: %q gets %v and %v", level, kind, puzzle, answer, judged, shown)
			}
		}
	})
}

func BenchmarkGameTasks(b *testing.B) {
	eachGameKind(func(puzzle string, kind Kind, level Level) {
		b.Run(fmt.Sprint(puzzle, "/", kind, "/", level), func(b *testing.B) {
			for seed := 0; b.Loop(); seed++ {
				task := gameTask(b, puzzle, kind, level, seed)
				if verdict, err := task.Judge([]byte(task.Solution)); !verdict.Accepted {
					b.Fatal(verdict, err)
				}
			}
		})
	})
}
