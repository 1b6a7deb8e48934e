package mastermind

import (
	"context"
	"math"
)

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
	var sizes [outcomes]int32
	var largest int64
	for _, secret := range secrets {
		size := &sizes[secret.outcome(guess)]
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
	var sizes [outcomes]int32
	var sum int64
	for _, secret := range secrets {
		size := &sizes[secret.outcome(guess)]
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
