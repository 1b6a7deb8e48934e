package mastermind

import (
	"context"
	"fmt"
)

// A Strategy chooses the next guess. Among equally good guesses, every strategy
// prefers one that could still be the secret, and then the alphabetically first.
type Strategy string

// The strategies. All but First sort the secrets that still fit into parts, by
// the answer that each would give to a guess, and judge the guess by its parts.
const (
	First   Strategy = "first"   // the alphabetically first code that fits
	Knuth   Strategy = "knuth"   // the smallest largest part
	Parts   Strategy = "parts"   // the most parts
	Entropy Strategy = "entropy" // the most information
	Optimal Strategy = "optimal" // the fewest guesses in total, by exhaustive search
)

// Strategies lists every strategy.
func Strategies() []Strategy { return []Strategy{First, Knuth, Parts, Entropy, Optimal} }

// MaxColors returns the most colors that the strategy takes with codes of a
// length, or 0 if the strategy or the length does not exist.
func (s Strategy) MaxColors(length int) int {
	var byLength [MaxLength]int
	switch s {
	case First:
		byLength = [...]int{10, 10, 10, 10, 10, 10}
	case Knuth, Parts, Entropy:
		byLength = [...]int{10, 10, 10, 10, 10, 6}
	case Optimal:
		byLength = [...]int{10, 10, 9, 6, 4, 3}
	}
	if length < 1 || length > MaxLength {
		return 0
	}
	return byLength[length-1]
}

// Check returns an error unless the strategy can play under the rules.
func (s Strategy) Check(rules Rules) error {
	if err := rules.Check(); err != nil {
		return err
	}
	switch most := s.MaxColors(rules.Length); {
	case most == 0:
		return fmt.Errorf("there is no strategy %q", s)
	case rules.Colors > most:
		return fmt.Errorf("at length %d the %s strategy takes up to %d colors, not %d",
			rules.Length, s, most, rules.Colors)
	}
	return nil
}

// A chooser picks a guess for a situation with at least one secret.
type chooser func(context.Context, situation) (pegs, error)

func (s Strategy) chooser(rules Rules) (chooser, error) {
	if err := s.Check(rules); err != nil {
		return nil, err
	}
	switch s {
	case Knuth:
		return greedy(rules, largestPart), nil
	case Parts:
		return greedy(rules, fewParts(rules.Codes()).total), nil
	case Entropy:
		return greedy(rules, entropy(rules.Codes()).total), nil
	case Optimal:
		return newSearch(rules).choose, nil
	default:
		return func(ctx context.Context, s situation) (pegs, error) { return s.secrets[0], ctx.Err() }, nil
	}
}

// Next returns the strategy's guess after any turns, its own or not. The error
// is [ErrNoCodeFits] if no secret would have given their answers.
func (s Strategy) Next(ctx context.Context, rules Rules, turns ...Turn) (Code, error) {
	choose, err := s.chooser(rules)
	if err != nil {
		return "", err
	}
	known, err := rules.after(turns)
	if err != nil {
		return "", err
	}
	if len(known.secrets) == 0 {
		return "", ErrNoCodeFits
	}
	guess, err := choose(ctx, known)
	if err != nil {
		return "", err
	}
	return guess.code(), nil
}

// Play returns the strategy's game against a secret. The last turn wins.
func (s Strategy) Play(ctx context.Context, rules Rules, secret Code) ([]Turn, error) {
	if err := rules.Check(secret); err != nil {
		return nil, err
	}
	if s == First {
		return rules.playFirst(pack(secret)), ctx.Err()
	}
	choose, err := s.chooser(rules)
	if err != nil {
		return nil, err
	}
	var turns []Turn
	for known := rules.opening(); ; {
		guess, err := choose(ctx, known)
		if err != nil {
			return nil, err
		}
		turn := Turn{guess.code(), Score(secret, guess.code())}
		turns = append(turns, turn)
		if turn.Won() {
			return turns, nil
		}
		known = known.learn(turn)
	}
}
