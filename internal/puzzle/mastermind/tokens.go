package mastermind

import (
	"cmp"
	"io"
	"regexp"
	"strings"
	"unicode"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/text"
)

// newScanner takes a line with a single foreign letter for a typo, not a title.
func newScanner(r io.Reader) *text.Scanner {
	return text.NewScanner(r, text.Layout{MaxLineBytes: 4 << 10, IsData: func(line string) bool {
		foreign := 0
		for _, r := range strings.ToUpper(line) {
			if unicode.IsLetter(r) && r >= 'A'+engine.MaxColors {
				foreign++
			}
		}
		return foreign <= 1
	}})
}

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

// tokenPattern also matches what is no separator, to refuse it: a minus sign, or any other character.
var tokenPattern = regexp.MustCompile(`[A-Za-z]+|\B-[0-9]|[0-9]+|[^\s,;/|:=.>→"'()\[\]-]`)

func scanTokens(lines *text.Scanner, rules engine.Rules) ([]token, error) {
	const most = MaxGuesses*(engine.MaxLength+3) + 1
	allowed := rules.Letters() + strings.ToLower(rules.Letters()) + "0123456789"
	var tokens []token
	for len(tokens) <= most && lines.Scan() {
		line := lines.Line()
		for _, at := range tokenPattern.FindAllStringIndex(line.Text, most+1) {
			found, rest := line.Text[at[0]:at[1]], line.Text[at[1]:]
			if foreign := strings.TrimLeft(found, allowed); foreign != "" {
				return nil, line.Unexpected(at[1]-len(foreign), "a letter from "+words.MastermindLetters(rules))
			}
			numbersLine := strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, ")")
			tokens = append(tokens, token{strings.ToUpper(found), line.Number, line.Column(at[0]), numbersLine})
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
