package solitaire

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	engine "github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/task/tasktest"
)

func taskAndHeaps(t *testing.T, kind task.Kind, level task.Level, seed int) (task.Task, engine.Position) {
	t.Helper()
	made := tasktest.New(t, Puzzle(), kind, level, seed)
	input, err := ParseHeaps(made.Input)
	if err != nil {
		t.Fatal(err)
	}
	return made, input
}

func TestSolverAnswersOnlyTheForwardTask(t *testing.T) {
	for _, level := range task.Levels() {
		for seed := range 10 {
			forward, start := taskAndHeaps(t, task.Forward, level, seed)
			listing := FormatGame(play(start))
			if len(listing) > task.MaxAnswerBytes {
				t.Fatalf("%s: a listing of %d bytes", level, len(listing))
			}
			if verdict, err := forward.Judge([]byte(listing)); !verdict.Accepted {
				t.Errorf("%s: the command's output for %v gets %+v, %v", level, start, verdict, err)
			}
			inverse, goal := taskAndHeaps(t, task.Inverse, level, seed)
			for step, position := range play(goal).Steps() {
				if verdict, _ := inverse.Judge([]byte(position.String())); verdict.Accepted {
					t.Errorf("%s: step %d after %v answers the inverse task", level, step, goal)
				}
			}
		}
	}
}

func TestTasksResistGuessing(t *testing.T) {
	const tasks, tries = 40, 100
	random := rand.New(rand.NewPCG(1, 2))
	for _, level := range task.Levels() {
		hits := 0
		for seed := range tasks {
			made, goal := taskAndHeaps(t, task.Inverse, level, seed)
			heaps := len(strings.Fields(made.Solution)) // as the statement tells
			for range tries {
				if verdict, _ := made.Judge([]byte(deal(random, goal.Stones(), heaps).String())); verdict.Accepted {
					hits++
				}
			}
		}
		if most := task.ByLevel(level, tasks*tries/100, tasks*tries/500, 0); hits > most {
			t.Errorf("%s: %d of %d blind guesses were accepted, want at most %d", level, hits, tasks*tries, most)
		}
	}
}

func TestAncestorsAreAllTheWaysBack(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		start := deal(random, 20, 1+random.IntN(20))
		goal, found := after(start, 3), 0
		for ancestor := range ancestors(goal, 3) {
			if after(ancestor, 3).String() != goal.String() {
				t.Fatalf("%v does not lead to %v", ancestor, goal)
			}
			if ancestor.String() == start.String() {
				found++
			}
		}
		if found != 1 {
			t.Fatalf("%v was found %d times before %v", start, found, goal)
		}
	}
}

func TestRiddleRemarks(t *testing.T) {
	riddle := inverseTask{start: engine.Position{4, 3}, goal: engine.Position{3, 2, 2}, steps: 1}
	for answer, want := range map[string]string{
		"3 4": "true ",
		"5 2": "false After 1 step your heaps are 4 2 1.",
	} {
		if got, err := riddle.judge([]byte(answer)); fmt.Sprint(got.Accepted, " ", got.Remark) != want {
			t.Errorf("%s gets %v (%v), want %s", answer, got, err, want)
		}
	}
	for _, miscount := range []string{"4 4", "3 3 1"} {
		if _, err := riddle.judge([]byte(miscount)); !mistake.Is(err) {
			t.Errorf("%s gets %v", miscount, err)
		}
	}
}

func TestForwardRejectsNearMisses(t *testing.T) {
	easy, start := taskAndHeaps(t, task.Forward, task.Easy, 0)
	for steps := range 7 {
		if verdict, err := easy.Judge([]byte(after(start, steps).String())); task.IsNonAttempt(err) != (steps == 0) || verdict.Accepted != (steps == 4) {
			t.Errorf("step %d gets %+v, %v", steps, verdict, err)
		}
	}

	made, start := taskAndHeaps(t, task.Forward, task.Medium, 0)
	right := outcomeOf(play(start))
	late, long, next, early := right, right, right, right
	late.RepetitionBegins++
	long.CycleLength++
	next.Position, early.Position = right.Position.Next(), start
	for _, wrong := range []outcome{late, long, next, early} {
		if verdict, err := made.Judge([]byte(wrong.String())); err != nil || verdict.Accepted {
			t.Errorf("%v gets %+v, %v", wrong, verdict, err)
		}
	}
}

func TestGolfKeepsItsLimitsAndLeavesRoom(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, level := range task.Levels() {
		made, example := taskAndHeaps(t, task.Golf, level, 0)
		par, improved := play(example).RepetitionBegins, false
		for tries := 0; tries < 2000 && !improved; tries++ {
			moved := engine.Arrange(example...)
			moved[random.IntN(len(moved))]++
			moved[random.IntN(len(moved))]--
			if verdict, _ := made.Judge([]byte(moved.String())); verdict.Accepted {
				if verdict.Score != play(moved).RepetitionBegins {
					t.Fatalf("%s: %v scores %d", level, moved, verdict.Score)
				}
				example, improved = moved, verdict.Score != par && verdict.Score > par == made.HigherWins
			}
		}
		if !improved {
			t.Errorf("%s: a random walk never beats the example's score of %d", level, par)
		}
	}

	made, example := taskAndHeaps(t, task.Golf, task.Easy, 0)
	tall, even := make(engine.Position, len(example)), make(engine.Position, len(example))
	for i := range tall {
		tall[i] = i
	}
	tall[0] = example.Stones() - tall.Stones()
	for stone := range example.Stones() {
		even[stone%len(even)]++
	}
	for want, answer := range map[string]engine.Position{"over the limit": tall, "same size": even} {
		if verdict, _ := made.Judge([]byte(answer.String())); verdict.Accepted || !strings.Contains(verdict.Remark, want) {
			t.Errorf("%v gets %+v, want %q", answer, verdict, want)
		}
	}
}
