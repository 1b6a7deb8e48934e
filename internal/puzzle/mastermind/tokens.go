package mastermind

import (
	"cmp"
	"io"
	"regexp"
	"strings"
	"unicode"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/text"
)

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
var codeInWords = regexp.MustCompile(`\b[A-J]{4,6}\b`)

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

// spell turns a code in digits into letters, with 1 for A.
func (t *token) spell(rules engine.Rules) error {
	digits := "123456789"[:min(rules.Colors, 9)]
	if strings.Trim(t.text, digits) != "" {
		return t.mistake("found the number %s, expected a code of the letters %s or the digits 1 to %d",
			english.Shorten(t.text, 12), words.MastermindLetters(rules), len(digits))
	}
	t.text = strings.Map(func(digit rune) rune { return digit - '1' + 'A' }, t.text)
	return nil
}

const blackPegs, whitePegs, pegGap = `(\d)(?:b| ?blacks?)`, `(\d) ?w(?:hites?)?`, `[ ,/+&]*(?:and )?`

var pegs = regexp.MustCompile(`(?i)\b(?:(\d) ?b(?:lacks?)?` + pegGap + whitePegs + `|` +
	whitePegs + pegGap + `(\d) ?b(?:lacks?)?|` + blackPegs + `|` + whitePegs + `)\b`)

// withoutPegs writes each answer such as "1B 2W", "2 white, 1 black" or "1B" as its two digits, in the same columns.
func withoutPegs(line string) string {
	return pegs.ReplaceAllStringFunc(line, func(answer string) string {
		n := pegs.FindStringSubmatch(answer)
		return cmp.Or(n[1], n[4], n[5], "0") + cmp.Or(n[2], n[3], n[6], "0") + text.Spaces(answer[2:])
	})
}

// tokenPattern also matches what is no separator, to refuse it: a minus sign, or any other character.
var tokenPattern = regexp.MustCompile(`[A-Za-z]+|\B-[0-9]|[0-9]+|[^\s,;/|:=.>→"'()\[\]-]`)

func scanTokens(lines *text.Scanner, rules engine.Rules) ([]token, error) {
	const most = MaxGuesses*(engine.MaxLength+3) + 1
	allowed := rules.Letters() + strings.ToLower(rules.Letters()) + "0123456789"
	var tokens []token
	for len(tokens) <= most && lines.Scan() {
		line := lines.Line()
		line.Text = withoutPegs(line.Text)
		for _, at := range tokenPattern.FindAllStringIndex(line.Text, most+1) {
			found, rest := line.Text[at[0]:at[1]], line.Text[at[1]:]
			if foreign := strings.TrimLeft(found, allowed); foreign != "" {
				return nil, line.Unexpected(at[1]-len(foreign), "a letter from "+words.MastermindLetters(rules))
			}
			numbersLine := strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, ")")
			next := token{strings.ToUpper(found), line.Number, line.Column(at[0]), numbersLine}
			if next.isNumber() && len(found) > len("11") { // too long for an answer or a count
				if err := next.spell(rules); err != nil {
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
