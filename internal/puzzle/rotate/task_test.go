package rotate

import (
	"math/rand/v2"
	"strings"
	"testing"

	engine "github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/task/tasktest"
)

// solverAnswer does what "gridbot rotate" does.
func solverAnswer(input string) (string, error) {
	var outcomes []engine.Outcome
	_, err := ReadCases(strings.NewReader(input), 0, func(c Case) {
		outcomes = append(outcomes, engine.Solve(c.Board, c.K))
	})
	return FormatOutcomes(outcomes), err
}

func TestForwardIsThePuzzleWithMixedAnswers(t *testing.T) {
	for _, level := range task.Levels() {
		for seed := range 20 {
			made := tasktest.New(t, Puzzle(), task.Forward, level, seed)
			answers, err := solverAnswer(made.Input)
			if err != nil || answers != made.Solution {
				t.Fatalf("%s %d: the solver gives %q, %v", level, seed, answers, err)
			}
			if cases := strings.Count(answers, "\n"); strings.Count(answers, "Both") > (cases+3)/4 {
				t.Fatalf("%s %d: too many are Both in %q", level, seed, answers)
			}
			if verdict, err := made.Judge([]byte(strings.NewReplacer("Red", "Blue", "Blue", "Red").Replace(answers))); err != nil || verdict.Accepted {
				t.Fatalf("%s %d: swapped colours got %+v, %v", level, seed, verdict, err)
			}
		}
	}
}

func TestInverseResistsGuessingAndTheSolver(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, level := range task.Levels() {
		hits := 0
		for seed := range 20 {
			made := tasktest.New(t, Puzzle(), task.Inverse, level, seed)
			if _, err := solverAnswer(made.Input); err == nil {
				t.Fatal("the solver takes the input")
			}
			for range 100 {
				if tasktest.Accepts(made, string(randomColours(random, len(made.Solution)))) {
					hits++
				}
			}
		}
		if hits > task.ByLevel(level, 2, 0, 0) {
			t.Errorf("%s: %d of 2,000 guesses scored", level, hits)
		}
	}
}

func TestEasyInverseHasOneAnswer(t *testing.T) {
	for seed := range 3 {
		made := tasktest.New(t, Puzzle(), task.Inverse, task.Easy, seed)
		guess := make([]byte, len(made.Solution))
		for bits := range 1 << len(guess) {
			for i := range guess {
				guess[i] = "RB"[bits>>i&1]
			}
			if tasktest.Accepts(made, string(guess)) != (string(guess) == made.Solution) {
				t.Fatalf("seed %d: %s is misjudged", seed, guess)
			}
		}
	}
}

func TestInverseTakesTheInputFilledIn(t *testing.T) {
	made := tasktest.New(t, Puzzle(), task.Inverse, task.Hard, 0)
	filled := made.Input
	for _, colour := range made.Solution {
		filled = strings.Replace(filled, "?", string(colour), 1)
	}
	if answers, _ := solverAnswer(filled); !tasktest.Accepts(made, filled) || answers != "Case #1: Red\n" {
		t.Errorf("%q gives %q, or is refused", filled, answers)
	}
	if _, err := made.Judge([]byte(strings.Replace(filled, ".", "R", 1))); !mistake.Is(err) {
		t.Errorf("an added piece got %v", err)
	}
}

func TestGolfCountsChanges(t *testing.T) {
	made := tasktest.New(t, Puzzle(), task.Golf, task.Easy, 0)
	if answers, _ := solverAnswer(made.Input); answers != "Case #1: Both\n" {
		t.Errorf("the board gives %q", answers)
	}
	if verdict, err := made.Judge([]byte("a8")); err != nil || verdict.Accepted || !strings.Contains(verdict.Remark, "still make a line") {
		t.Errorf("one change got %+v, %v", verdict, err)
	}
	// Some of the solution's changes are needless, so there are better scores to find.
	names := strings.Fields(made.Solution)
	for i := range names {
		name := names[i]
		if names[i] = ""; !tasktest.Accepts(made, strings.Join(names, " ")) {
			names[i] = name
		}
	}
	entry := strings.Join(names, " ")
	if verdict, _ := made.Judge([]byte(entry)); verdict.Score != len(strings.Fields(entry)) || verdict.Score >= len(names) {
		t.Errorf("%q scored %d", entry, verdict.Score)
	}
}
