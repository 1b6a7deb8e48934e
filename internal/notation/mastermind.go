package notation

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
	"github.com/gridbot/gridbot/internal/words"
)

// MaxGuesses bounds a list of Mastermind guesses. No strategy needs more than 16.
const MaxGuesses = 20

// A Guess is a Mastermind guess as someone wrote it down, with or without its answer.
type Guess struct {
	mastermind.Turn
	Answered bool
}

// Codes returns the guesses without their answers.
func Codes(guesses []Guess) []mastermind.Code {
	codes := make([]mastermind.Code, len(guesses))
	for i, guess := range guesses {
		codes[i] = guess.Guess
	}
	return codes
}

// FormatMastermind writes a game of n guesses as n+1 lines: each guess with its answer, and then n.
func FormatMastermind(turns []mastermind.Turn) string {
	var out strings.Builder
	for _, turn := range turns {
		fmt.Fprintln(&out, turn)
	}
	fmt.Fprintln(&out, len(turns))
	return out.String()
}

// ReadSecret reads a file that holds one code. Under rules of length 0, any length will do.
func ReadSecret(r io.Reader, rules mastermind.Rules) (secret mastermind.Code, notes []string, err error) {
	lines := mastermindLines(r)
	secret, err = scanSecret(lines, rules)
	return secret, lines.Notes(), err
}

// ParseSecret is like [ReadSecret] for typed text, where no word is a title.
func ParseSecret(typed string, rules mastermind.Rules) (mastermind.Code, error) {
	return scanSecret(typedLines(typed), rules)
}

// ReadGuesses reads codes, each with or without its answer, and perhaps their count
// at the end. Under rules of length 0, the first code sets the length.
func ReadGuesses(r io.Reader, rules mastermind.Rules) ([]Guess, error) {
	return scanGuesses(mastermindLines(r), rules)
}

// ParseGuesses is like [ReadGuesses] for typed text, where no word is a title.
func ParseGuesses(typed string, rules mastermind.Rules) ([]Guess, error) {
	return scanGuesses(typedLines(typed), rules)
}

// ReadMastermindAnswers reads the answers to a game's guesses: bare, or each after its guess.
func ReadMastermindAnswers(r io.Reader, rules mastermind.Rules) ([]mastermind.Answer, error) {
	tokens, err := scanMastermindTokens(mastermindLines(r), rules)
	if err != nil {
		return nil, err
	}
	var answers []mastermind.Answer
	if slices.ContainsFunc(tokens, func(t mastermindToken) bool { return !t.isNumber() }) {
		guesses, err := takeGuesses(tokens, rules)
		for _, guess := range guesses {
			if !guess.Answered {
				return nil, mistake.New("%s has no answer; give its two numbers", guess.Guess)
			}
			answers = append(answers, guess.Answer)
		}
		return answers, err
	}
	for len(tokens) > 0 {
		if len(tokens) > 1 && tokens[0].numbersLine && tokens[0].text == strconv.Itoa(len(answers)+1) {
			tokens = tokens[1:]
		}
		var answer mastermind.Answer
		if answer, tokens, err = takeAnswer(tokens, rules.Length); err != nil {
			return nil, err
		}
		answers = append(answers, answer)
	}
	return answers, nil
}

// takeCode reads the code at the start of the tokens, written as one word or letter by letter.
func takeCode(tokens []mastermindToken, length int) (code mastermind.Code, rest []mastermindToken, err error) {
	first, letters := tokens[0], tokens[0].text
	if first.isNumber() {
		return "", nil, first.mistake("found the number %s, expected a code of letters", words.Shorten(first.text, 12))
	}
	for rest = tokens[1:]; len(first.text) == 1 && len(letters) != length && len(rest) > 0; rest = rest[1:] {
		if next := rest[0]; next.isNumber() || len(next.text) > 1 || next.line != first.line {
			break
		}
		letters += rest[0].text
	}
	switch found := words.Shorten(letters, 12) + " has " + words.Count(len(letters), "letter"); {
	case length > 0 && len(letters) != length:
		return "", nil, first.mistake("%s, expected %d", found, length)
	case len(letters) > mastermind.MaxLength:
		return "", nil, first.mistake("%s, and the limit is %d", found, mastermind.MaxLength)
	}
	return mastermind.Code(letters), rest, nil
}

