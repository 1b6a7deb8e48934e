package task

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/mistake"
)

func automatonTask(t testing.TB, kind Kind, level Level, seed int) Task {
	t.Helper()
	task, err := New(Spec{"classify", kind, level, strconv.Itoa(seed)})
	if err != nil {
		t.Fatal(err)
	}
	return task
}

func automatonJudge(t testing.TB, task Task, answer string) Verdict {
	t.Helper()
	verdict, err := task.Judge([]byte(answer))
	if err != nil {
		t.Fatalf("%q: %v", answer, err)
	}
	return verdict
}

// Past contests are verified by making their tasks again, so this digest may never change.
func TestAutomatonTasksArePinned(t *testing.T) {
	digest := sha256.New()
	for _, kind := range Kinds() {
		for _, level := range Levels() {
			for seed := range 20 {
				task := automatonTask(t, kind, level, seed)
				digest.Write([]byte(task.Input + task.Solution))
			}
		}
	}
	if got, want := fmt.Sprintf("%x", digest.Sum(nil)[:8]), "f9bbd244b47e3126"; got != want {
		t.Errorf("the digest is %s, want %s", got, want)
	}
}

func TestAutomatonSolutionsAreAcceptedAsPeopleSendThem(t *testing.T) {
	for _, kind := range Kinds() {
		for _, level := range Levels() {
			for seed := range 10 {
				task := automatonTask(t, kind, level, seed)
				for _, answer := range []string{
					task.Solution,
					"\uFEFF" + strings.ReplaceAll(strings.ToUpper(task.Solution), "\n", "\r\n"),
					"```\n" + task.Solution + "```",
					strings.ReplaceAll(task.Solution, "\n", " / "),
					strings.NewReplacer("#", "1", ".", "0").Replace(task.Solution),
					strings.ReplaceAll(task.Solution, "...", "…"),
				} {
					if !automatonJudge(t, task, answer).Accepted {
						t.Fatalf("%s %s %d: %q was rejected", kind, level, seed, answer)
					}
				}
			}
			task := automatonTask(t, kind, level, 0)
			for _, answer := range []string{"", "no idea", "#.# ##", "gliding", strings.Repeat("#", 2000)} {
				_, err := task.Judge([]byte(answer))
				_, showErr := task.Show([]byte(answer))
				if !mistake.Is(err) || !mistake.Is(showErr) {
					t.Errorf("%s %s: %.20q gave %v and %v, want mistakes", kind, level, answer, err, showErr)
				}
			}
			shown, err := task.Show([]byte(task.Solution))
			if err != nil || shown.Alt == "" || task.Picture().Alt == "" || len(task.Statement) > 1500 || len(task.Hint) > 100 {
				t.Errorf("%s %s: %v, or a picture lacks alt text, or a text is too long", kind, level, err)
			}
		}
	}
}

func TestAutomatonForwardIsABalancedMixThatClassifySolves(t *testing.T) {
	for _, level := range Levels() {
		counts, inputs, onTheLimit, justPast := map[string]int{}, map[string]bool{}, 0, 0
		const seeds = 30
		for seed := range seeds {
			task := automatonTask(t, Forward, level, seed)
			inputs[task.Input] = true
			var answer []string
			for text := range strings.FieldsSeq(task.Input) {
				row := automaton.MustParseRow(text)
				verdict := automaton.Classify(row).Verdict.String()
				answer = append(answer, verdict[:1])
				counts[verdict]++
				switch automatonRun(row, 102).Line {
				case 100:
					onTheLimit++
				case 101:
					justPast++
				}
			}
			if !automatonJudge(t, task, strings.Join(answer, "")).Accepted {
				t.Fatalf("%s %d: the classifier's verdicts were rejected", level, seed)
			}
			answer[0] = map[bool]string{true: "g", false: "b"}[answer[0] == "b"]
			want := fmt.Sprintf("right for %d of", len(answer)-1)
			if got := automatonJudge(t, task, strings.Join(answer, " ")); got.Accepted || !strings.Contains(got.Remark, want) {
				t.Fatalf("%s %d: one wrong verdict gave %+v", level, seed, got)
			}
		}
		for verdict, count := range counts {
			if 3*count < 2*counts["blinking"] || 2*count > 3*counts["blinking"] {
				t.Errorf("%s: %s is out of balance in %v", level, verdict, counts)
			}
		}
		if len(counts) != byLevel(level, 3, 3, 4) || len(inputs) != seeds || level == Hard && min(onTheLimit, justPast) < 4*seeds {
			t.Errorf("%s: %v in %d inputs, with %d and %d near misses", level, counts, len(inputs), onTheLimit, justPast)
		}
	}
}

