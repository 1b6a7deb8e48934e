// Package quiz compares a typed answer with those that a host accepts, as a fair quizmaster would.
//
// Records of past contests are verified by these rules, so no verdict that they give may change.
package quiz

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/gridbot/gridbot/internal/lazy"
)

// A Key holds the answers that a question accepts.
type Key struct {
	exact   bool
	answers []answer
}

// NewKey returns the key that accepts these answers. In an exact key, everything counts but
// line ends and trailing spaces.
func NewKey(answers []string, exact bool) Key {
	key := Key{exact: exact}
	for _, text := range answers {
		key.answers = append(key.answers, read(text, exact, true))
	}
	return key
}

// Accepts reports whether a player's answer is right.
func (k Key) Accepts(text string) bool {
	return slices.ContainsFunc(k.answers, read(text, k.exact, false).matches)
}

// Compare returns both the [Normal] text of a player's answer and whether it is right, and reads it only once.
func (k Key) Compare(text string) (normal string, right bool) {
	a := read(text, k.exact, false)
	return a.normal(), slices.ContainsFunc(k.answers, a.matches)
}

// Normal returns a text that two answers share if they differ only in how they were typed, as "An organ!" and "organ"
// do. It is empty for an answer that says nothing.
func Normal(text string, exact bool) string { return read(text, exact, false).normal() }

func (a answer) normal() string {
	if a.literal == "" {
		return ""
	}
	said := a.literal
	if a.readings != nil {
		said = a.readings[usualStyle]
	}
	return fmt.Sprintf("%q", []string{a.frame, a.factorial, said})
}

// An answer is a typed text, taken apart for comparing.
type answer struct {
	// lead holds the letters of a label or an article, as in "Answer: the".
	lead string
	// frame holds outer brackets, emoji at the end, or a variable's name, as in "x =".
	// It counts only if both sides have one.
	frame string
	// factorial holds the exclamation marks after a formula. They count only if the host typed some.
	factorial string
	// literal is the rest without its spacing.
	literal string
	// readings holds the rest without the punctuation of prose, once for each way to read its numbers.
	readings []string
}

func (a answer) matches(accepted answer) bool {
	if a.frame != "" && accepted.frame != "" && a.frame != accepted.frame ||
		accepted.factorial != "" && a.factorial != accepted.factorial {
		return false
	}
	same := func(text, wanted string) bool { return text == wanted || a.lead+text == accepted.lead+wanted }
	return same(a.literal, accepted.literal) || slices.ContainsFunc(a.readings, func(text string) bool {
		return slices.ContainsFunc(accepted.readings, func(wanted string) bool { return same(text, wanted) })
	})
}

// maxProseBytes bounds the answers that have readings. A longer one is a program's output, and is compared literally.
const maxProseBytes = 4000

func read(text string, exact, byHost bool) (a answer) {
	if exact {
		lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(norm.NFC.String(text)), "\n")
		for i, line := range lines {
			lines[i] = strings.TrimRightFunc(line, unicode.IsSpace)
		}
		return answer{literal: strings.TrimRight(strings.Join(lines, "\n"), "\n")}
	}
	text = a.unwrap(fold(text))
	if !hasLetterOrDigit(text) {
		a.literal = strings.Join(strings.Fields(text), "")
		return a
	}
	a.literal = withoutGaps(text)
	if len(text) <= maxProseBytes {
		for _, reading := range withValues(withoutPunctuation(text), byHost) {
			a.readings = append(a.readings, withoutGaps(reading))
		}
	}
	return a
}

func hasLetterOrDigit(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

var (
	codeFence = lazy.MustCompile("^\\s*```\\w+\r?\n(\\s*[^`\\s])")
	// Decomposing would make a space and an accent of the first, and a letter of the second.
	mistyped  = strings.NewReplacer("´", "'", "º", "°")
	lookalike = strings.NewReplacer(
		"‘", "'", "’", "'", "ʼ", "'", "′", "'", "“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`, "「", `"`, "」", `"`,
		"‚", "'", "‹", `"`, "›", `"`, "『", `"`, "』", `"`, "《", `"`, "》", `"`, "〈", `"`, "〉", `"`,
		"।", ".", "۔", ".", "؟", "?", "،", ",", "・", " ", "n°", "no",
		"‐", "-", "–", "-", "—", "-", "−", "-", "⁄", "/", "÷", "/", "×", "*", "。", ".", "、", ",", "&", " and ",
		"ı", "i", "ø", "o", "ł", "l", "đ", "d", "æ", "ae", "œ", "oe", "е\u0308", "е",
	)
)

// fold removes what tells two spellings apart and not two answers: case, width, accents and invisible characters.
func fold(text string) string {
	// Decomposing would make 1½ of 11/2, and 2³ of 23.
	var marked strings.Builder
	raised := false
	for _, r := range codeFence().ReplaceAllString(mistyped.Replace(text), "$1") {
		wasRaised := raised
		raised = r > unicode.MaxASCII && strings.ContainsRune("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", r)
		if raised && !wasRaised {
			marked.WriteByte('^')
		} else if '¼' <= r && r <= '¾' || '⅐' <= r && r <= '⅞' {
			marked.WriteByte(' ')
		}
		marked.WriteRune(r)
	}
	var base rune
	return lookalike.Replace(strings.Map(func(r rune) rune {
		switch {
		case r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Variation_Selector),
			r == '`', unicode.IsControl(r) && !unicode.IsSpace(r):
			return -1
		case r > unicode.MaxASCII && unicode.Is(unicode.Mn, r):
			// In other scripts, and on a sign such as ≠, a mark is no accent.
			if unicode.In(base, unicode.Latin, unicode.Greek, unicode.Hebrew, unicode.Arabic) {
				return -1
			}
			return r
		case r > unicode.MaxASCII && unicode.IsDigit(r):
			zero := r // Every script has its digits in a run from 0 to 9.
			for unicode.IsDigit(zero - 1) {
				zero--
			}
			r = '0' + (r-zero)%10
		}
		base = r
		return r
	}, cases.Fold().String(norm.NFKD.String(marked.String()))))
}

