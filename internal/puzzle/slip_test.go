package puzzle

import (
	"slices"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

func TestNoTaskHoldsItsOwnQuestionOrAMiscountAsWrong(t *testing.T) {
	for name, spec := range everySpec() {
		for seed := range 3 {
			made := newTask(t, spec.Puzzle, spec.Kind, spec.Level, seed)
			slips := []string{made.Input, made.Template, made.Placeholder, "-", ","}
			if anyCount := spec.Kind == task.Golf && spec.Puzzle == "rotate"; anyCount {
				slips = []string{made.Input, made.Template, "-", ","}
			} else {
				items := strings.Fields(made.Solution)
				slips = append(slips, strings.Join(items[1:], " "), made.Solution+" "+items[0])
			}
			for _, answer := range slips {
				if verdict, err := made.Judge([]byte(answer)); !verdict.Accepted && !mistake.Is(err) {
					t.Errorf("%s, seed %d: %.60q got %+v, %v", name, seed, answer, verdict, err)
				}
			}
		}
	}
}

func TestAnswersOfTheWrongLengthAreMistakes(t *testing.T) {
	for name, spec := range everySpec() {
		if !slices.Contains([]string{"rotate", "voronoi", "mastermind"}, spec.Puzzle) {
			continue // Only these have a set number of parts in every answer.
		}
		made := newTask(t, spec.Puzzle, spec.Kind, spec.Level, 0)
		for _, answer := range []string{"7", made.Solution + " " + made.Solution} {
			if _, err := made.Judge([]byte(answer)); !mistake.Is(err) {
				t.Errorf("%s: %q got %v", name, answer, err)
			}
		}
	}
}

func TestSlipsSayWhatIsAmiss(t *testing.T) {
	for _, tc := range []struct {
		puzzle       string
		kind         task.Kind
		answer, want string
	}{
		{"classify", task.Inverse, "#.#.#.#.#", "found 9 cells, expected the 10 smudged ones"},
		{"classify", task.Inverse, "#.#.#.#.#.#", "found 11 cells"},
		{"mastermind", task.Forward, "1 0, 1 0, 1 0, 1 0, 1 0, 1 0", "found 6 answers"},
		{"rotate", task.Golf, ",", "name the pieces"},
		{"solitaire", task.Golf, "3 2 1", "the task asks for"},
		{"voronoi", task.Inverse, "0 0, 0 1, 0 2, 0 3, 0 4, 0 5", "found 6 points"},
	} {
		_, err := newTask(t, tc.puzzle, tc.kind, task.Easy, 0).Judge([]byte(tc.answer))
		if message, _ := mistake.Message(err); !task.IsNonAttempt(err) || !strings.Contains(message, tc.want) {
			t.Errorf("%s %s: %q got %v, want a slip with %q", tc.puzzle, tc.kind, tc.answer, err, tc.want)
		}
	}
}