func scanSecret(lines *text.Scanner, rules mastermind.Rules) (mastermind.Code, error) {
	tokens, err := scanMastermindTokens(lines, rules)
	if err != nil {
		return "", err
	}
	secret, rest, err := takeCode(tokens, rules.Length)
	if len(rest) > 0 {
		return "", rest[0].mistake("found %s after %s, expected one code alone", words.Shorten(rest[0].text, 12), secret)
	}
	return secret, err
}

func scanGuesses(lines *text.Scanner, rules mastermind.Rules) ([]Guess, error) {
	tokens, err := scanMastermindTokens(lines, rules)
	if err != nil {
		return nil, err
	}
	return takeGuesses(tokens, rules)
}

func takeGuesses(tokens []mastermindToken, rules mastermind.Rules) (guesses []Guess, err error) {
	for len(tokens) > 0 && !isGuessCount(tokens, len(guesses)) {
		if len(guesses) == MaxGuesses {
			return nil, tokens[0].mistake("there are more than the limit of %d guesses", MaxGuesses)
		}
		if isListNumber(tokens, len(guesses)+1) {
			tokens = tokens[1:]
		}
		var guess Guess
		if guess.Guess, tokens, err = takeCode(tokens, rules.Length); err != nil {
			return nil, err
		}
		rules.Length = len(guess.Guess)
		if guess.Answered = answerFollows(tokens, guesses); guess.Answered {
			if guess.Answer, tokens, err = takeAnswer(tokens, rules.Length); err != nil {
				return nil, err
			}
		}
		guesses = append(guesses, guess)
	}
	return guesses, nil
}

// answerFollows reports whether the tokens after a code start with its answer.
// Where earlier guesses had answers, a lone last number is half of one, not the count.
func answerFollows(tokens []mastermindToken, earlier []Guess) bool {
	played := len(earlier) + 1
	if len(tokens) == 0 || !tokens[0].isNumber() || isListNumber(tokens, played+1) {
		return false
	}
	return !isGuessCount(tokens, played) || played > 1 && earlier[0].Answered
}

// isListNumber reports whether the tokens start as in "2. AABB".
func isListNumber(tokens []mastermindToken, n int) bool {
	return len(tokens) > 1 && tokens[0].numbersLine && tokens[0].text == strconv.Itoa(n) && !tokens[1].isNumber()
}

// isGuessCount reports whether all that is left is the n that ends a game's listing.
func isGuessCount(tokens []mastermindToken, n int) bool {
	return n > 0 && len(tokens) == 1 && tokens[0].text == strconv.Itoa(n)
}

// takeAnswer reads the two digits of an answer, with or without a gap.
func takeAnswer(tokens []mastermindToken, length int) (answer mastermind.Answer, rest []mastermindToken, err error) {
	digits, rest := tokens[0].text, tokens[1:]
	if len(digits) == 1 && len(rest) > 0 && rest[0].isNumber() && rest[0].line == tokens[0].line {
		digits, rest = digits+rest[0].text, rest[1:]
	}
	if len(digits) != 2 {
		return answer, nil, tokens[0].mistake("an answer is two digits: the letters in the right place, then those misplaced")
	}
	answer = mastermind.Answer{Exact: int(digits[0] - '0'), Misplaced: int(digits[1] - '0')}
	if answer.Exact+answer.Misplaced > length {
		return answer, nil, tokens[0].mistake("the answer %d %d counts more than the code's %s", answer.Exact, answer.Misplaced, words.Count(length, "letter"))
	}
	return answer, rest, nil
}
