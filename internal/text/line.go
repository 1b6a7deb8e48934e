package text

import (
	"fmt"
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/mistake"
)

// A Line is a line of data and its number in the file, from 1.
type Line struct {
	Number int
	Text   string
}

// Column returns the column, from 1, of the character at a byte offset in the text.
func (l Line) Column(offset int) int { return utf8.RuneCountInString(l.Text[:offset]) + 1 }

// Unexpected returns the mistake of the character at a byte offset, where want was due.
func (l Line) Unexpected(offset int, want string) error {
	r, _ := utf8.DecodeRuneInString(l.Text[offset:])
	return mistake.At(l.Number, l.Column(offset), "found %s, expected %s", Describe(r), want)
}

// Fields yields what stands between runs of the characters in gaps, each with its byte offset.
func (l Line) Fields(gaps string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		end := 0
		for field := range strings.FieldsFuncSeq(l.Text, func(r rune) bool { return strings.ContainsRune(gaps, r) }) {
			start := end + strings.Index(l.Text[end:], field)
			if end = start + len(field); !yield(start, field) {
				return
			}
		}
	}
}

// Fields splits a line at every run of the characters in gaps.
func Fields(line, gaps string) []string {
	return strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(gaps, r) })
}

// Spaces returns a space for each character of s, to take its place and leave the columns as they were.
func Spaces(s string) string { return strings.Repeat(" ", utf8.RuneCountInString(s)) }

// Blank puts [Spaces] in the place of whatever a pattern's groups match. They must not be nested.
func Blank(s string, pattern *regexp.Regexp) string {
	var out strings.Builder
	done := 0
	for _, at := range pattern.FindAllStringSubmatchIndex(s, -1) {
		for i := 2; i < len(at); i += 2 {
			if at[i] >= 0 {
				out.WriteString(s[done:at[i]] + Spaces(s[at[i]:at[i+1]]))
				done = at[i+1]
			}
		}
	}
	return out.String() + s[done:]
}

// IsDigits reports whether s is one digit or more, and nothing else.
func IsDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// Clean makes every odd space a plain one and drops characters that nobody sees,
// such as an emoji's variation selector. Tabs stay.
func Clean(line string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf:
			return r
		case unicode.Is(unicode.Zs, r):
			return ' '
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
			return -1
		}
		return r
	}, line)
}

// Describe names a character for a message, so that even an unseen one can be found.
func Describe(r rune) string {
	switch {
	case r == ' ':
		return "a space"
	case r == '\t':
		return "a tab"
	case r < utf8.RuneSelf && unicode.IsGraphic(r):
		return fmt.Sprintf(`"%c"`, r)
	case unicode.IsGraphic(r):
		return fmt.Sprintf(`"%c" (%U)`, r, r)
	}
	return fmt.Sprintf("the character %U", r)
}
