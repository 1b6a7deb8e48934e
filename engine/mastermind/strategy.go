package mastermind

import (
	"context"
	"errors"
	"fmt"
	"math"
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

// Next returns the strategy's guess after any turns, its own or not. It fails
// if no secret would have given their answers.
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
		return "", errors.New("no code fits these answers")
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

// playFirst plays the alphabetical strategy without listing the codes. Its guesses
// only ever go forward, so one depth-first search finds them all, dropping each prefix that cannot fit.
func (r Rules) playFirst(secret pegs) []Turn {
	var turns []Turn
	var guesses []pegs
	var extend func(prefix pegs, left int) (won bool)
	extend = func(prefix pegs, left int) bool {
		placed := pegs{prefix.places << (left * MaxColors), prefix.counts}
		for i, guess := range guesses {
			got, want := placed.answer(guess), turns[i].Answer
			exact := want.Exact - got.Exact // what the remaining pegs must add
			common := exact + want.Misplaced - got.Misplaced
			if min(exact, common) < 0 || max(exact, common) > left {
				return false
			}
		}
		if left == 0 {
			turns, guesses = append(turns, Turn{prefix.code(), secret.answer(prefix)}), append(guesses, prefix)
			return prefix == secret
		}
		for color := range r.Colors {
			if extend(prefix.with(color), left-1) {
				return true
			}
		}
		return false
	}
	extend(pegs{}, r.Length)
	return turns
}

// A measure says how badly a guess splits the secrets. It may stop counting
// once it has reached enough.
type measure func(secrets []pegs, guess pegs, enough int64) int64

// greedy returns the chooser that looks one guess ahead.
func greedy(rules Rules, cost measure) chooser {
	candidates := newGuessCache(rules)
	return func(ctx context.Context, s situation) (pegs, error) {
		best, least := s.secrets[0], int64(math.MaxInt64)
		// Ties stay with what was tried first, and nothing beats a perfect split.
		try := func(guesses []pegs) {
			for i, guess := range guesses {
				if least == 0 || i%256 == 0 && ctx.Err() != nil {
					return
				}
				if c := cost(s.secrets, guess, least); c < least {
					best, least = guess, c
				}
			}
		}
		try(s.symmetry.distinct(s.secrets))
		if least > 0 {
			try(candidates.guesses(s))
		}
		return best, ctx.Err()
	}
}

// largestPart is Knuth's measure, less one so that a perfect split costs nothing.
func largestPart(secrets []pegs, guess pegs, enough int64) int64 {
	var sizes [answerIndexes]int32
	var largest int64
	for _, secret := range secrets {
		size := &sizes[secret.answerIndex(guess)]
		largest = max(largest, int64(*size))
		if largest >= enough {
			break
		}
		*size++
	}
	return largest
}

// A costTable gives what one more secret adds to the cost of a part, by the size of that part so far.
type costTable []int64

// total is the measure that adds up the costs of all parts.
func (t costTable) total(secrets []pegs, guess pegs, enough int64) int64 {
	var sizes [answerIndexes]int32
	var sum int64
	for _, secret := range secrets {
		size := &sizes[secret.answerIndex(guess)]
		sum += t[*size]
		if sum >= enough {
			break
		}
		*size++
	}
	return sum
}

// fewParts costs 1 for every secret but the first of each part, so the most parts cost least.
func fewParts(secrets int) costTable {
	t := make(costTable, secrets)
	for i := 1; i < secrets; i++ {
		t[i] = 1
	}
	return t
}

// entropy costs n log n for a part of n. Logarithms are whole numbers,
// summed from those of primes, so that rounding never breaks a true tie.
func entropy(secrets int) costTable {
	const scale = 1 << 36
	t, logs := make(costTable, secrets), make([]int64, secrets+1)
	for n := 2; n <= secrets; n++ {
		if isPrime := logs[n] == 0; isPrime {
			logs[n] = int64(math.Round(scale * math.Log(float64(n))))
		}
		for factor := 2; factor <= min(n, secrets/n); factor++ {
			logs[factor*n] = logs[factor] + logs[n]
		}
		t[n-1] = int64(n)*logs[n] - int64(n-1)*logs[n-1]
	}
	return t
}
