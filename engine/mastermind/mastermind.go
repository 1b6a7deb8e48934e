// Package mastermind scores guesses at a secret code, and breaks the code by
// five strategies, from the alphabetical one to the proven optimum.
package mastermind

import (
	"fmt"
	"strings"
)

// The largest game. Most strategies stop short of it: see [Strategy.MaxColors].
const (
	MaxLength = 6
	MaxColors = 10
)

// A Code is a secret or a guess: a capital letter for each peg, such as "DADA".
type Code string

// An Answer tells how close a guess came.
type Answer struct {
	Exact     int `json:"exact"`     // letters in the right place
	Misplaced int `json:"misplaced"` // further letters that are right, but in the wrong place
}

// A Turn is a guess with its answer.
type Turn struct {
	Guess Code `json:"guess"`
	Answer
}

// Won reports whether the guess was the secret.
func (t Turn) Won() bool { return t.Exact == len(t.Guess) }

// String returns the turn as in "AABB 1 1".
func (t Turn) String() string { return fmt.Sprintf("%s %d %d", t.Guess, t.Exact, t.Misplaced) }

// Score answers a guess. Each letter of the secret counts at most once.
func Score(secret, guess Code) Answer {
	var unmatched [256]int8
	exact, common := 0, 0
	for i := range len(secret) {
		unmatched[secret[i]]++
		if i < len(guess) && guess[i] == secret[i] {
			exact++
		}
	}
	for i := range len(guess) {
		if unmatched[guess[i]] > 0 {
			unmatched[guess[i]]--
			common++
		}
	}
	return Answer{Exact: exact, Misplaced: common - exact}
}

// Try answers each of the guesses.
func Try(secret Code, guesses ...Code) []Turn {
	turns := make([]Turn, len(guesses))
	for i, guess := range guesses {
		turns[i] = Turn{guess, Score(secret, guess)}
	}
	return turns
}

// InCommon counts the turns that two games share before they differ.
func InCommon(a, b []Turn) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// Rules say what a code is: Length letters out of the alphabet's first Colors.
type Rules struct {
	Length int
	Colors int
}

// Classic returns the rules of the board game: four letters from A to F.
func Classic() Rules { return Rules{Length: 4, Colors: 6} }

// Letters returns the letters in use, such as "ABCDEF".
func (r Rules) Letters() string { return "ABCDEFGHIJ"[:min(max(r.Colors, 0), MaxColors)] }

// Codes counts the possible secrets.
func (r Rules) Codes() int {
	codes := 1
	for range r.Length {
		codes *= r.Colors
	}
	return codes
}

// Check returns an error unless the rules are within the limits and allow all the given codes.
func (r Rules) Check(codes ...Code) error {
	if r.Length < 1 || r.Length > MaxLength {
		return fmt.Errorf("the length must be from 1 to %d, not %d", MaxLength, r.Length)
	}
	if r.Colors < 1 || r.Colors > MaxColors {
		return fmt.Errorf("the number of colors must be from 1 to %d, not %d", MaxColors, r.Colors)
	}
	for _, code := range codes {
		if len(code) != r.Length || strings.Trim(string(code), r.Letters()) != "" {
			return fmt.Errorf("%q is not %d letters from A to %c", code, r.Length, 'A'+r.Colors-1)
		}
	}
	return nil
}

// Fitting returns, in alphabetical order, every secret that would have given these answers.
func (r Rules) Fitting(turns ...Turn) ([]Code, error) {
	s, err := r.after(turns)
	if err != nil {
		return nil, err
	}
	codes := make([]Code, len(s.secrets))
	for i, secret := range s.secrets {
		codes[i] = secret.code()
	}
	return codes, nil
}

// Remaining counts the secrets that still fit after each of the turns.
func (r Rules) Remaining(turns ...Turn) ([]int, error) {
	if err := r.checkTurns(turns); err != nil {
		return nil, err
	}
	s, counts := r.opening(), make([]int, len(turns))
	for i, turn := range turns {
		s = s.learn(turn)
		counts[i] = len(s.secrets)
	}
	return counts, nil
}

func (r Rules) checkTurns(turns []Turn) error {
	guesses := make([]Code, len(turns))
	for i, turn := range turns {
		guesses[i] = turn.Guess
	}
	return r.Check(guesses...)
}
