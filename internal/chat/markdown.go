package chat

import (
	"fmt"
	"strings"
	"time"
	"unicode"
)

// Escape makes a user's text show as itself, on one line: no formatting, mention, emoji code or link.
func Escape(text string) string {
	var out strings.Builder
	previous, onlyDigits := ' ', true
	for _, r := range strings.TrimSpace(strings.Map(plainSpace, text)) {
		startsList := onlyDigits && strings.ContainsRune("#-+.", r)
		if startsList || strings.ContainsRune("\\*_~`|<>[]", r) || previous == ':' && r == '/' {
			out.WriteByte('\\')
		}
		if (previous == '@' || previous == ':') && unicode.IsLetter(r) {
			out.WriteRune(zeroWidthSpace)
		}
		out.WriteRune(r)
		previous, onlyDigits = r, onlyDigits && unicode.IsDigit(r)
	}
	return out.String()
}

const zeroWidthSpace = '\u200B'

// plainSpace keeps text on its line, and from turning the rest of the line around.
func plainSpace(r rune) rune {
	switch {
	case unicode.Is(unicode.Bidi_Control, r):
		return -1
	case unicode.IsSpace(r), unicode.IsControl(r):
		return ' '
	}
	return r
}

// Code sets any text in a code span.
func Code(text string) string {
	if text == "" {
		text = " "
	}
	return "`" + withoutBackticks(strings.Map(plainSpace, text)) + "`"
}

// Block sets any text, such as a grid, in a code block.
func Block(text string) string {
	return "```\n" + withoutBackticks(strings.TrimSuffix(text, "\n")) + "\n```"
}

// withoutBackticks swaps in a look-alike, since nothing can be escaped inside code.
func withoutBackticks(text string) string { return strings.ReplaceAll(text, "`", "ˋ") }

// Small sets a line of markdown as a footnote.
func Small(line string) string { return "-# " + line }

// When shows a date and time in each reader's own zone.
func When(t time.Time) string { return fmt.Sprintf("<t:%d:f>", t.Unix()) }

// FromNow shows a time as "in 5 minutes" or "2 days ago", and stays true.
func FromNow(t time.Time) string { return fmt.Sprintf("<t:%d:R>", t.Unix()) }
