package mastermind

import (
	"math/rand/v2"
	"slices"

	engine "github.com/gridbot/gridbot/engine/mastermind"
)

// searchedPairs bounds the work of one pass over the candidates, in guesses scored against a suspect.
const searchedPairs = 100_000

// searchGuesses swaps one guess at a time for the best of the candidates, which are all codes where those are few.
func searchGuesses(rules engine.Rules, suspects, start []engine.Code) (entry string, proven bool) {
	var candidates []engine.Code
	exhaustive := rules.Codes()*len(suspects) <= searchedPairs
	if exhaustive {
		candidates, _ = rules.Fitting() // The rules of a task are valid.
	} else {
		random := rand.New(rand.NewPCG(1, 2))
		for range searchedPairs / len(suspects) {
			candidates = append(candidates, randomCode(random, rules))
		}
	}
	guesses := slices.Clone(start)
	best := len(groupByAnswers(suspects, guesses))
	for i := range guesses {
		groups := groupByAnswers(suspects, slices.Delete(slices.Clone(guesses), i, i+1))
		for _, candidate := range candidates {
			if count := countAfter(groups, candidate); count > best {
				best, guesses[i] = count, candidate
			}
		}
	}
	return join(guesses, " "), best == len(suspects) || exhaustive && len(guesses) == 1
}

// countAfter counts the groups into which one more guess splits some.
func countAfter(groups [][]engine.Code, guess engine.Code) (count int) {
	var answers []engine.Answer
	for _, group := range groups {
		answers = answers[:0]
		for _, suspect := range group {
			if answer := engine.Score(suspect, guess); !slices.Contains(answers, answer) {
				answers = append(answers, answer)
			}
		}
		count += len(answers)
	}
	return count
}