var (
	label = lazy.MustCompile(`^(?:[*_]*(?:my |the )?(?:final )?(?:answer|ans|solution)[*_]*` +
		`(?: is\b:?| ?[:=]| - )(?:\*\*|__)?|(?:it'?s|it is|is it|i think) |[¿¡])`)
	// In "a b c", "- 7" and "> x" the first character is part of the answer.
	article  = lazy.MustCompile(`^(an? |the |[-•*>] |\.\.\.) *["'*_|]*(?:an? )?(?:\pL\pL|\d+\pL)`)
	variable = lazy.MustCompile(`^(\pL?) ?=[^=]+$`)
	// emoji leaves out the older symbols, such as ♠ and ♯, which are written as parts of words.
	emoji   = lazy.MustCompile(`[\x{1F300}-\x{1FAFF}❤✅✨]+$`)
	formula = lazy.MustCompile(`^(?:[a-z]?[\d ()+*/^-])*[a-z]?$`)
)

// maxWrappers is more than anyone puts round an answer.
const maxWrappers = 12

// unwrap returns what is left of a text without the words and signs round it, and notes those that may count.
func (a *answer) unwrap(text string) string {
	for range maxWrappers {
		text = strings.TrimSpace(text)
		inner := a.unwrapOnce(text)
		if inner == text || strings.TrimSpace(inner) == "" {
			break
		}
		text = inner
	}
	return text
}

func (a *answer) unwrapOnce(text string) string {
	lead := label().FindString(text)
	if found := article().FindStringSubmatch(text); lead == "" && found != nil {
		lead = found[1]
	}
	if lead != "" && lead != text {
		a.lead += strings.Join(strings.FieldsFunc(lead, func(r rune) bool { return !unicode.IsLetter(r) }), "")
		return text[len(lead):]
	}
	pairs := [][2]string{{"||", "||"}, {`"`, `"`}, {"'", "'"}}
	if hasLetterOrDigit(text) { // An answer that is all signs keeps them.
		if inner := strings.TrimRight(text, ".,;:!? "); inner != text {
			if len(inner) <= maxProseBytes && formula().MatchString(inner) {
				a.factorial = strings.Repeat("!", strings.Count(text[len(inner):], "!"))
			}
			return inner
		}
		if inner := strings.TrimRight(text, ")"); inner != text && !strings.ContainsAny(text, "([") {
			return inner // as in "b)", or a smiley
		}
		if last, _ := utf8.DecodeLastRuneInString(text); last > unicode.MaxLatin1 {
			if found := emoji().FindString(text); found != "" {
				a.frame += found
				return strings.TrimSuffix(text, found)
			}
		}
		if found := variable().FindStringSubmatch(text); found != nil {
			a.frame += found[1]
			return text[strings.IndexByte(text, '=')+1:]
		}
		pairs = append(pairs, [][2]string{{"**", "**"}, {"*", "*"}, {"__", "__"}, {"_", "_"}, {"$", "$"}}...)
		if a.factorial == "" { // (n+1)! is not n+1!
			pairs = append(pairs, [][2]string{{"(", ")"}, {"[", "]"}, {"{", "}"}, {"<", ">"}}...)
		}
	}
	for _, pair := range pairs {
		inner, opens := strings.CutPrefix(text, pair[0])
		inner, closes := strings.CutSuffix(inner, pair[1])
		if opens && closes && !strings.Contains(inner, pair[1]) {
			if pair[0] != pair[1] {
				a.frame += pair[0]
			}
			return inner
		}
	}
	return text
}

// In prose these marks go with words. Beside one letter or a digit they are signs, as in x-y, R' and 1:2.
var (
	afterWord  = lazy.MustCompile(`(\pL)[."]|(\pL\pM*\pL\pM*)[:!?']+`)
	beforeWord = lazy.MustCompile(`["'](\pL)`)
	// A colon before a subtitle, words in brackets, and the n of "rock 'n' roll".
	phrase = lazy.MustCompile(`([\pL\d]): (\pL)|(\pL) \((\pL\pL[\pL\pM ]*)\)|\b(n)' (\pL\pL)`)
	joiner = lazy.MustCompile(
		`(\pL{3}) ?- ?(\pL)|([\pL\d])-(\pL{3})|(\pL\pL)[-/_](\pL\pL)|(\pL)-(\d)|(\pL\d)-(\pL\d)`)
)

func withoutPunctuation(text string) string {
	text = phrase().ReplaceAllString(text, "$1$3$5 $2$4$6")
	text = beforeWord().ReplaceAllString(afterWord().ReplaceAllString(text, "$1$2 "), "$1")
	for range 2 { // One word may stand between two hyphens.
		text = joiner().ReplaceAllString(text, "$1$3$5$7$9$2$4$6$8${10}")
	}
	return text
}

// withoutGaps drops spaces, commas and semicolons. Between numbers it leaves one space, or "1 23" would be "12 3".
func withoutGaps(text string) string {
	inNumber := func(c byte) bool { return c == '.' || '0' <= c && c <= '9' }
	isGap := func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' }
	var joined []byte
	for part := range strings.FieldsFuncSeq(text, isGap) {
		if len(joined) > 0 && inNumber(joined[len(joined)-1]) && inNumber(part[0]) {
			joined = append(joined, ' ')
		}
		joined = append(joined, part...)
	}
	return string(joined)
}