func TestAutomatonInverseResistsGuessing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, level := range Levels() {
		const seeds, guesses = 40, 200
		hits := 0
		for seed := range seeds {
			task := automatonTask(t, Inverse, level, seed)
			for range guesses {
				// The best blind guess keeps all that the statement gives away.
				guess := automatonRow(random, len(task.Solution)-1)
				if level == Easy {
					guess = automatonRow(random, automatonHidden+2).Slice(1, automatonHidden+1)
				}
				if automatonJudge(t, task, guess.String()).Accepted {
					hits++
				}
			}
		}
		if most := byLevel(level, 16, 2, 0); hits > most {
			t.Errorf("%s: %d of %d guesses scored, want at most %d", level, hits, seeds*guesses, most)
		}
	}
}

func TestAutomatonInverseIsNotHandedOutByClassify(t *testing.T) {
	for _, level := range Levels() {
		for seed := range 20 {
			task := automatonTask(t, Inverse, level, seed)
			for n, line := range (automaton.Rule{}).Lines(automaton.MustParseRow(strings.TrimSpace(task.Input))) {
				if n > automaton.DefaultLines || line.Shape.Width() == 0 || line.Shape.Width() > automatonMaxAncestor {
					break
				}
				if accepts(task, line.Shape.String()) {
					t.Fatalf("%s %d: line %d of the target is an answer", level, seed, n)
				}
			}
		}
	}
}

func TestAutomatonInverseTakesAnyAncestorAndTheSmudgesAlone(t *testing.T) {
	for seed := range 20 {
		task := automatonTask(t, Inverse, Easy, seed)
		row := strings.TrimSpace(task.Solution)
		if !automatonJudge(t, task, "..#......"+row).Accepted { // The lone cell dies.
			t.Errorf("%d: another ancestor was rejected", seed)
		}
		clue := strings.Trim(strings.Split(task.Statement, "```")[1], "\n.")[:len(row)]
		var smudged []byte
		for i, cell := range clue {
			if cell == '?' {
				smudged = append(smudged, row[i])
			}
		}
		if len(smudged) != automatonHidden || !automatonJudge(t, task, string(smudged)).Accepted {
			t.Errorf("%d: the smudged cells %q of %s were rejected", seed, smudged, clue)
		}
		if got := automatonJudge(t, task, strings.Repeat("#", len(row))); got.Accepted || !strings.Contains(got.Remark, "differs from the goal in") {
			t.Errorf("%d: a wrong row gave %+v", seed, got)
		}
	}
}

func TestAutomatonGolf(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for fuse := automatonFuse(14); fuse < 300; fuse++ {
		if got := automatonRun(fuse.build(random), 300); !fuse.fits(got) {
			t.Fatalf("the row built for line %d gives %+v", fuse, got)
		}
	}
	for answer, want := range map[string]Verdict{
		"..#.###....###...": {Accepted: true, Score: 12},
		"#":                 {Remark: "Your row vanishes on line 2, not on line 17."},
		"##":                {Remark: "Your row never vanishes: it is blinking by line 3."},
		"###.#....#.###":    {Remark: "Your row is still there on line 34."},
	} {
		if got, err := automatonFuse(17).judge([]byte(answer)); err != nil || got != want {
			t.Errorf("%s: got %+v, %v, want %+v", answer, got, err, want)
		}
	}
	if got := automaton.Classify(automaton.MustParseRow(automatonFuseExample)); got.Verdict != automaton.Vanishing || got.Line >= 14 {
		t.Errorf("the example gives %+v, but should vanish too soon", got)
	}
}

func BenchmarkAutomatonTasks(b *testing.B) {
	for _, kind := range Kinds() {
		for _, level := range Levels() {
			b.Run(string(kind)+"/"+string(level), func(b *testing.B) {
				for seed := 0; b.Loop(); seed++ {
					task := automatonTask(b, kind, level, seed)
					automatonJudge(b, task, task.Solution)
				}
			})
		}
	}
}
