package task

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/notation"
)

func TestMastermindEasyForwardWantsTheAnswers(t *testing.T) {
	task := newTask(t, "mastermind", Forward, Easy, 0)
	secret := mastermind.Code(strings.TrimSpace(task.Input))
	var spaced, solid, numbered string
	for i, guess := range strings.Fields(strings.Split(task.Statement, "```")[1]) {
		score := mastermind.Score(secret, mastermind.Code(guess))
		spaced += fmt.Sprintf("%d %d, ", score.Exact, score.Misplaced)
		solid += fmt.Sprintf("%d%d ", score.Exact, score.Misplaced)
		numbered += fmt.Sprintf("%d. (%d,%d)\n", i+1, score.Exact, score.Misplaced)
	}
	for _, answer := range []string{spaced, solid, numbered, spaced + "6 0"} {
		if verdict, err := task.Judge([]byte(answer)); !verdict.Accepted {
			t.Errorf("%q gets %+v, %v", answer, verdict, err)
		}
	}
	if verdict, err := task.Judge([]byte(solid[:12] + "60")); err != nil || !strings.HasPrefix(verdict.Remark, "Answer 5 is off") {
		t.Errorf("a wrong last answer gets %+v, %v", verdict, err)
	}
	for _, answer := range []string{solid[:12], spaced + "6", string(secret)} {
		if _, err := task.Judge([]byte(answer)); !mistake.Is(err) {
			t.Errorf("%q gets %v", answer, err)
		}
	}
}

func TestMastermindForwardWantsTheAlphabeticalGame(t *testing.T) {
	for _, level := range []Level{Medium, Hard} {
		task := newTask(t, "mastermind", Forward, level, 0)
		secret := mastermind.Code(strings.TrimSpace(task.Input))
		turns, _ := mastermind.First.Play(t.Context(), mastermind.Rules{Length: len(secret), Colors: 6}, secret)
		var bare []mastermind.Code
		for _, turn := range turns {
			bare = append(bare, turn.Guess)
		}
		for _, answer := range []string{notation.FormatMastermind(turns), mastermindJoin(bare, ", ")} {
			if verdict, err := task.Judge([]byte(answer)); !verdict.Accepted {
				t.Errorf("%s: %q gets %+v, %v", level, answer, verdict, err)
			}
		}
		if _, err := task.Judge([]byte(secret)); !mistake.Is(err) {
			t.Errorf("%s: the secret alone gets %v", level, err)
		}

		bare[2] = secret
		verdict, _ := task.Judge([]byte(mastermindJoin(bare, " ")))
		if verdict.Accepted || !strings.HasPrefix(verdict.Remark, "Guess 3 is off") || strings.Contains(verdict.Remark, string(turns[2].Guess)) {
			t.Errorf("%s: a wrong third guess gets %+v", level, verdict)
		}
		turns[0].Misplaced++
		if verdict, _ := task.Judge([]byte(notation.FormatMastermind(turns))); verdict.Accepted {
			t.Errorf("%s: a wrong answer to the first guess is accepted", level)
		}
	}
}

func mastermindInverseRules(level Level) mastermind.Rules {
	return mastermind.Rules{Length: byLevel(level, 4, 5, 6), Colors: byLevel(level, 5, 6, 10)}
}

func mastermindReadClues(input string) (clues mastermindClues) {
	for pair := range slices.Chunk(strings.Fields(input), 2) {
		exact, _ := strconv.Atoi(pair[1])
		clues = append(clues, mastermind.Turn{Guess: mastermind.Code(pair[0]), Answer: mastermind.Answer{Exact: exact}})
	}
	return clues
}

func TestMastermindInverseHasOneAnswerBelowHard(t *testing.T) {
	for _, level := range []Level{Easy, Medium} {
		codes, _ := mastermindInverseRules(level).Fitting()
		for seed := range 30 {
			task := newTask(t, "mastermind", Inverse, level, seed)
			clues := mastermindReadClues(task.Input)
			fitting := slices.DeleteFunc(slices.Clone(codes), func(code mastermind.Code) bool { return clues.fitting(code) < len(clues) })
			if mastermindJoin(fitting, " ") != task.Solution {
				t.Fatalf("%s: %v fit %q, want %s alone", level, fitting, task.Input, task.Solution)
			}
		}
	}
}

func TestMastermindInverseResistsGuessingAndHints(t *testing.T) {
	const tasks, tries = 20, 200
	random := rand.New(rand.NewPCG(1, 2))
	for _, level := range Levels() {
		rules, hits := mastermindInverseRules(level), 0
		for seed := range tasks {
			task := newTask(t, "mastermind", Inverse, level, seed)
			for range tries {
				if accepts(task, string(mastermindDraw(random, rules))) {
					hits++
				}
			}
			if _, err := notation.ParseGuesses(task.Input, rules); !mistake.Is(err) {
				t.Errorf("%s: a hint can be had on %q as it stands", level, task.Input)
			}
			// The obvious way round is to write 0 for the lost number.
			if hint, _ := mastermind.First.Next(t.Context(), rules, mastermindReadClues(task.Input)...); accepts(task, string(hint)) {
				t.Errorf("%s: the hint %s answers %q", level, hint, task.Input)
			}
		}
		if most := byLevel(level, 15, 3, 0); hits > most {
			t.Errorf("%s: %d of %d blind guesses were accepted, want at most %d", level, hits, tasks*tries, most)
		}
	}
}

func TestMastermindGolfCountsDistinctAnswers(t *testing.T) {
	for _, level := range Levels() {
		task := newTask(t, "mastermind", Golf, level, 0)
		distinct := map[[3]mastermind.Answer]bool{}
		for suspect := range strings.FieldsSeq(task.Input) {
			var answers [3]mastermind.Answer
			for i, guess := range strings.Fields(task.Solution) {
				answers[i] = mastermind.Score(mastermind.Code(suspect), mastermind.Code(guess))
			}
			distinct[answers] = true
		}
		if verdict, err := task.Judge([]byte(task.Solution)); verdict.Score != len(distinct) {
			t.Errorf("%s: got %+v (%v), want a score of %d", level, verdict, err, len(distinct))
		}
		if _, err := task.Judge([]byte(task.Solution + " " + strings.Fields(task.Input)[0])); !mistake.Is(err) {
			t.Errorf("%s: a guess too many gets %v", level, err)
		}
	}
}

func TestMastermindTasksNeverChange(t *testing.T) {
	checkNeverChanges(t, "mastermind", "1ba2fcf59a49f837")
}

func TestMastermindAnswersOfTheWrongLengthAreMistakes(t *testing.T) {
	checkWrongLengths(t, "mastermind")
}
