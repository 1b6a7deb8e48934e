package mastermind

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/task/tasktest"
	"github.com/gridbot/gridbot/internal/slice"
)

func TestEasyForwardWantsTheAnswers(t *testing.T) {
	made := tasktest.New(t, Puzzle(), task.Forward, task.Easy, 0)
	secret := engine.Code(strings.TrimSpace(made.Input))
	var spaced, solid, numbered string
	for i, guess := range strings.Fields(strings.Split(made.Statement, "```")[1]) {
		score := engine.Score(secret, engine.Code(guess))
		spaced += fmt.Sprintf("%d %d, ", score.Exact, score.Misplaced)
		solid += fmt.Sprintf("%d%d ", score.Exact, score.Misplaced)
		numbered += fmt.Sprintf("%d. (%d,%d)\n", i+1, score.Exact, score.Misplaced)
	}
	for _, answer := range []string{spaced, solid, numbered, spaced + "6 0"} {
		if verdict, err := made.Judge([]byte(answer)); !verdict.Accepted {
			t.Errorf("%q gets %+v, %v", answer, verdict, err)
		}
	}
	if verdict, err := made.Judge([]byte(solid[:12] + "60")); err != nil || !strings.HasPrefix(verdict.Remark, "Answer 5 is wrong") {
		t.Errorf("a wrong last answer gets %+v, %v", verdict, err)
	}
	for _, answer := range []string{solid[:12], spaced + "6", string(secret)} {
		if _, err := made.Judge([]byte(answer)); !mistake.Is(err) {
			t.Errorf("%q gets %v", answer, err)
		}
	}
}

func TestEasyForwardMatchesEachAnswerToItsGuess(t *testing.T) {
	made := tasktest.New(t, Puzzle(), task.Forward, task.Easy, 0)
	lines := strings.Split(made.Solution, "\n")[:6]
	inOrder, _ := made.Judge([]byte(made.Solution))
	pick := func(places ...int) string {
		return strings.Join(slice.Map(places, func(i int) string { return lines[i] }), "\n")
	}
	for _, answer := range []string{pick(4, 3, 2, 1, 0), pick(5, 1, 0, 4, 2, 3)} {
		if verdict, err := made.Judge([]byte(answer)); !verdict.Accepted || verdict.Read != inOrder.Read {
			t.Errorf("%q gets %+v, %v", answer, verdict, err)
		}
	}
	first, last := lines[0][:6], lines[4][:6]
	swapped := strings.NewReplacer(first, last, last, first).Replace(pick(0, 1, 2, 3, 4))
	if verdict, err := made.Judge([]byte(swapped)); err != nil || !strings.HasPrefix(verdict.Remark, "Answer 1 is wrong") {
		t.Errorf("%q gets %+v, %v", swapped, verdict, err)
	}
	for answer, want := range map[string]string{
		"FFFFFF" + pick(0, 1, 2, 3, 4)[6:]: "FFFFFF is not one of the guesses",
		pick(0, 0, 2, 3, 4):                first + " is answered twice",
		pick(1, 2, 3, 4, 5):                first + " has no answer",
	} {
		if _, err := made.Judge([]byte(answer)); !mistake.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gets %v, want %q", answer, err, want)
		}
	}
}

func TestForwardWantsTheAlphabeticalGame(t *testing.T) {
	for _, level := range []task.Level{task.Medium, task.Hard} {
		made := tasktest.New(t, Puzzle(), task.Forward, level, 0)
		secret := engine.Code(strings.TrimSpace(made.Input))
		turns, _ := engine.First.Play(t.Context(), engine.Rules{Length: len(secret), Colors: 6}, secret)
		var bare []engine.Code
		for _, turn := range turns {
			bare = append(bare, turn.Guess)
		}
		for _, answer := range []string{Format(turns), slice.Join(bare, ", ")} {
			if verdict, err := made.Judge([]byte(answer)); !verdict.Accepted {
				t.Errorf("%s: %q gets %+v, %v", level, answer, verdict, err)
			}
		}
		if _, err := made.Judge([]byte(secret)); !mistake.Is(err) {
			t.Errorf("%s: the secret alone gets %v", level, err)
		}

		bare[2] = secret
		verdict, _ := made.Judge([]byte(slice.Join(bare, " ")))
		if verdict.Accepted || !strings.HasPrefix(verdict.Remark, "Guess 3 is wrong") || strings.Contains(verdict.Remark, string(turns[2].Guess)) {
			t.Errorf("%s: a wrong third guess gets %+v", level, verdict)
		}
		turns[0].Misplaced++
		if verdict, _ := made.Judge([]byte(Format(turns))); verdict.Accepted {
			t.Errorf("%s: a wrong answer to the first guess is accepted", level)
		}
	}
}

