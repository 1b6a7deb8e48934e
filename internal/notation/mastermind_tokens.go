package notation

import (
	"cmp"
	"io"
	"regexp"
	"strings"
	"unicode"

	"github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
	"github.com/gridbot/gridbot/internal/words"
)

// mastermindLines takes a line with a single foreign letter for a typo, not a title.
func mastermindLines(r io.Reader) *text.Scanner {
	return text.NewScanner(r, text.Layout{MaxLineBytes: 4 << 10, IsData: func(line string) bool {
		foreign := 0
		for _, r := range strings.ToUpper(line) {
			if unicode.IsLetter(r) && r >= 'A'+mastermind.MaxColors {
				foreign++
			}
		}
		return foreign <= 1
	}})
}

// A mastermindToken is a run of capital letters or of digits.
type mastermindToken struct {
	text         string
	line, column int
	numbersLine  bool // followed by "." or ")", as in a numbered list
}

func (t mastermindToken) isNumber() bool { return t.text[0] <= '9' }

func (t mastermindToken) mistake(format string, args ...any) error {
	return mistake.At(t.line, t.column, format, args...)
}

// mastermindTokenPattern also matches what is no separator, to refuse it: a minus sign, or any other character.
var mastermindTokenPattern = regexp.MustCompile(`[A-Za-z]+|\B-[0-9]|[0-9]+|[^\s,;/|:=.>→"'()\[\]-]`)

func scanMastermindTokens(lines *text.Scanner, rules mastermind.Rules) ([]mastermindToken, error) {
	const most = MaxGuesses*(mastermind.MaxLength+3) + 1
	allowed := rules.Letters() + strings.ToLower(rules.Letters()) + "0123456789"
	var tokens []mastermindToken
	for len(tokens) <= most && lines.Scan() {
		line := lines.Line()
		for _, at := range mastermindTokenPattern.FindAllStringIndex(line.Text, most+1) {
			token, rest := line.Text[at[0]:at[1]], line.Text[at[1]:]
			if foreign := strings.TrimLeft(token, allowed); foreign != "" {
				return nil, line.Unexpected(at[1]-len(foreign), "a letter from "+words.MastermindLetters(rules))
			}
			numbersLine := strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, ")")
			tokens = append(tokens, mastermindToken{strings.ToUpper(token), line.Number, line.Column(at[0]), numbersLine})
		}
	}
	switch err := lines.Err(); {
	case len(tokens) > most:
		return nil, tokens[most].mistake("there are more than the limit of %d guesses", MaxGuesses)
	case len(tokens) > 0 || err != nil && !mistake.Is(err):
		return tokens, err
	default:
		return nil, mistake.New("%w; a code is made of the letters %s", cmp.Or(err, mistake.New("there is no code")), words.MastermindLetters(rules))
	}
}
