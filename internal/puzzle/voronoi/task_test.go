package voronoi

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	engine "github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/task/tasktest"
)

func TestForwardIsThePuzzle(t *testing.T) {
	for _, level := range task.Levels() {
		made := tasktest.New(t, Puzzle(), task.Forward, level, 0)
		diagram, _, err := Read(strings.NewReader(made.Input), task.ByLevel(level, 10, 14, 100), "")
		if err != nil {
			t.Fatal(err)
		}
		if areas := formatAreas(diagram, 10); !tasktest.Accepts(made, strings.Join(areas, " ")) {
			t.Errorf("%s: the solver's areas %v are refused", level, areas)
		}
		if areas := strings.ReplaceAll(made.Solution, ".", ","); !tasktest.Accepts(made, areas) {
			t.Errorf("%s: the decimal commas of %q are refused", level, areas)
		}
		diagram.Cells[0].Area += 0.2
		if tasktest.Accepts(made, strings.Join(formatAreas(diagram, 100), " ")) {
			t.Errorf("%s: an area that is 0.2 too large is accepted", level)
		}
	}
}

// middles guesses that each site is near the middle of its cell's corners.
func middles(random *rand.Rand, input string, spread float64) string {
	var guess strings.Builder
	for _, line := range strings.Split(strings.TrimSpace(input), "\n")[1:] {
		numbers, _ := readList(strings.NewReader(line), 0)
		var sum [2]float64
		for i, number := range numbers {
			sum[i%2] += number
		}
		for _, total := range sum {
			fmt.Fprintln(&guess, math.Abs(math.Round(total/float64(len(numbers)/2)+spread*(2*random.Float64()-1))))
		}
	}
	return guess.String()
}

func TestInverseResistsGuessingAndTheSolver(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, level := range task.Levels() {
		for seed := range task.ByLevel(level, 100, 100, 10) {
			made := tasktest.New(t, Puzzle(), task.Inverse, level, seed)
			if _, _, err := Read(strings.NewReader(made.Input), Fitted, ""); err == nil {
				t.Fatal("the solver takes the input")
			}
			for try := range 10 {
				if guess := middles(random, made.Input, float64(try)/5); tasktest.Accepts(made, guess) {
					t.Errorf("%s %d: the guess %q scored", level, seed, guess)
				}
			}
		}
	}
}

func TestInverseTakesAnyOrder(t *testing.T) {
	made := tasktest.New(t, Puzzle(), task.Inverse, task.Medium, 0)
	lines := strings.Split(made.Solution, "\n")
	if slices.Reverse(lines); !tasktest.Accepts(made, strings.Join(lines, ", ")) {
		t.Errorf("%q is refused", lines)
	}
}

func TestGolfScoresTheMiss(t *testing.T) {
	made := tasktest.New(t, Puzzle(), task.Golf, task.Easy, 0)
	wanted, _ := readList(strings.NewReader(made.Input), 0)
	want := 0.0
	for _, area := range wanted {
		want += 100 * math.Abs(area-25)
	}
	quarters := FormatSites([]engine.Point{{X: 2, Y: 2}, {X: 8, Y: 2}, {X: 8, Y: 8}, {X: 2, Y: 8}})
	if verdict, err := made.Judge([]byte(quarters)); err != nil || len(wanted) != 4 || verdict.Score != int(want) {
		t.Errorf("four quarters against %v got %+v, %v", wanted, verdict, err)
	}
}
