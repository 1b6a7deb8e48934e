package automaton

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/task/tasktest"
)

func judge(t testing.TB, made task.Task, answer string) task.Verdict {
	t.Helper()
	verdict, err := made.Judge([]byte(answer))
	if err != nil {
		t.Fatalf("%q: %v", answer, err)
	}
	return verdict
}

func TestARowOfSquaresIsRightInEitherTheme(t *testing.T) {
	light, dark := strings.NewReplacer("#", "⬛", ".", "⬜"), strings.NewReplacer("#", "◻️", ".", "◼️")
	for _, kind := range []task.Kind{task.Inverse, task.Golf, task.Logic} {
		for _, level := range task.Levels() {
			made := tasktest.New(t, Puzzle(), kind, level, 1)
			want := judge(t, made, made.Solution)
			for _, answer := range []string{light.Replace(made.Solution), dark.Replace(made.Solution)} {
				if got := judge(t, made, answer); !got.Accepted || got.Read != want.Read || got.Score != want.Score {
					t.Errorf("%s %s: %q is read as %q: %s", level, kind, answer, got.Read, got.Remark)
				}
			}
			if judge(t, made, swapCells.Replace(made.Solution)).Accepted {
				t.Errorf("%s %s: the reverse of the solution is accepted in # and .", level, kind)
			}
			if old, err := made.OldJudges[0]([]byte(dark.Replace(made.Solution))); err != nil || old.Accepted {
				t.Errorf("%s %s: a record of release 2 would not verify: %v", level, kind, err)
			}
		}
	}
}

func TestAWrongRowOfSquaresIsToldHowItWasRead(t *testing.T) {
	for kind, width := range map[task.Kind]int{task.Inverse: 17, task.Golf: 3, task.Logic: 9} {
		got := judge(t, tasktest.New(t, Puzzle(), kind, task.Easy, 1), strings.Repeat("⬛", width))
		if got.Accepted || !strings.Contains(got.Remark, "with ⬛ as filled") {
			t.Errorf("%s: got %v: %s", kind, got.Accepted, got.Remark)
		}
	}
	made := tasktest.New(t, Puzzle(), task.Inverse, task.Easy, 1)
	lineTwo := strings.NewReplacer("#", "⬜", ".", "⬛").Replace(made.Input)
	if _, err := made.Judge([]byte(lineTwo)); !task.IsNonAttempt(err) {
		t.Errorf("line 2 with ⬜ as filled: got %v, want no attempt", err)
	}
}

// Past contests are verified by making their tasks again, so this digest may never change.
func TestTasksArePinned(t *testing.T) {
	digest := sha256.New()
	for _, kind := range tasktest.FirstKinds() {
		for _, level := range task.Levels() {
			for seed := range 20 {
				made := tasktest.New(t, Puzzle(), kind, level, seed)
				digest.Write([]byte(made.Input + made.Solution))
			}
		}
	}
	if got, want := fmt.Sprintf("%x", digest.Sum(nil)[:8]), "f9bbd244b47e3126"; got != want {
		t.Errorf("the digest is %s, want %s", got, want)
	}
}

func TestSolutionsAreAcceptedAsPeopleSendThem(t *testing.T) {
	for _, kind := range task.Kinds() {
		for _, level := range task.Levels() {
			for seed := range 10 {
				made := tasktest.New(t, Puzzle(), kind, level, seed)
				for _, answer := range []string{
					made.Solution,
					"\uFEFF" + strings.ReplaceAll(strings.ToUpper(made.Solution), "\n", "\r\n"),
					"```\n" + made.Solution + "```",
					strings.ReplaceAll(made.Solution, "\n", " / "),
					strings.NewReplacer("#", "1", ".", "0").Replace(made.Solution),
					strings.ReplaceAll(made.Solution, "...", "…"),
				} {
					if !judge(t, made, answer).Accepted {
						t.Fatalf("%s %s %d: %q was rejected", kind, level, seed, answer)
					}
				}
			}
			made := tasktest.New(t, Puzzle(), kind, level, 0)
			for _, answer := range []string{"", "no idea", "#.# ##", "gliding", strings.Repeat("#", 2000)} {
				if _, err := made.Judge([]byte(answer)); !mistake.Is(err) {
					t.Errorf("%s %s: %.20q gave %v, want a mistake", kind, level, answer, err)
				}
			}
		}
	}
}

