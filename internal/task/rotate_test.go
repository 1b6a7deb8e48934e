package task

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/notation"
)

// rotateSolved does what "gridbot rotate" does.
func rotateSolved(input string) (string, error) {
	var outcomes []rotate.Outcome
	_, err := notation.ReadRotate(strings.NewReader(input), func(c notation.RotateCase) {
		outcomes = append(outcomes, rotate.Solve(c.Board, c.K))
	})
	return notation.RotateAnswers(outcomes), err
}

func TestRotateForwardIsThePuzzleWithMixedAnswers(t *testing.T) {
	for _, level := range Levels() {
		for seed := range 20 {
			made := newTask(t, "rotate", Forward, level, seed)
			answers, err := rotateSolved(made.Input)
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

func TestRotateInverseResistsGuessingAndTheSolver(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, level := range Levels() {
		hits := 0
		for seed := range 20 {
			made := newTask(t, "rotate", Inverse, level, seed)
			if _, err := rotateSolved(made.Input); err == nil {
				t.Fatal("the solver takes the input")
			}
			for range 100 {
				if accepts(made, string(rotateRandomColours(random, len(made.Solution)))) {
					hits++
				}
			}
		}
		if hits > byLevel(level, 2, 0, 0) {
			t.Errorf("%s: %d of 2,000 guesses scored", level, hits)
		}
	}
}

func TestRotateEasyInverseHasOneAnswer(t *testing.T) {
	for seed := range 3 {
		made := newTask(t, "rotate", Inverse, Easy, seed)
		guess := make([]byte, len(made.Solution))
		for bits := range 1 << len(guess) {
			for i := range guess {
				guess[i] = "RB"[bits>>i&1]
			}
			if accepts(made, string(guess)) != (string(guess) == made.Solution) {
				t.Fatalf("seed %d: %s is misjudged", seed, guess)
			}
		}
	}
}

func TestRotateInverseTakesTheInputFilledIn(t *testing.T) {
	made := newTask(t, "rotate", Inverse, Hard, 0)
	filled := made.Input
	for _, colour := range made.Solution {
		filled = strings.Replace(filled, "?", string(colour), 1)
	}
	if answers, _ := rotateSolved(filled); !accepts(made, filled) || answers != "Case #1: Red\n" {
		t.Errorf("%q gives %q, or is refused", filled, answers)
	}
	if _, err := made.Judge([]byte(strings.Replace(filled, ".", "R", 1))); !mistake.Is(err) {
		t.Errorf("an added piece got %v", err)
	}
}

func TestRotateGolfCountsChanges(t *testing.T) {
	made := newTask(t, "rotate", Golf, Easy, 0)
	if answers, _ := rotateSolved(made.Input); answers != "Case #1: Both\n" {
		t.Errorf("the board gives %q", answers)
	}
	if verdict, err := made.Judge([]byte("a8")); err != nil || verdict.Accepted || !strings.Contains(verdict.Remark, "still make a line") {
		t.Errorf("one change got %+v, %v", verdict, err)
	}
	// Some of the solution's changes are needless, so there are better scores to find.
	names := strings.Fields(made.Solution)
	for i := range names {
		name := names[i]
		if names[i] = ""; !accepts(made, strings.Join(names, " ")) {
			names[i] = name
		}
	}
	entry := strings.Join(names, " ")
	if verdict, _ := made.Judge([]byte(entry)); verdict.Score != len(strings.Fields(entry)) || verdict.Score >= len(names) {
		t.Errorf("%q scored %d", entry, verdict.Score)
	}
}

func TestRotateTasksNeverChange(t *testing.T) { checkNeverChanges(t, "rotate", "ec3b47f1ac53b72c") }

func TestRotateAnswersOfTheWrongLengthAreMistakes(t *testing.T) { checkWrongLengths(t, "rotate") }
