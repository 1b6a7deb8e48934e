package task

import (
	"bytes"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/notation"
	"github.com/gridbot/gridbot/internal/words"
	"github.com/gridbot/gridbot/render"
)

// mastermindInverse asks for the secret behind answers that have lost their
// second number. Our commands need both numbers, so they cannot find it.
func mastermindInverse(random *rand.Rand, level Level) Task {
	rules := byLevel(level, mastermind.Rules{Length: 4, Colors: 5}, mastermind.Rules{Length: 5, Colors: 6}, mastermind.Rules{Length: 6, Colors: 10})
	secret, clues := mastermindPlant(random, rules, level)
	var input strings.Builder
	for _, clue := range clues {
		fmt.Fprintln(&input, clue.Guess, clue.Exact)
	}
	// board draws the clues and, given a secret, marks those that it breaks.
	board := func(title, detail string, given mastermind.Code) render.Picture {
		rows := make([]render.MastermindRow, len(clues))
		for i, clue := range clues {
			rows[i] = render.MastermindRow{Turn: clue, Note: fmt.Sprint(clue.Exact, " in place")}
			if exact := mastermind.Score(given, clue.Guess).Exact; given != "" && exact != clue.Exact {
				rows[i].Note, rows[i].Marked = fmt.Sprint("yours gives ", exact), true
			}
		}
		return render.Mastermind(render.MastermindBoard{Title: title, Detail: detail, Length: rules.Length, Secret: given, Rows: rows, ExactOnly: true})
	}
	read := func(answer []byte) (given mastermind.Code, fits int, err error) {
		given, _, err = notation.ReadSecret(bytes.NewReader(answer), rules)
		return given, clues.fitting(given), err
	}

	return Task{
		Title: "Crack the code",
		Statement: fmt.Sprintf("The secret is %s, repeats allowed. ", words.MastermindRules(rules)) +
			"Beside each guess stands how many of its letters are **in the right place**. A right letter in the wrong place counts for nothing.\n" +
			"```\n" + input.String() + "```\nFind a secret that fits every guess." +
			byLevel(level, " Start from the guesses with 0: they rule out a letter in each place.", "", ""),
		Input:    input.String(),
		Hint:     words.MastermindRules(rules),
		Solution: string(secret),
		Picture: func() render.Picture {
			return board("What is the secret?", words.MastermindRules(rules)+", repeats allowed", "")
		},
		Judge: func(answer []byte) (Verdict, error) {
			_, fits, err := read(answer)
			switch {
			case err != nil:
				return Verdict{}, err
			case fits < len(clues):
				return Verdict{Remark: fmt.Sprintf("That secret fits %d of the %d guesses.", fits, len(clues))}, nil
			}
			return Verdict{Accepted: true}, nil
		},
		Show: func(answer []byte) (render.Picture, error) {
			given, fits, err := read(answer)
			if err != nil {
				return render.Picture{}, err
			}
			return board(fmt.Sprintf("%s fits %d of the %d guesses", given, fits, len(clues)), "Any that it does not fit is shaded", given), nil
		},
	}
}

// mastermindClues are guesses of which only the exact count is known.
type mastermindClues []mastermind.Turn

// mastermindPlant draws a secret and its clues. The counts are the same for
// every player. Easy clues yield to deduction alone, and the others need trial and error.
func mastermindPlant(random *rand.Rand, rules mastermind.Rules, level Level) (mastermind.Code, mastermindClues) {
	counts := byLevel(level, []int{0, 0, 1, 2, 2}, []int{0, 0, 1, 1, 1, 2, 2, 2}, []int{0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2})
	for {
		secret := mastermindDraw(random, rules)
		clues := make(mastermindClues, len(counts))
		for i, count := range random.Perm(len(counts)) {
			clues[i] = mastermindClue(random, rules, secret, counts[count])
		}
		// If the lost numbers were all 0, writing 0 for them would bring a hint.
		if !slices.ContainsFunc(clues, func(clue mastermind.Turn) bool { return mastermind.Score(secret, clue.Guess).Misplaced > 0 }) {
			continue
		}
		open := mastermindOpenPlaces(rules)
		if open.deduce(clues); open.settled() != (level == Easy) {
			continue
		}
		if clues.fitting(clues.favourite(rules)) < len(clues) && (level != Medium || open.solutions(clues) == 1) {
			return secret, clues
		}
	}
}

// mastermindClue draws a guess with so many letters in place.
func mastermindClue(random *rand.Rand, rules mastermind.Rules, secret mastermind.Code, exact int) mastermind.Turn {
	guess := []byte(secret)
	for _, place := range random.Perm(rules.Length)[exact:] {
		guess[place] = 'A' + byte((int(guess[place]-'A')+1+random.IntN(rules.Colors-1))%rules.Colors)
	}
	return mastermind.Turn{Guess: mastermind.Code(guess), Answer: mastermind.Answer{Exact: exact}}
}

// fitting counts the clues that a secret agrees with.
func (clues mastermindClues) fitting(secret mastermind.Code) int {
	fits := 0
	for _, clue := range clues {
		if mastermind.Score(secret, clue.Guess).Exact == clue.Exact {
			fits++
		}
	}
	return fits
}

// favourite is the lazy answer: in each place, the letter that the clues score highest.
func (clues mastermindClues) favourite(rules mastermind.Rules) mastermind.Code {
	letters := make([]byte, rules.Length)
	for place := range letters {
		votes := make([]int, rules.Colors)
		for _, clue := range clues {
			votes[clue.Guess[place]-'A'] += clue.Exact
		}
		letters[place] = 'A' + byte(slices.Index(votes, slices.Max(votes)))
	}
	return mastermind.Code(letters)
}

// mastermindPlaces holds, for each place, a bit for each letter that it may still be.
type mastermindPlaces []uint

func mastermindOpenPlaces(rules mastermind.Rules) mastermindPlaces {
	return slices.Repeat(mastermindPlaces{1<<rules.Colors - 1}, rules.Length)
}

func (p mastermindPlaces) settled() bool { return slices.IndexFunc(p, mastermindUndecided) < 0 }

func mastermindUndecided(letters uint) bool { return bits.OnesCount(letters) > 1 }

// deduce reasons as a person does. A guess whose count is met has no other
// letter right, and one with just enough letters left has all of those right.
// It returns false on a contradiction.
func (p mastermindPlaces) deduce(clues mastermindClues) bool {
	for changed := true; changed; {
		changed = false
		for _, clue := range clues {
			sure, maybe := 0, make([]int, 0, mastermind.MaxLength)
			for place, letters := range p {
				if letter := uint(1) << (clue.Guess[place] - 'A'); letters == letter {
					sure++
				} else if letters&letter != 0 {
					maybe = append(maybe, place)
				}
			}
			if sure > clue.Exact || sure+len(maybe) < clue.Exact {
				return false
			}
			for _, place := range maybe {
				switch letter := uint(1) << (clue.Guess[place] - 'A'); clue.Exact {
				case sure:
					p[place], changed = p[place]&^letter, true
				case sure + len(maybe):
					p[place], changed = letter, true
				}
			}
		}
	}
	return true
}

// solutions counts the secrets that fit, by trying a letter and deducing.
func (p mastermindPlaces) solutions(clues mastermindClues) int {
	if !p.deduce(clues) {
		return 0
	}
	place := slices.IndexFunc(p, mastermindUndecided)
	if place < 0 {
		return 1
	}
	with, without := slices.Clone(p), slices.Clone(p)
	with[place] &= -with[place]
	without[place] &^= with[place]
	return with.solutions(clues) + without.solutions(clues)
}
