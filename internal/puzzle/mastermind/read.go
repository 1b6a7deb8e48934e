package mastermind

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/internal/text"
)

// MaxGuesses bounds a list of Mastermind guesses. No strategy needs more than 16.
const MaxGuesses = 20

// A Guess is a Mastermind guess as someone wrote it down, with or without its answer.
type Guess struct {
	engine.Turn
	Answered bool
}

// String writes the guess as it was given.
func (g Guess) String() string {
	if g.Answered {
		return g.Turn.String()
	}
	return string(g.Guess)
}

// Codes returns the guesses without their answers.
func Codes(guesses []Guess) []engine.Code {
	return slice.Map(guesses, func(g Guess) engine.Code { return g.Guess })
}

// Format writes a game of n guesses as n+1 lines: each guess with its answer, and then n.
func Format(turns []engine.Turn) string { return slice.Lines(turns) + fmt.Sprintln(len(turns)) }

// ReadSecret reads a file that holds one code. Under rules of length 0, any length will do.
func ReadSecret(r io.Reader, rules engine.Rules) (secret engine.Code, notes []string, err error) {
	lines := text.NewScanner(r, text.Layout{MaxLineBytes: maxLineBytes, IsData: func(line string) bool {
		return isCodes(line) || codeInWords().MatchString(line)
	}})
	secret, err = scanSecret(lines, rules)
	return secret, lines.Notes(), err
}

// ParseSecret is like [ReadSecret] for typed text, where no word is a title.
func ParseSecret(typed string, rules engine.Rules) (engine.Code, error) {
	return scanSecret(text.ScanTyped(typed), rules)
}

// ReadGuesses reads codes, each with or without its answer, and perhaps their count
// at the end. Under rules of length 0, the first code sets the length.
func ReadGuesses(r io.Reader, rules engine.Rules) ([]Guess, error) {
	return scanGuesses(newScanner(r), rules)
}

// ParseGuesses is like [ReadGuesses] for typed text, where no word is a title.
func ParseGuesses(typed string, rules engine.Rules) ([]Guess, error) {
	return scanGuesses(text.ScanTyped(typed), rules)
}

// readAnswers reads the answers to a game's guesses: bare, or each after its guess.
func readAnswers(r io.Reader, rules engine.Rules) ([]Guess, error) {
	tokens, err := scanTokens(newScanner(r), rules)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(tokens, func(t token) bool { return !t.isNumber() }) {
		guesses, err := takeGuesses(tokens, rules)
		for _, guess := range guesses {
			if !guess.Answered {
				return nil, mistake.New("%s has no answer; give its two numbers", guess.Guess)
			}
		}
		return guesses, err
	}
	var answers []Guess
	for len(tokens) > 0 {
		if len(tokens) > 1 && tokens[0].numbersLine && tokens[0].text == strconv.Itoa(len(answers)+1) {
			tokens = tokens[1:]
		}
		answer := Guess{Answered: true}
		if answer.Answer, tokens, err = takeAnswer(tokens, rules.Length); err != nil {
			return nil, err
		}
		answers = append(answers, answer)
	}
	return answers, nil
}

// takeCode reads the code at the start of the tokens, written as one word or letter by letter.
func takeCode(tokens []token, length int) (code engine.Code, rest []token, err error) {
	first, letters := tokens[0], tokens[0].text
	if first.isNumber() {
		return "", nil, first.mistake("found the number %s, expected a code of letters",
			english.Shorten(first.text, 12))
	}
	for rest = tokens[1:]; len(first.text) == 1 && len(letters) != length && len(rest) > 0; rest = rest[1:] {
		if next := rest[0]; next.isNumber() || len(next.text) > 1 || next.line != first.line {
			break
		}
		letters += rest[0].text
	}
	switch found := english.Shorten(letters, 12) + " has " + english.Count(len(letters), "letter"); {
	case length > 0 && len(letters) != length:
		return "", nil, first.mistake("%s, expected %d", found, length)
	case len(letters) > engine.MaxLength:
		return "", nil, first.mistake("%s, and the limit is %d", found, engine.MaxLength)
	}
	return engine.Code(letters), rest, nil
}

func scanSecret(lines *text.Scanner, rules engine.Rules) (engine.Code, error) {
	tokens, err := scanTokens(lines, rules)
	if err != nil {
		return "", err
	}
	if !slices.ContainsFunc(tokens, func(t token) bool { return !t.isNumber() }) {
		for i := range tokens {
			if err := tokens[i].toLetters(rules); err != nil {
				return "", err
			}
		}
	}
	secret, rest, err := takeCode(tokens, rules.Length)
	if len(rest) > 0 {
		return "", rest[0].mistake("found %s after %s, expected one code alone",
			english.Shorten(rest[0].text, 12), secret)
	}
	return secret, err
}

func scanGuesses(lines *text.Scanner, rules engine.Rules) ([]Guess, error) {
	tokens, err := scanTokens(lines, rules)
	if err != nil {
		return nil, err
	}
	return takeGuesses(tokens, rules)
}

