package mastermind

import (
	"math/bits"
	"slices"
)

// pegs is a code laid out so that scoring it takes two population counts.
type pegs struct {
	// places has MaxColors bits for each place, with its color's bit set. The
	// first place is highest, so numerical order is alphabetical order.
	places uint64
	// counts has MaxLength bits for each color, with one set for each peg of it.
	counts uint64
}

// A colorSet has bit 0 for A, bit 1 for B, and so on.
type colorSet uint16

func (r Rules) allColors() colorSet { return 1<<r.Colors - 1 }

func (c colorSet) lowest() colorSet { return c & -c }

func (c colorSet) first() int { return bits.TrailingZeros16(uint16(c)) }

func pack(code Code) pegs {
	var p pegs
	for i := range len(code) {
		p = p.with(int(code[i] - 'A'))
	}
	return p
}

// with returns p with one more peg at its end.
func (p pegs) with(color int) pegs {
	lowest := uint64(1) << (color * MaxLength)
	field := lowest<<MaxLength - lowest
	return pegs{p.places<<MaxColors | 1<<color, p.counts | p.counts&field<<1 | lowest}
}

// colors returns the color in each place.
func (p pegs) colors() (colors [MaxLength]uint8, length int) {
	length = bits.OnesCount64(p.places)
	for i := range length {
		colors[length-1-i] = uint8(bits.TrailingZeros64(p.places >> (i * MaxColors)))
	}
	return colors, length
}

func (p pegs) code() Code {
	letters, length := p.colors()
	for i := range length {
		letters[i] += 'A'
	}
	return Code(letters[:length])
}

func (p pegs) answer(guess pegs) Answer {
	exact := bits.OnesCount64(p.places & guess.places)
	return Answer{exact, bits.OnesCount64(p.counts&guess.counts) - exact}
}

// answerIndexes is a power of two above the number of answers, which spares bounds checks.
const answerIndexes = 32

// answerIndex numbers the answer to a guess.
func (p pegs) answerIndex(guess pegs) uint {
	common := uint(bits.OnesCount64(p.counts & guess.counts))
	return (common*(common+1)/2 + uint(bits.OnesCount64(p.places&guess.places))) % answerIndexes
}

// colorsIn returns the colors that occur in any of the codes.
func colorsIn(codes ...pegs) colorSet {
	var places uint64
	for _, code := range codes {
		places |= code.places
	}
	var colors colorSet
	for ; places != 0; places >>= MaxColors {
		colors |= colorSet(places % (1 << MaxColors))
	}
	return colors
}

// appendCodes appends the codes made of the given colors, in alphabetical order.
// Colors that are alike appear only in order: the second never before the first.
func (r Rules) appendCodes(codes []pegs, colors, alike colorSet) []pegs {
	var extend func(prefix pegs, left int, waiting colorSet)
	extend = func(prefix pegs, left int, waiting colorSet) {
		if left == 0 {
			codes = append(codes, prefix)
			return
		}
		for next := colors&^waiting | waiting.lowest(); next != 0; next &^= next.lowest() {
			extend(prefix.with(next.first()), left-1, waiting&^next.lowest())
		}
	}
	extend(pegs{}, r.Length, alike)
	return codes
}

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
	var sizes [answerIndexes]int
	for _, secret := range s.secrets {
		sizes[secret.answerIndex(guess)]++
	}
	var parts [answerIndexes][]pegs
	free, count := make([]pegs, len(s.secrets)), 0
	for i, size := range sizes {
		parts[i], free = free[:0:size], free[size:]
		count += min(size, 1)
	}
	for _, secret := range s.secrets {
		if secret != guess {
			i := secret.answerIndex(guess)
			parts[i] = append(parts[i], secret)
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
