package task

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/notation"
)

func TestVoronoiForwardIsThePuzzle(t *testing.T) {
	for _, level := range Levels() {
		made := newTask(t, "voronoi", Forward, level, 0)
		diagram, _, err := notation.ReadVoronoi(strings.NewReader(made.Input), byLevel(level, 10, 14, 100))
		if err != nil {
			t.Fatal(err)
		}
		if areas := voronoiAreas(diagram, 10); !accepts(made, strings.Join(areas, " ")) {
			t.Errorf("%s: the solver's areas %v are refused", level, areas)
		}
		if areas := strings.ReplaceAll(made.Solution, ".", ","); !accepts(made, areas) {
			t.Errorf("%s: the decimal commas of %q are refused", level, areas)
		}
		diagram.Cells[0].Area += 0.2
		if accepts(made, strings.Join(voronoiAreas(diagram, 100), " ")) {
			t.Errorf("%s: an area that is 0.2 too large is accepted", level)
		}
	}
}

// voronoiMiddles guesses that each site is near the middle of its cell's corners.
func voronoiMiddles(random *rand.Rand, input string, spread float64) string {
	var guess strings.Builder
	for _, line := range strings.Split(strings.TrimSpace(input), "\n")[1:] {
		numbers, _ := notation.ReadVoronoiNumbers(strings.NewReader(line), 0)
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

func TestVoronoiInverseResistsGuessingAndTheSolver(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, level := range Levels() {
		for seed := range byLevel(level, 100, 100, 10) {
			made := newTask(t, "voronoi", Inverse, level, seed)
			if _, _, err := notation.ReadVoronoi(strings.NewReader(made.Input), notation.VoronoiFitted); err == nil {
				t.Fatal("the solver takes the input")
			}
			for try := range 10 {
				if guess := voronoiMiddles(random, made.Input, float64(try)/5); accepts(made, guess) {
					t.Errorf("%s %d: the guess %q scored", level, seed, guess)
				}
			}
		}
	}
}

func TestVoronoiInverseTakesAnyOrder(t *testing.T) {
	made := newTask(t, "voronoi", Inverse, Medium, 0)
	lines := strings.Split(made.Solution, "\n")
	if slices.Reverse(lines); !accepts(made, strings.Join(lines, ", ")) {
		t.Errorf("%q is refused", lines)
	}
}

func TestVoronoiGolfScoresTheMiss(t *testing.T) {
	made := newTask(t, "voronoi", Golf, Easy, 0)
	wanted, _ := notation.ReadVoronoiNumbers(strings.NewReader(made.Input), 0)
	want := 0.0
	for _, area := range wanted {
		want += 100 * math.Abs(area-25)
	}
	quarters := notation.VoronoiFile([]voronoi.Point{{X: 2, Y: 2}, {X: 8, Y: 2}, {X: 8, Y: 8}, {X: 2, Y: 8}})
	if verdict, err := made.Judge([]byte(quarters)); err != nil || len(wanted) != 4 || verdict.Score != int(want) {
		t.Errorf("four quarters against %v got %+v, %v", wanted, verdict, err)
	}
}

func TestVoronoiTasksNeverChange(t *testing.T) { checkNeverChanges(t, "voronoi", "4aba2b8c1b4e0bc2") }

func TestVoronoiAnswersOfTheWrongLengthAreMistakes(t *testing.T) { checkWrongLengths(t, "voronoi") }
