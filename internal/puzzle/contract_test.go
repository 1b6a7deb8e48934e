package puzzle

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/task/tasktest"
	"github.com/gridbot/gridbot/internal/testenv"
)

func newTask(t testing.TB, puzzle string, kind task.Kind, level task.Level, seed int) task.Task {
	t.Helper()
	made, err := NewTask(task.Spec{Puzzle: puzzle, Kind: kind, Level: level, Seed: strconv.Itoa(seed)})
	if err != nil {
		t.Fatal(err)
	}
	return made
}

// everySpec yields each puzzle's kinds and levels, with a name for the subtest.
func everySpec() iter.Seq2[string, task.Spec] {
	return func(yield func(string, task.Spec) bool) {
		for _, puzzle := range All() {
			for _, kind := range task.Kinds() {
				for _, level := range task.Levels() {
					if puzzle.Has(kind) && !yield(fmt.Sprint(puzzle.Name, "/", kind, "/", level), task.Spec{Puzzle: puzzle.Name, Kind: kind, Level: level}) {
						return
					}
				}
			}
		}
	}
}

func TestEveryTaskKeepsTheContract(t *testing.T) {
	players := testenv.Rounds(5, 20)
	for name, spec := range everySpec() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			first, inputs := newTask(t, spec.Puzzle, spec.Kind, spec.Level, 0), map[string]bool{}
			for seed := range players {
				made := newTask(t, spec.Puzzle, spec.Kind, spec.Level, seed)
				inputs[made.Input] = true
				if made.Title != first.Title || (made.Unit != "") != (spec.Kind == task.Golf) {
					t.Errorf("seed %d has the title %q and the unit %q", seed, made.Title, made.Unit)
				}
				if utf8.RuneCountInString(made.Statement) > 1500 || utf8.RuneCountInString(made.Placeholder) > 100 {
					t.Errorf("seed %d: the statement or the hint is too long", seed)
				}
				checkSolution(t, made)
			}
			if spec.Kind != task.Golf && len(inputs) < players { // All players share a golf task.
				t.Errorf("%d players got %d inputs", players, len(inputs))
			}
			checkMalformedAnswers(t, first)
			checkPictures(t, first)
		})
	}
}

func checkSolution(t *testing.T, made task.Task) {
	t.Helper()
	want, _ := made.Judge([]byte(made.Solution))
	for _, answer := range []string{
		made.Solution,
		"\uFEFF```\r\n" + strings.ReplaceAll(strings.ToUpper(made.Solution), "\n", "\r\n") + "\r\n```",
		strings.ReplaceAll(strings.ToLower(made.Solution), "\n", " "),
		strings.ReplaceAll(made.Solution, "\n", "/"),
	} {
		if verdict, err := made.Judge([]byte(answer)); err != nil || !verdict.Accepted || verdict.Score != want.Score {
			t.Fatalf("%q got %+v, %v", answer, verdict, err)
		}
	}
}

func checkMalformedAnswers(t *testing.T, made task.Task) {
	t.Helper()
	for _, answer := range []string{"", "no idea", made.Solution + " ?!x"} {
		if _, err := made.Judge([]byte(answer)); !mistake.Is(err) {
			t.Errorf("%q got %v", answer, err)
		}
	}
}

func checkPictures(t *testing.T, made task.Task) {
	t.Helper()
	question := made.Picture()
	verdict, _ := made.Judge([]byte(made.Solution))
	shown := verdict.Picture()
	if question.Alt == "" || utf8.RuneCountInString(question.Alt) > 1024 || shown.Alt == question.Alt {
		t.Errorf("the question is %q, and the answer %q", question.Alt, shown.Alt)
	}
}

// The easy level has the fewest instances. Among 400 drawn from 8,000, about ten repeat.
func TestEasyTasksHaveThousandsOfInputsAndNoCommonAnswer(t *testing.T) {
	players := testenv.Rounds(150, 400)
	for name, spec := range everySpec() {
		if spec.Level != task.Easy || spec.Kind == task.Golf {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			inputs, answers := map[string]bool{}, map[string]int{}
			for seed := range players {
				made := newTask(t, spec.Puzzle, spec.Kind, spec.Level, seed)
				inputs[made.Input] = true
				if answers[made.Solution]++; answers[made.Solution] > max(4, players/50) {
					t.Fatalf("%q answers %d of %d tasks", made.Solution, answers[made.Solution], players)
				}
			}
			if len(inputs) < players-players/20 {
				t.Errorf("%d players got %d inputs", players, len(inputs))
			}
		})
	}
}

// BenchmarkTasks makes a task and judges its solution.
func BenchmarkTasks(b *testing.B) {
	for name, spec := range everySpec() {
		b.Run(name, func(b *testing.B) {
			for seed := 0; b.Loop(); seed++ {
				if made := newTask(b, spec.Puzzle, spec.Kind, spec.Level, seed); !tasktest.Accepts(made, made.Solution) {
					b.Fatal("the solution was refused")
				}
			}
		})
	}
}
