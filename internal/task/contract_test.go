package task

import (
	"crypto/sha256"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/mistake"
)

func newTask(t testing.TB, puzzle string, kind Kind, level Level, seed int) Task {
	t.Helper()
	made, err := New(Spec{puzzle, kind, level, strconv.Itoa(seed)})
	if err != nil {
		t.Fatal(err)
	}
	return made
}

func accepts(made Task, answer string) bool {
	verdict, err := made.Judge([]byte(answer))
	return err == nil && verdict.Accepted
}

// everySpec yields each puzzle's kinds and levels, with a name for the subtest.
func everySpec() iter.Seq2[string, Spec] {
	return func(yield func(string, Spec) bool) {
		for _, puzzle := range Puzzles() {
			for _, kind := range Kinds() {
				for _, level := range Levels() {
					if puzzle.Has(kind) && !yield(fmt.Sprint(puzzle.Name, "/", kind, "/", level), Spec{Puzzle: puzzle.Name, Kind: kind, Level: level}) {
						return
					}
				}
			}
		}
	}
}

func TestEveryTaskKeepsTheContract(t *testing.T) {
	const players = 20
	for name, spec := range everySpec() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			first, inputs := newTask(t, spec.Puzzle, spec.Kind, spec.Level, 0), map[string]bool{}
			for seed := range players {
				made := newTask(t, spec.Puzzle, spec.Kind, spec.Level, seed)
				inputs[made.Input] = true
				if made.Title != first.Title || (made.Unit != "") != (spec.Kind == Golf) {
					t.Errorf("seed %d has the title %q and the unit %q", seed, made.Title, made.Unit)
				}
				if utf8.RuneCountInString(made.Statement) > 1500 || utf8.RuneCountInString(made.Hint) > 100 {
					t.Errorf("seed %d: the statement or the hint is too long", seed)
				}
				checkSolution(t, made)
			}
			if spec.Kind != Golf && len(inputs) < players { // All players share a golf task.
				t.Errorf("%d players got %d inputs", players, len(inputs))
			}
			checkMalformedAnswers(t, first)
			checkPictures(t, first)
		})
	}
}

func checkSolution(t *testing.T, made Task) {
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

func checkMalformedAnswers(t *testing.T, made Task) {
	t.Helper()
	for _, answer := range []string{"", "no idea", made.Solution + " ?!x"} {
		_, judged := made.Judge([]byte(answer))
		if _, shown := made.Show([]byte(answer)); !mistake.Is(judged) || !mistake.Is(shown) {
			t.Errorf("%q got %v and %v", answer, judged, shown)
		}
	}
}

func checkPictures(t *testing.T, made Task) {
	t.Helper()
	question := made.Picture()
	shown, err := made.Show([]byte(made.Solution))
	if err != nil || question.Alt == "" || utf8.RuneCountInString(question.Alt) > 1024 || shown.Alt == question.Alt {
		t.Errorf("the question is %q, and the answer %q, %v", question.Alt, shown.Alt, err)
	}
}

// The easy level has the fewest instances. Among 400 drawn from 8,000, about ten repeat.
func TestEasyTasksHaveThousandsOfInputsAndNoCommonAnswer(t *testing.T) {
	const players = 400
	for name, spec := range everySpec() {
		if spec.Level != Easy || spec.Kind == Golf {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			inputs, answers := map[string]bool{}, map[string]int{}
			for seed := range players {
				made := newTask(t, spec.Puzzle, spec.Kind, spec.Level, seed)
				inputs[made.Input] = true
				if answers[made.Solution]++; answers[made.Solution] > players/50 {
					t.Fatalf("%q answers over 2%% of the tasks", made.Solution)
				}
			}
			if len(inputs) < players-20 {
				t.Errorf("%d players got %d inputs", players, len(inputs))
			}
		})
	}
}

// checkWrongLengths is for puzzles whose answers have a set number of parts.
func checkWrongLengths(t *testing.T, puzzle string) {
	t.Helper()
	for name, spec := range everySpec() {
		if spec.Puzzle != puzzle {
			continue
		}
		made := newTask(t, puzzle, spec.Kind, spec.Level, 0)
		for _, answer := range []string{"7", made.Solution + " " + made.Solution} {
			if _, err := made.Judge([]byte(answer)); !mistake.Is(err) {
				t.Errorf("%s: %q got %v", name, answer, err)
			}
		}
	}
}

// checkNeverChanges pins a puzzle's tasks. Past contests are verified by making them again.
func checkNeverChanges(t *testing.T, puzzle, want string) {
	t.Helper()
	hash := sha256.New()
	for _, spec := range everySpec() {
		for seed := 0; seed < 5 && spec.Puzzle == puzzle; seed++ {
			made := newTask(t, puzzle, spec.Kind, spec.Level, seed)
			verdict, _ := made.Judge([]byte(made.Solution))
			fmt.Fprint(hash, made.Input, made.Solution, verdict.Score)
		}
	}
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != want {
		t.Errorf("the tasks of %s have changed: they hash to %s", puzzle, got)
	}
}

// BenchmarkTasks makes a task and judges its solution.
func BenchmarkTasks(b *testing.B) {
	for name, spec := range everySpec() {
		b.Run(name, func(b *testing.B) {
			for seed := 0; b.Loop(); seed++ {
				if made := newTask(b, spec.Puzzle, spec.Kind, spec.Level, seed); !accepts(made, made.Solution) {
					b.Fatal("the solution was refused")
				}
			}
		})
	}
}
