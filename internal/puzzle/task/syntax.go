package task

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

// A Syntax says how people write the answers to a puzzle's tasks.
type Syntax struct {
	// Strip removes what people put around an answer, such as "Answer:" and the picture's labels.
	Strip func(answer string) string
	// Word matches each whole word, of letters and digits, that a stripped answer can have.
	Word lazy.Regexp
	// IsData saves a mistyped line of an answer, such as "#ooo#", from passing for a heading. It may be nil.
	IsData func(line string) bool
}

// Words makes a [Syntax.Word], which ignores letter case.
func Words(pattern string) lazy.Regexp { return lazy.MustCompile(`(?i)^(?:` + pattern + `)$`) }

var (
	word    = lazy.MustCompile(`[\pL\d]+`)
	letters = lazy.MustCompile(`\pL+`)
	filler  = lazy.MustCompile(`(?i)(&|\b(?:and|then|the|my|final|it['’]?s|it|ans|is|are|was|were|` +
		`i (?:think|got|get)|(?:answer|solution|secret|code|verdict|heap|stone|area|point|row|board|cell|piece)s?|` +
		`guess(?:es)?)\b(?: ?[:=])?)`)
	closingStop = lazy.MustCompile("[^.]([.!])[\\s`]*$")
	markdown    = lazy.MustCompile(`(?s)^\s*(?:\*\*(.+)\*\*|\|\|(.+)\|\||` + "`([^`]+)`" + `)\s*$`)
	// decoration is emphasis, a bullet, a quotation mark, a wide comma, or what ends a question or a cheer.
	decoration = lazy.MustCompile(`(\*\*|__)[^*_]*[\pL\d#][^*_]*(\*\*|__)|(?m:^ *([-*•>] ))|([“”"，、])|([?!]+)\s*$`)
	listNumber = lazy.MustCompile(`(?m)^ *(\d+[.)]) |\b(\d+ ?[:=])`)
)

// WithoutFillers blanks the words that make a sentence of an answer, such as "and" or "the secret is".
func WithoutFillers(answer string) string { return text.Blank(answer, filler()) }

// StripList blanks the fillers, the closing full stop and the numbering of a list.
func StripList(answer string) string {
	return WithoutLabels(text.Blank(WithoutFillers(answer), closingStop()), listNumber())
}

// WithoutLabels blanks the labels that a pattern's groups find, if they run 1, 2, 3 or A, B, C.
// In any other order they stay and are refused, as the answer's parts would be misplaced.
func WithoutLabels(answer string, label *regexp.Regexp) string {
	labels := label.FindAllStringSubmatch(answer, -1)
	for i, groups := range labels {
		name := word().FindString(WithoutFillers(strings.Join(groups[1:], "")))
		if name != Number(i) && !strings.EqualFold(name, string(rune('A'+i))) {
			return answer
		}
	}
	if len(labels) < 2 {
		return answer
	}
	return text.Blank(answer, label)
}

// judge drops an answer's decoration only if it cannot be read otherwise, since a star or a dash may be a cell.
func (s Syntax) judge(literal Judge, form string, answer []byte) (Verdict, error) {
	typed, err := text.ReadAll(bytes.NewReader(answer))
	if err != nil {
		return Verdict{}, err
	}
	verdict, err := s.judgeText(literal, form, typed)
	if plain := text.Blank(typed, decoration()); err != nil && plain != typed {
		return s.judgeText(literal, form, plain)
	}
	return verdict, err
}

// judgeText reads an answer stripped or, failing that, as it was typed: a closing dot may be a cell.
func (s Syntax) judgeText(literal Judge, form, typed string) (Verdict, error) {
	stripped := s.Strip(markdown().ReplaceAllString(text.Clean(typed), "$1$2$3"))
	line, unknown, onlyHeading := s.unknownWord(stripped)
	if unknown != "" {
		return Verdict{}, mistake.In("line "+strconv.Itoa(line), notUnderstood(unknown, form))
	}
	verdict, err := literal([]byte(stripped))
	if err != nil && stripped != typed && !s.startsInWords(typed) {
		if verdict, err := literal([]byte(typed)); err == nil {
			return verdict, nil
		}
	}
	if err != nil && onlyHeading || errors.Is(err, text.ErrOnlyTitle) {
		return Verdict{}, notUnderstood(word().FindString(stripped), form)
	}
	return verdict, err
}

func notUnderstood(word, form string) error {
	return mistake.New("%q was not understood (expected: %s)", english.Shorten(word, 20), form)
}

// unknownWord finds the first word that no answer has. A heading above the answer may have any.
func (s Syntax) unknownWord(stripped string) (line int, unknown string, onlyHeading bool) {
	lines := text.NewScanner(strings.NewReader(stripped), text.Layout{IsData: s.holdsAnswer})
	for lines.Scan() {
		for _, found := range word().FindAllString(lines.Line().Text, -1) {
			if !s.Word().MatchString(found) {
				return lines.Line().Number, found, false
			}
		}
	}
	return 0, "", errors.Is(lines.Err(), text.ErrOnlyTitle)
}

// startsInWords reports whether the answer's first line has fillers. Read as it stands, it would pass for a title.
func (s Syntax) startsInWords(typed string) bool {
	lines := text.NewScanner(strings.NewReader(typed), text.Layout{IsData: s.holdsAnswer})
	lines.Scan()
	first := lines.Line().Text
	return !slices.Equal(letters().FindAllString(first, -1), letters().FindAllString(s.Strip(first), -1))
}

// holdsAnswer tells "c4 und e7" from a heading such as "Task 3" or "Just a try".
func (s Syntax) holdsAnswer(line string) bool {
	for i, found := range word().FindAllString(line, -1) {
		isAnswerLike := i == 0 || len(found) > 1 && strings.ContainsFunc(found, unicode.IsLetter)
		if isAnswerLike && s.Word().MatchString(found) {
			return true
		}
	}
	return s.IsData != nil && s.IsData(line)
}