func inverseRules(level task.Level) engine.Rules {
	return engine.Rules{Length: task.ByLevel(level, 4, 5, 6), Colors: task.ByLevel(level, 5, 6, 10)}
}

func readClues(input string) (clues clueList) {
	for pair := range slices.Chunk(strings.Fields(input), 2) {
		exact, _ := strconv.Atoi(pair[1])
		clues = append(clues, engine.Turn{Guess: engine.Code(pair[0]), Answer: engine.Answer{Exact: exact}})
	}
	return clues
}

func TestInverseHasOneAnswerBelowHard(t *testing.T) {
	for _, level := range []task.Level{task.Easy, task.Medium} {
		codes, _ := inverseRules(level).Fitting()
		for seed := range 30 {
			made := tasktest.New(t, Puzzle(), task.Inverse, level, seed)
			clues := readClues(made.Input)
			fitting := slices.DeleteFunc(slices.Clone(codes), func(code engine.Code) bool { return clues.fitting(code) < len(clues) })
			if slice.Join(fitting, " ") != made.Solution {
				t.Fatalf("%s: %v fit %q, want %s alone", level, fitting, made.Input, made.Solution)
			}
		}
	}
}

func TestInverseResistsGuessingAndHints(t *testing.T) {
	const tasks, tries = 20, 200
	random := rand.New(rand.NewPCG(1, 2))
	for _, level := range task.Levels() {
		rules, hits := inverseRules(level), 0
		for seed := range tasks {
			made := tasktest.New(t, Puzzle(), task.Inverse, level, seed)
			for range tries {
				if tasktest.Accepts(made, string(randomCode(random, rules))) {
					hits++
				}
			}
			if _, err := ParseGuesses(made.Input, rules); !mistake.Is(err) {
				t.Errorf("%s: a hint can be had on %q as it stands", level, made.Input)
			}
			// The obvious way round is to write 0 for the lost number.
			if hint, _ := engine.First.Next(t.Context(), rules, readClues(made.Input)...); tasktest.Accepts(made, string(hint)) {
				t.Errorf("%s: the hint %s answers %q", level, hint, made.Input)
			}
		}
		if most := task.ByLevel(level, 15, 3, 0); hits > most {
			t.Errorf("%s: %d of %d blind guesses were accepted, want at most %d", level, hits, tasks*tries, most)
		}
	}
}

func TestGolfCountsDistinctAnswers(t *testing.T) {
	for _, level := range task.Levels() {
		made := tasktest.New(t, Puzzle(), task.Golf, level, 0)
		distinct := map[[3]engine.Answer]bool{}
		for suspect := range strings.FieldsSeq(made.Input) {
			var answers [3]engine.Answer
			for i, guess := range strings.Fields(made.Solution) {
				answers[i] = engine.Score(engine.Code(suspect), engine.Code(guess))
			}
			distinct[answers] = true
		}
		if verdict, err := made.Judge([]byte(made.Solution)); verdict.Score != len(distinct) {
			t.Errorf("%s: got %+v (%v), want a score of %d", level, verdict, err, len(distinct))
		}
		if _, err := made.Judge([]byte(made.Solution + " " + strings.Fields(made.Input)[0])); !mistake.Is(err) {
			t.Errorf("%s: a guess too many gets %v", level, err)
		}
	}
}
