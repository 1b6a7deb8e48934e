package task

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/notation"
)

func solitaireTask(t *testing.T, kind Kind, level Level, seed int) (Task, solitaire.Position) {
	t.Helper()
	task := newTask(t, "solitaire", kind, level, seed)
	input, err := notation.ParseHeaps(task.Input)
	if err != nil {
		t.Fatal(err)
	}
	return task, input
}

func TestSolitaireSolverAnswersOnlyTheForwardTask(t *testing.T) {
	for _, level := range Levels() {
		for seed := range 10 {
			forward, start := solitaireTask(t, Forward, level, seed)
			var listing strings.Builder
			if err := notation.WriteSolitaire(&listing, solitaireGame(start)); err != nil || listing.Len() > MaxAnswerBytes {
				t.Fatalf("%s: a listing of %d bytes (%v)", level, listing.Len(), err)
			}
			if verdict, err := forward.Judge([]byte(listing.String())); !verdict.Accepted {
				t.Errorf("%s: the command's output for %v gets %+v, %v", level, start, verdict, err)
			}
			inverse, goal := solitaireTask(t, Inverse, level, seed)
			for step, position := range solitaireGame(goal).Steps() {
				if verdict, _ := inverse.Judge([]byte(position.String())); verdict.Accepted {
					t.Errorf("%s: step %d after %v answers the inverse task", level, step, goal)
				}
			}
		}
	}
}

func TestSolitaireTasksResistGuessing(t *testing.T) {
	const tasks, tries = 40, 100
	random := rand.New(rand.NewPCG(1, 2))
	for _, level := range Levels() {
		hits := 0
		for seed := range tasks {
			task, goal := solitaireTask(t, Inverse, level, seed)
			heaps := len(strings.Fields(task.Solution)) // as the statement tells
			for range tries {
				if verdict, _ := task.Judge([]byte(solitaireDeal(random, goal.Stones(), heaps).String())); verdict.Accepted {
					hits++
				}
			}
		}
		if most := byLevel(level, tasks*tries/100, tasks*tries/500, 0); hits > most {
			t.Errorf("%s: %d of %d blind guesses were accepted, want at most %d", level, hits, tasks*tries, most)
		}
	}
}

func TestSolitaireAncestorsAreAllTheWaysBack(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		start := solitaireDeal(random, 20, 1+random.IntN(20))
		goal, found := solitaireAfter(start, 3), 0
		for ancestor := range solitaireAncestors(goal, 3) {
			if solitaireAfter(ancestor, 3).String() != goal.String() {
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

func TestSolitaireRiddleRemarks(t *testing.T) {
	riddle := solitaireRiddle{start: solitaire.Position{4, 3}, goal: solitaire.Position{3, 2, 2}, steps: 1}
	for answer, want := range map[string]string{
		"3 4": "{true 0 }",
		"5 2": "{false 0 After 1 step your heaps are 4 2 1.}",
	} {
		if got, err := riddle.judge([]byte(answer)); fmt.Sprint(got) != want {
			t.Errorf("%s gets %v (%v), want %s", answer, got, err, want)
		}
	}
	for _, miscount := range []string{"4 4", "3 3 1"} {
		if _, err := riddle.judge([]byte(miscount)); !mistake.Is(err) {
			t.Errorf("%s gets %v", miscount, err)
		}
	}
}

func TestSolitaireForwardRejectsNearMisses(t *testing.T) {
	easy, start := solitaireTask(t, Forward, Easy, 0)
	for steps := range 7 {
		if verdict, err := easy.Judge([]byte(solitaireAfter(start, steps).String())); IsSlip(err) != (steps == 0) || verdict.Accepted != (steps == 4) {
			t.Errorf("step %d gets %+v, %v", steps, verdict, err)
		}
	}

	task, start := solitaireTask(t, Forward, Medium, 0)
	right := solitaireOutcome(solitaireGame(start))
	late, long, next, early := right, right, right, right
	late.RepetitionBegins++
	long.CycleLength++
	next.Position, early.Position = right.Position.Next(), start
	for _, wrong := range []notation.SolitaireOutcome{late, long, next, early} {
		if verdict, err := task.Judge([]byte(wrong.String())); err != nil || verdict.Accepted {
			t.Errorf("%v gets %+v, %v", wrong, verdict, err)
		}
	}
}

func TestSolitaireGolfKeepsItsLimitsAndLeavesRoom(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, level := range Levels() {
		task, example := solitaireTask(t, Golf, level, 0)
		par, improved := solitaireGame(example).RepetitionBegins, false
		for tries := 0; tries < 2000 && !improved; tries++ {
			moved := solitaire.Arrange(example...)
			moved[random.IntN(len(moved))]++
			moved[random.IntN(len(moved))]--
			if verdict, _ := task.Judge([]byte(moved.String())); verdict.Accepted {
				if verdict.Score != solitaireGame(moved).RepetitionBegins {
					t.Fatalf("%s: %v scores %d", level, moved, verdict.Score)
				}
				example, improved = moved, verdict.Score != par && verdict.Score > par == task.HigherWins
			}
		}
		if !improved {
			t.Errorf("%s: a random walk never beats the example's score of %d", level, par)
		}
	}

	task, example := solitaireTask(t, Golf, Easy, 0)
	tall, even := make(solitaire.Position, len(example)), make(solitaire.Position, len(example))
	for i := range tall {
		tall[i] = i
	}
	tall[0] = example.Stones() - tall.Stones()
	for stone := range example.Stones() {
		even[stone%len(even)]++
	}
	for want, answer := range map[string]solitaire.Position{"over the limit": tall, "same size": even} {
		if verdict, _ := task.Judge([]byte(answer.String())); verdict.Accepted || !strings.Contains(verdict.Remark, want) {
			t.Errorf("%v gets %+v, want %q", answer, verdict, want)
		}
	}
}

func TestSolitaireTasksNeverChange(t *testing.T) {
	checkNeverChanges(t, "solitaire", "a5e1c53cca8a6477")
}
