package mastermind

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// golf asks for a few guesses that tell many suspects apart. Counting
// groups gives a finer score than counting guesses, on which everybody would tie.
func golf(random *rand.Rand, level task.Level) task.Task {
	rules := task.ByLevel(level, engine.Classic(), engine.Classic(), engine.Rules{Length: 6, Colors: 10})
	count, allowed := task.ByLevel(level, 12, 48, 400), task.ByLevel(level, 1, 2, 3)
	var suspects []engine.Code
	for len(suspects) < count {
		if code := randomCode(random, rules); !slices.Contains(suspects, code) {
			suspects = append(suspects, code)
		}
	}
	first := slices.Clone(suspects[:allowed])
	example := join(first, " ")
	slices.Sort(suspects)

	listed := "in `input.txt`"
	if level != task.Hard {
		listed = "`" + join(suspects, " ") + "`"
	}
	t := task.Task{
		Statement: rule(rules) + fmt.Sprintf("The secret is one of %d suspects: %s.\n\n", count, listed) +
			fmt.Sprintf("Choose **%s**, before you hear any answer. Any code will do, a suspect or not. ",
				english.Count(allowed, "guess")) +
			"Suspects that would answer alike cannot be told apart, and form a group. " +
			"Your score is the number of groups, and more is better.\n\n" +
			fmt.Sprintf("Answer as in `%s`.", example),
		Input:       join(suspects, "\n") + "\n",
		Placeholder: example,
		Solution:    example,
		Picture: func() render.Picture {
			return render.MastermindCodes(fmt.Sprintf("Tell %d suspects apart", count),
				fmt.Sprintf("With %s, get as many different answers as you can", english.Count(allowed, "guess")),
				slices.Collect(slices.Chunk(suspects, 1)))
		},
		Search: func() (string, bool) { return searchGuesses(rules, suspects, first) },
		Judge: func(answer []byte) (task.Verdict, error) {
			guesses, err := ReadGuesses(bytes.NewReader(answer), rules)
			if err != nil {
				return task.Verdict{}, err
			}
			if len(guesses) > allowed {
				return task.Verdict{}, mistake.New("give %s, not %d", english.Count(allowed, "guess"), len(guesses))
			}
			groups := groupByAnswers(suspects, Codes(guesses))
			title := english.Count(len(groups), "group") + " from " + join(Codes(guesses), " ")
			return task.Verdict{
				Accepted: true, Score: len(groups),
				Remark: fmt.Sprintf("The largest group holds %s.", english.Count(len(groups[0]), "suspect")),
				Picture: func() render.Picture {
					return render.MastermindCodes(title, "Suspects in one box answer alike", groups)
				},
			}.For(join(Codes(guesses), " ")), nil
		},
	}
	if level != task.Hard {
		t.Goal = fmt.Sprintf("Choose **%s** that these suspects answer in as many different ways as can be.",
			english.Count(allowed, "guess"))
		t.Board = func() task.Board { return guessesBoard{newCodeSlots(rules, allowed, ""), suspects} }
	}
	return t
}

// groupByAnswers sorts suspects by their answers to the guesses, the largest group first.
func groupByAnswers(suspects, guesses []engine.Code) [][]engine.Code {
	var groups [][]engine.Code
	places := map[[MaxGuesses]engine.Answer]int{}
	for _, suspect := range suspects {
		var answers [MaxGuesses]engine.Answer
		for i, guess := range guesses {
			answers[i] = engine.Score(suspect, guess)
		}
		place, known := places[answers]
		if !known {
			place, places[answers], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[place] = append(groups[place], suspect)
	}
	slices.SortStableFunc(groups, func(a, b []engine.Code) int { return len(b) - len(a) })
	return groups
}