func TestForwardIsABalancedMixThatClassifySolves(t *testing.T) {
	for _, level := range task.Levels() {
		counts, inputs, onTheLimit, justPast := map[string]int{}, map[string]bool{}, 0, 0
		const seeds = 30
		for seed := range seeds {
			made := tasktest.New(t, Puzzle(), task.Forward, level, seed)
			inputs[made.Input] = true
			var answer []string
			for text := range strings.FieldsSeq(made.Input) {
				row := engine.MustParseRow(text)
				verdict := engine.Classify(row).Verdict.String()
				answer = append(answer, verdict[:1])
				counts[verdict]++
				switch classify(row, 102).Line {
				case 100:
					onTheLimit++
				case 101:
					justPast++
				}
			}
			if !judge(t, made, strings.Join(answer, "")).Accepted {
				t.Fatalf("%s %d: the classifier's verdicts were rejected", level, seed)
			}
			answer[0] = map[bool]string{true: "g", false: "b"}[answer[0] == "b"]
			want := fmt.Sprintf("right for %d of", len(answer)-1)
			if got := judge(t, made, strings.Join(answer, " ")); got.Accepted || !strings.Contains(got.Remark, want) {
				t.Fatalf("%s %d: one wrong verdict gave %+v", level, seed, got)
			}
		}
		for verdict, count := range counts {
			if 3*count < 2*counts["blinking"] || 2*count > 3*counts["blinking"] {
				t.Errorf("%s: %s is out of balance in %v", level, verdict, counts)
			}
		}
		if len(counts) != task.ByLevel(level, 3, 3, 4) || len(inputs) != seeds || level == task.Hard && min(onTheLimit, justPast) < 4*seeds {
			t.Errorf("%s: %v in %d inputs, with %d and %d near misses", level, counts, len(inputs), onTheLimit, justPast)
		}
	}
}

func TestInverseResistsGuessing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, level := range task.Levels() {
		const seeds, guesses = 40, 200
		hits := 0
		for seed := range seeds {
			made := tasktest.New(t, Puzzle(), task.Inverse, level, seed)
			for range guesses {
				// The best blind guess keeps all that the statement gives away.
				guess := randomRow(random, len(made.Solution)-1)
				if level == task.Easy {
					guess = randomRow(random, smudges+2).Slice(1, smudges+1)
				}
				if judge(t, made, guess.String()).Accepted {
					hits++
				}
			}
		}
		if most := task.ByLevel(level, 16, 2, 0); hits > most {
			t.Errorf("%s: %d of %d guesses scored, want at most %d", level, hits, seeds*guesses, most)
		}
	}
}

func TestInverseIsNotHandedOutByClassify(t *testing.T) {
	for _, level := range task.Levels() {
		for seed := range 20 {
			made := tasktest.New(t, Puzzle(), task.Inverse, level, seed)
			for n, line := range (engine.Rule{}).Lines(engine.MustParseRow(strings.TrimSpace(made.Input))) {
				if n > engine.DefaultLines || line.Shape.Width() == 0 || line.Shape.Width() > maxAncestorWidth {
					break
				}
				if tasktest.Accepts(made, line.Shape.String()) {
					t.Fatalf("%s %d: line %d of the target is an answer", level, seed, n)
				}
			}
		}
	}
}

func TestInverseTakesAnyAncestorAndTheSmudgesAlone(t *testing.T) {
	for seed := range 20 {
		made := tasktest.New(t, Puzzle(), task.Inverse, task.Easy, seed)
		row := strings.TrimSpace(made.Solution)
		if !judge(t, made, "..#......"+row).Accepted { // The lone cell dies.
			t.Errorf("%d: another ancestor was rejected", seed)
		}
		clue := strings.Trim(strings.Split(made.Statement, "```")[1], "\n.")[:len(row)]
		var smudged []byte
		for i, cell := range clue {
			if cell == '?' {
				smudged = append(smudged, row[i])
			}
		}
		if len(smudged) != smudges || !judge(t, made, string(smudged)).Accepted {
			t.Errorf("%d: the smudged cells %q of %s were rejected", seed, smudged, clue)
		}
		if got := judge(t, made, strings.Repeat("#", len(row))); got.Accepted || !strings.Contains(got.Remark, "differs from the goal in") {
			t.Errorf("%d: a wrong row gave %+v", seed, got)
		}
	}
}

func TestGolf(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for fuse := lifespan(14); fuse < 300; fuse++ {
		if got := classify(fuse.build(random), 300); !fuse.fits(got) {
			t.Fatalf("the row built for line %d gives %+v", fuse, got)
		}
	}
	for answer, want := range map[string]task.Verdict{
		"..#.###....###...": {Accepted: true, Score: 12},
		"#":                 {Remark: "Your row vanishes on line 2, not on line 17."},
		"##":                {Remark: "Your row never vanishes: it is blinking by line 3."},
		"###.#....#.###":    {Remark: "Your row is still there on line 34."},
	} {
		got, err := lifespan(17).judge([]byte(answer))
		if err != nil || got.Accepted != want.Accepted || got.Score != want.Score || got.Remark != want.Remark {
			t.Errorf("%s: got %+v, %v, want %+v", answer, got, err, want)
		}
	}
	if got := engine.Classify(engine.MustParseRow(golfExample)); got.Verdict != engine.Vanishing || got.Line >= 14 {
		t.Errorf("the example gives %+v, but should vanish too soon", got)
	}
}