func takeGuesses(tokens []token, rules engine.Rules) (guesses []Guess, err error) {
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
		guess.Answered = answerFollows(tokens, guesses)
		if guess.Answered {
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
func answerFollows(tokens []token, earlier []Guess) bool {
	played := len(earlier) + 1
	if len(tokens) == 0 || !tokens[0].isNumber() || isListNumber(tokens, played+1) {
		return false
	}
	return !isGuessCount(tokens, played) || played > 1 && earlier[0].Answered
}

// isListNumber reports whether the tokens start as in "2. AABB".
func isListNumber(tokens []token, n int) bool {
	return len(tokens) > 1 && tokens[0].numbersLine && tokens[0].text == strconv.Itoa(n) && !tokens[1].isNumber()
}

// isGuessCount reports whether all that is left is the n that ends a game's listing.
func isGuessCount(tokens []token, n int) bool {
	return n > 0 && len(tokens) == 1 && tokens[0].text == strconv.Itoa(n)
}

// takeAnswer reads the two digits of an answer, with or without a gap.
func takeAnswer(tokens []token, length int) (answer engine.Answer, rest []token, err error) {
	digits, rest := tokens[0].text, tokens[1:]
	if len(digits) == 1 && len(rest) > 0 && rest[0].isNumber() && rest[0].line == tokens[0].line {
		digits, rest = digits+rest[0].text, rest[1:]
	}
	if len(digits) != 2 {
		return answer, nil, tokens[0].mistake("an answer is two digits: the letters in the right place, " +
			"then those misplaced")
	}
	answer = engine.Answer{Exact: int(digits[0] - '0'), Misplaced: int(digits[1] - '0')}
	if answer.Exact+answer.Misplaced > length {
		return answer, nil, tokens[0].mistake("the answer %d %d counts more than the code's %s",
			answer.Exact, answer.Misplaced, english.Count(length, "letter"))
	}
	return answer, rest, nil
}

// newScanner takes a line with a single foreign letter for a typo, not a title.
func newScanner(r io.Reader) *text.Scanner {
	return text.NewScanner(r, text.Layout{MaxLineBytes: maxLineBytes, IsData: isCodes})
}

const maxLineBytes = 4 << 10

func isCodes(line string) bool {
	foreign := 0
	for _, r := range strings.ToUpper(line) {
		if unicode.IsLetter(r) && r >= 'A'+engine.MaxColors {
			foreign++
		}
	}
	return foreign <= 1
}

// codeInWords finds a code in capitals, so that "DADA, I think" is no title.
var codeInWords = lazy.MustCompile(`\b[A-J]{4,6}\b`)

// A token is a run of capital letters or of digits.
type token struct {
	text         string
	line, column int
	numbersLine  bool // followed by "." or ")", as in a numbered list
}

func (t token) isNumber() bool { return t.text[0] <= '9' }

func (t token) mistake(format string, args ...any) error {
	return mistake.At(t.line, t.column, format, args...)
}

// toLetters turns a code in digits into letters, with 1 for A.
func (t *token) toLetters(rules engine.Rules) error {
	digits := "123456789"[:min(rules.Colors, 9)]
	if strings.Trim(t.text, digits) != "" {
		return t.mistake("found the number %s, expected a code of the letters %s or the digits 1 to %d",
			english.Shorten(t.text, 12), words.MastermindLetters(rules), len(digits))
	}
	t.text = strings.Map(func(digit rune) rune { return digit - '1' + 'A' }, t.text)
	return nil
}

const blackPegs, whitePegs, pegGap = `(\d)(?:b| ?blacks?)`, `(\d) ?w(?:hites?)?`, `[ ,/+&]*(?:and )?`

var pegs = lazy.MustCompile(`(?i)\b(?:(\d) ?b(?:lacks?)?` + pegGap + whitePegs + `|` +
	whitePegs + pegGap + `(\d) ?b(?:lacks?)?|` + blackPegs + `|` + whitePegs + `)\b`)

// withoutPegs writes each answer such as "1B 2W", "2 white, 1 black" or "1B" as its two digits, in the same columns.
func withoutPegs(line string) string {
	return pegs().ReplaceAllStringFunc(line, func(answer string) string {
		n := pegs().FindStringSubmatch(answer)
		return cmp.Or(n[1], n[4], n[5], "0") + cmp.Or(n[2], n[3], n[6], "0") + text.Spaces(answer[2:])
	})
}

// tokenPattern also matches what is no separator, to refuse it: a minus sign, or any other character.
var tokenPattern = lazy.MustCompile(`[A-Za-z]+|\B-[0-9]|[0-9]+|[^\s,;/|:=.>→"'()\[\]-]`)

func scanTokens(lines *text.Scanner, rules engine.Rules) ([]token, error) {
	const most = MaxGuesses*(engine.MaxLength+3) + 1
	allowed := rules.Letters() + strings.ToLower(rules.Letters()) + "0123456789"
	var tokens []token
	for len(tokens) <= most && lines.Scan() {
		line := lines.Line()
		line.Text = withoutPegs(line.Text)
		for _, at := range tokenPattern().FindAllStringIndex(line.Text, most+1) {
			found, rest := line.Text[at[0]:at[1]], line.Text[at[1]:]
			if foreign := strings.TrimLeft(found, allowed); foreign != "" {
				return nil, line.Unexpected(at[1]-len(foreign), "a letter from "+words.MastermindLetters(rules))
			}
			numbersLine := strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, ")")
			next := token{strings.ToUpper(found), line.Number, line.Column(at[0]), numbersLine}
			if next.isNumber() && len(found) > len("11") { // too long for an answer or a count
				if err := next.toLetters(rules); err != nil {
					return nil, err
				}
			}
			tokens = append(tokens, next)
		}
	}
	switch err := lines.Err(); {
	case len(tokens) > most:
		return nil, tokens[most].mistake("there are more than the limit of %d guesses", MaxGuesses)
	case len(tokens) > 0 || err != nil && !mistake.Is(err):
		return tokens, err
	default:
		return nil, mistake.New("%w; a code is made of the letters %s",
			cmp.Or(err, mistake.New("there is no code")), words.MastermindLetters(rules))
	}
}
