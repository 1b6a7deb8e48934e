package words

import (
	"fmt"

	"github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/english"
)

// MastermindLetters names the letters in use, as in "A to F".
func MastermindLetters(rules mastermind.Rules) string {
	return fmt.Sprintf("A to %c", 'A'+rules.Colors-1)
}

// MastermindRules says what a code is, as in "4 letters from A to F".
func MastermindRules(rules mastermind.Rules) string {
	return english.Count(rules.Length, "letter") + " from " + MastermindLetters(rules)
}

// MastermindStrategy names a strategy, and says which guess it makes.
func MastermindStrategy(strategy mastermind.Strategy) (name, choice string) {
	switch strategy {
	case mastermind.Knuth:
		return "Knuth's strategy", "the guess that leaves the fewest codes at worst"
	case mastermind.Parts:
		return "the most-parts strategy", "the guess with the most possible answers"
	case mastermind.Entropy:
		return "the entropy strategy", "the guess that tells the most on average"
	case mastermind.Optimal:
		return "the optimal strategy", "the guess that makes the average game shortest"
	default:
		return "the alphabetical strategy", "the first code that fits all answers so far"
	}
}

// MastermindTally sums up a strategy's games against every secret.
func MastermindTally(rules mastermind.Rules, book *mastermind.Book) string {
	return fmt.Sprintf("%s for %s, %.3f on average",
		english.Count(book.Total, "guess"), english.Count(rules.Codes(), "secret"),
		float64(book.Total)/float64(rules.Codes()))
}

// MastermindDeparture says why a guess is not the alphabetical one after some turns, without naming the one that is.
func MastermindDeparture(earlier []mastermind.Turn, guess mastermind.Code) string {
	for _, turn := range earlier {
		if would := mastermind.Score(guess, turn.Guess); would != turn.Answer {
			return fmt.Sprintf("%s could not be the secret, as %s would then have scored %d %d, not %d %d",
				guess, turn.Guess, would.Exact, would.Misplaced, turn.Exact, turn.Misplaced)
		}
	}
	return fmt.Sprintf("%s could be the secret, but so could a code before it in the alphabet", guess)
}
