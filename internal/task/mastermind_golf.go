package task

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/notation"
	"github.com/gridbot/gridbot/internal/words"
	"github.com/gridbot/gridbot/render"
)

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
