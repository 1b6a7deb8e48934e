package mastermind

import "slices"

// A situation is what a player knows at some point in a game.
type situation struct {
	secrets  []pegs // those that still fit, in alphabetical order
	symmetry *symmetry
}

func (r Rules) opening() situation {
	return situation{r.appendCodes(make([]pegs, 0, r.Codes()), r.allColors(), 0), fullSymmetry(r)}
}

// after returns what a player knows after the turns.
func (r Rules) after(turns []Turn) (situation, error) {
	if err := r.checkTurns(turns); err != nil {
		return situation{}, err
	}
	s := r.opening()
	for _, turn := range turns {
		s = s.learn(turn)
	}
	return s, nil
}

// learn returns the situation after a turn. It reuses the memory of s.
func (s situation) learn(turn Turn) situation {
	guess := pack(turn.Guess)
	return situation{
		secrets:  slices.DeleteFunc(s.secrets, func(secret pegs) bool { return secret.answer(guess) != turn.Answer }),
		symmetry: s.symmetry.after(guess),
	}
}

// split returns the situations that a guess can lead to, short of winning.
func (s situation) split(guess pegs) []situation {
	var sizes [outcomes]int
	for _, secret := range s.secrets {
		sizes[secret.outcome(guess)]++
	}
	var parts [outcomes][]pegs
	free, count := make([]pegs, len(s.secrets)), 0
	for outcome, size := range sizes {
		parts[outcome], free = free[:0:size], free[size:]
		count += min(size, 1)
	}
	for _, secret := range s.secrets {
		if secret != guess {
			outcome := secret.outcome(guess)
			parts[outcome] = append(parts[outcome], secret)
		}
	}
	next, symmetry := make([]situation, 0, count), s.symmetry.after(guess)
	for _, part := range &parts {
		if len(part) > 0 {
			next = append(next, situation{part, symmetry})
		}
	}
	return next
}
