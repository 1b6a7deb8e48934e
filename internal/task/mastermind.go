package task

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/notation"
	"github.com/gridbot/gridbot/internal/words"
	"github.com/gridbot/gridbot/render"
)

func mastermindTasks() generators {
	return generators{Forward: mastermindForward, Inverse: mastermindInverse, Golf: mastermindGolf}
}

func mastermindRule(rules mastermind.Rules) string {
	return fmt.Sprintf("In Mastermind, a code is %s, repeats allowed. ", words.MastermindRules(rules)) +
		"A guess is answered with two numbers: how many letters are in the right place, and how many more are right but misplaced. " +
		"Against the secret `ABCD`, the guess `AABB` scores `1 1`.\n\n"
}

func mastermindDraw(random *rand.Rand, rules mastermind.Rules) mastermind.Code {
	letters := make([]byte, rules.Length)
	for i := range letters {
		letters[i] = rules.Letters()[random.IntN(rules.Colors)]
	}
	return mastermind.Code(letters)
}

func mastermindJoin(codes []mastermind.Code, separator string) string {
	texts := make([]string, len(codes))
	for i, code := range codes {
		texts[i] = string(code)
	}
	return strings.Join(texts, separator)
}

// mastermindForward asks for the alphabetical player's game, of a set number of guesses.
func mastermindForward(random *rand.Rand, level Level) Task {
	rules := mastermind.Rules{Length: byLevel(level, 4, 4, 6), Colors: 6}
	var want []mastermind.Turn
	for len(want) < byLevel(level, 5, 7, 6) || len(want) > byLevel(level, 5, 7, 10) {
		var err error
		if want, err = mastermind.First.Play(context.Background(), rules, mastermindDraw(random, rules)); err != nil {
			panic("task: " + err.Error())
		}
	}
	secret, opening := want[len(want)-1].Guess, want[0].Guess

	return Task{
		Title: "Play by the alphabet",
		Statement: mastermindRule(rules) +
			"The alphabetical player always guesses the first code, in dictionary order, that could still be the secret: one that would have given every answer so far. " +
			fmt.Sprintf("So the first guess is `%s`.\n\nThe secret is **%s**. Which %d guesses does this player make?\n\n", opening, secret, len(want)) +
			"Answer with the guesses in order; their answers may be left out. Against `AABA` they would be `AAAA AAAB AABA`.",
		Input:    string(secret) + "\n",
		Hint:     fmt.Sprintf("%s … %s", opening, secret),
		Solution: notation.FormatMastermind(want),
		Picture: func() render.Picture {
			rows := make([]render.MastermindRow, len(want))
			rows[0].Turn, rows[len(want)-1].Turn = want[0], want[len(want)-1]
			return render.Mastermind(render.MastermindBoard{
				Title: "Which guesses are missing?", Detail: "Each is the first code that fits the answers above it",
				Length: rules.Length, Secret: secret, Rows: rows,
			})
		},
		Judge: func(answer []byte) (Verdict, error) {
			guesses, err := notation.ReadGuesses(bytes.NewReader(answer), rules)
			if err != nil {
				return Verdict{}, err
			}
			if len(guesses) != len(want) {
				return Verdict{}, mistake.New("give all %d guesses, from %s to %s, not %d", len(want), opening, secret, len(guesses))
			}
			for i, guess := range guesses {
				if guess.Guess != want[i].Guess {
					return Verdict{Remark: fmt.Sprintf("Guess %d is off: %s.", i+1, words.MastermindDeparture(want[:i], guess.Guess))}, nil
				}
				if guess.Answered && guess.Answer != want[i].Answer {
					return Verdict{Remark: fmt.Sprintf("Guess %d is right, but not the answer to it.", i+1)}, nil
				}
			}
			return Verdict{Accepted: true}, nil
		},
		Show: func(answer []byte) (render.Picture, error) {
			guesses, err := notation.ReadGuesses(bytes.NewReader(answer), rules)
			if err != nil {
				return render.Picture{}, err
			}
			return render.MastermindCheck(rules, mastermind.Try(secret, notation.Codes(guesses)...), want), nil
		},
	}
}

