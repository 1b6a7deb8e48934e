package task

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/mistake"
)

// What Rotate's tasks and Voronoi's must both do.

func boardTask(t testing.TB, puzzle string, kind Kind, level Level, seed int) Task {
	t.Helper()
	made, err := New(Spec{puzzle, kind, level, strconv.Itoa(seed)})
	if err != nil {
		t.Fatal(err)
	}
	return made
}

func boardAccepts(made Task, answer string) bool {
	verdict, err := made.Judge([]byte(answer))
	return err == nil && verdict.Accepted
}

func eachBoardKind(t *testing.T, test func(t *testing.T, puzzle string, kind Kind, level Level)) {
	for _, puzzle := range []string{"rotate", "voronoi"} {
		for _, kind := range Kinds() {
			for _, level := range Levels() {
				t.Run(fmt.Sprint(puzzle, "/", kind, "/", level), func(t *testing.T) { test(t, puzzle, kind, level) })
			}
		}
	}
}

func TestBoardTasksAcceptTheirSolutionsHoweverTyped(t *testing.T) {
	eachBoardKind(t, func(t *testing.T, puzzle string, kind Kind, level Level) {
		inputs := map[string]bool{}
		for seed := range 20 {
			made := boardTask(t, puzzle, kind, level, seed)
			inputs[made.Input] = true
			for _, answer := range []string{
				made.Solution,
				"\uFEFF```\r\n" + strings.ReplaceAll(strings.ToUpper(made.Solution), "\n", "\r\n") + "\r\n```",
				strings.ReplaceAll(strings.ToLower(made.Solution), "\n", " "),
				strings.ReplaceAll(made.Solution, "\n", "/"),
			} {
				if verdict, err := made.Judge([]byte(answer)); err != nil || !verdict.Accepted {
					t.Fatalf("seed %d: %q got %+v, %v", seed, answer, verdict, err)
				}
			}
			if utf8.RuneCountInString(made.Statement) > 1500 || utf8.RuneCountInString(made.Hint) > 100 {
				t.Fatalf("seed %d: the statement or the hint is too long", seed)
			}
		}
		if len(inputs) < 20 {
			t.Errorf("20 players got %d inputs", len(inputs))
		}
	})
}

func TestBoardTasksCallMalformedAnswersMistakes(t *testing.T) {
	eachBoardKind(t, func(t *testing.T, puzzle string, kind Kind, level Level) {
		made := boardTask(t, puzzle, kind, level, 0)
		for _, answer := range []string{"", "no idea", "7", made.Solution + " " + made.Solution, made.Solution + " ?!x"} {
			_, judged := made.Judge([]byte(answer))
			_, shown := made.Show([]byte(answer))
			if !mistake.Is(judged) || !mistake.Is(shown) {
				t.Errorf("%q got %v and %v", answer, judged, shown)
			}
		}
	})
}

func TestBoardTasksHavePictures(t *testing.T) {
	eachBoardKind(t, func(t *testing.T, puzzle string, kind Kind, level Level) {
		made := boardTask(t, puzzle, kind, level, 0)
		question := made.Picture()
		shown, err := made.Show([]byte(made.Solution))
		if err != nil || question.Alt == "" || len(question.Alt) > 1024 || shown.Alt == question.Alt {
			t.Errorf("the question is %q, and the answer %q, %v", question.Alt, shown.Alt, err)
		}
	})
}

// Past contests are verified by making their tasks again, so these hashes must never change.
func TestBoardTasksNeverChange(t *testing.T) {
	for puzzle, want := range map[string]string{"rotate": "ec3b47f1ac53b72c", "voronoi": "4aba2b8c1b4e0bc2"} {
		hash := sha256.New()
		for _, kind := range Kinds() {
			for _, level := range Levels() {
				for seed := range 5 {
					made := boardTask(t, puzzle, kind, level, seed)
					verdict, _ := made.Judge([]byte(made.Solution))
					fmt.Fprint(hash, made.Input, made.Solution, verdict.Score)
				}
			}
		}
		if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != want {
			t.Errorf("the tasks of %s hash to %s", puzzle, got)
		}
	}
}

func TestBoardTasksHaveNoAnswerThatOftenFits(t *testing.T) {
	const players = 400
	for _, puzzle := range []string{"rotate", "voronoi"} {
		for _, kind := range []Kind{Forward, Inverse} {
			counts := map[string]int{}
			for seed := range players {
				solution := boardTask(t, puzzle, kind, Easy, seed).Solution
				if counts[solution]++; counts[solution] > players/100 {
					t.Fatalf("%s %s: %q answers over 1%% of easy tasks", puzzle, kind, solution)
				}
			}
		}
	}
}

func BenchmarkBoardTasks(b *testing.B) {
	for _, puzzle := range []string{"rotate", "voronoi"} {
		for _, kind := range Kinds() {
			for _, level := range Levels() {
				b.Run(fmt.Sprint(puzzle, "/", kind, "/", level), func(b *testing.B) {
					for seed := 0; b.Loop(); seed++ {
						if made := boardTask(b, puzzle, kind, level, seed); !boardAccepts(made, made.Solution) {
							b.Fatal("the solution was refused")
						}
					}
				})
			}
		}
	}
}
