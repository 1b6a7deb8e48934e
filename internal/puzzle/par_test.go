package puzzle_test

import (
	"fmt"
	"testing"

	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

func golfTask(t testing.TB, name string, level task.Level, seed int) task.Task {
	t.Helper()
	made, err := puzzle.NewTask(task.Spec{Puzzle: name, Kind: task.Golf, Level: level, Seed: fmt.Sprint(seed)})
	if err != nil {
		t.Fatal(err)
	}
	return made
}

func beats(made task.Task, entry string, par task.Par) bool {
	verdict, _ := made.Judge([]byte(entry))
	return verdict.Accepted && verdict.Score != par.Score && verdict.Score > par.Score == made.HigherWins
}

func TestParIsAValidEntryNoWorseThanTheSolution(t *testing.T) {
	t.Parallel()
	for _, p := range puzzle.All() {
		for seed := 0; seed < 9 && p.Has(task.Golf); seed++ {
			made := golfTask(t, p.Name, task.Levels()[seed%3], seed)
			par := made.Par()
			verdict, err := made.Judge([]byte(par.Entry))
			if err != nil || !verdict.Accepted || beats(made, made.Solution, par) || seed < 3 && made.Par() != par {
				t.Errorf("%s, seed %d: %+v is judged %q, %v", p.Name, seed, par, verdict.Remark, err)
			}
		}
	}
}

// eachChoice visits every way to write n of the words in order, with repeats or without.
func eachChoice(words []string, n int, repeats bool, prefix string, visit func(string)) {
	if n == 0 {
		visit(prefix)
		return
	}
	for i, word := range words {
		rest := words[i+1:]
		if repeats {
			rest = words
		}
		eachChoice(rest, n-1, repeats, prefix+word, visit)
	}
}

// The reference is the judge itself, asked about every entry that could be better.
func TestNoEntryBeatsAProvenPar(t *testing.T) {
	t.Parallel()
	var sizes []string
	for size := 1; size <= 19; size++ {
		sizes = append(sizes, fmt.Sprint(size, " "))
	}
	rivals := map[string]func(par int, visit func(string)) (few bool){
		"classify": func(par int, visit func(string)) bool {
			if par <= 14 {
				eachChoice([]string{"#", "."}, par-2, true, "#", visit)
			}
			return par <= 14
		},
		"mastermind": func(_ int, visit func(string)) bool {
			eachChoice([]string{"A", "B", "C", "D", "E", "F"}, 4, true, "", visit)
			return true
		},
		"solitaire": func(_ int, visit func(string)) bool {
			eachChoice(sizes, 4, false, "", visit)
			eachChoice(sizes, 5, false, "", visit)
			return true
		},
	}
	for name, each := range rivals {
		checked := 0
		for seed := 0; seed < 40 && checked < 2; seed++ {
			made := golfTask(t, name, task.Easy, seed)
			par := made.Par()
			visit := func(entry string) {
				if beats(made, entry, par) {
					t.Fatalf("%s, seed %d: %q beats %+v", name, seed, entry, par)
				}
			}
			if par.Proven && each(par.Score, visit) {
				checked++
			}
		}
		if checked < 2 {
			t.Errorf("only %d pars of %s were proven and small enough to check", checked, name)
		}
	}
}

func BenchmarkPar(b *testing.B) {
	for _, p := range puzzle.All() {
		for _, level := range task.Levels() {
			b.Run(p.Name+"/"+string(level), func(b *testing.B) {
				proven, scores, seed := 0, 0, 0
				for ; b.Loop(); seed++ {
					par := golfTask(b, p.Name, level, seed).Par()
					scores += par.Score
					if par.Proven {
						proven++
					}
				}
				b.ReportMetric(float64(proven)/float64(seed), "proven/op")
				b.ReportMetric(float64(scores)/float64(seed), "score/op")
			})
		}
	}
}