// mastermindGolf asks for a few guesses that tell many suspects apart. Counting
// groups gives a finer score than counting guesses, on which everybody would tie.
func mastermindGolf(random *rand.Rand, level Level) Task {
	rules := byLevel(level, mastermind.Classic(), mastermind.Classic(), mastermind.Rules{Length: 6, Colors: 10})
	count, allowed := byLevel(level, 12, 48, 400), byLevel(level, 1, 2, 3)
	var suspects []mastermind.Code
	for len(suspects) < count {
		if code := mastermindDraw(random, rules); !slices.Contains(suspects, code) {
			suspects = append(suspects, code)
		}
	}
	example := mastermindJoin(suspects[:allowed], " ")
	slices.Sort(suspects)

	listed := "in `input.txt`"
	if level != Hard {
		listed = "`" + mastermindJoin(suspects, " ") + "`"
	}
	sort := func(answer []byte) ([][]mastermind.Code, string, error) {
		guesses, err := notation.ReadGuesses(bytes.NewReader(answer), rules)
		if err == nil && len(guesses) > allowed {
			err = mistake.New("give %s, not %d", words.Count(allowed, "guess"), len(guesses))
		}
		return mastermindGroups(suspects, notation.Codes(guesses)), mastermindJoin(notation.Codes(guesses), " "), err
	}

	return Task{
		Title: "Tell the suspects apart",
		Statement: mastermindRule(rules) + fmt.Sprintf("The secret is one of %d suspects: %s.\n\n", count, listed) +
			fmt.Sprintf("Choose **%s**, before you hear any answer. Any code will do, a suspect or not. ", words.Count(allowed, "guess")) +
			"Suspects that would answer alike cannot be told apart, and form a group. Your score is the number of groups, and more is better.\n\n" +
			fmt.Sprintf("Answer as in `%s`.", example),
		Input:      mastermindJoin(suspects, "\n") + "\n",
		Hint:       example,
		Solution:   example,
		Unit:       "group",
		HigherWins: true,
		Picture: func() render.Picture {
			return render.MastermindCodes(fmt.Sprintf("Tell %d suspects apart", count),
				fmt.Sprintf("With %s, get as many different answers as you can", words.Count(allowed, "guess")), slices.Collect(slices.Chunk(suspects, 1)))
		},
		Judge: func(answer []byte) (Verdict, error) {
			groups, _, err := sort(answer)
			if err != nil {
				return Verdict{}, err
			}
			return Verdict{Accepted: true, Score: len(groups), Remark: fmt.Sprintf("The largest group holds %s.", words.Count(len(groups[0]), "suspect"))}, nil
		},
		Show: func(answer []byte) (render.Picture, error) {
			groups, guesses, err := sort(answer)
			if err != nil {
				return render.Picture{}, err
			}
			return render.MastermindCodes(words.Count(len(groups), "group")+" from "+guesses, "Suspects in one box answer alike", groups), nil
		},
	}
}

// mastermindGroups sorts suspects by their answers to the guesses, the largest group first.
func mastermindGroups(suspects, guesses []mastermind.Code) [][]mastermind.Code {
	var groups [][]mastermind.Code
	places := map[[notation.MaxGuesses]mastermind.Answer]int{}
	for _, suspect := range suspects {
		var answers [notation.MaxGuesses]mastermind.Answer
		for i, guess := range guesses {
			answers[i] = mastermind.Score(suspect, guess)
		}
		place, known := places[answers]
		if !known {
			place, places[answers], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[place] = append(groups[place], suspect)
	}
	slices.SortStableFunc(groups, func(a, b []mastermind.Code) int { return len(b) - len(a) })
	return groups
}
