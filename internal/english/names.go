package english

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// OneLine tidies a name or a short text as it was typed. It evens out the spacing, and drops control characters and
// the marks that turn the rest of a line around. If nothing of the text is visible, it returns "".
func OneLine(typed string) string {
	if !strings.ContainsFunc(typed, func(r rune) bool { return !isBlank(r) && !unicode.IsMark(r) }) {
		return ""
	}
	return strings.Join(strings.Fields(strings.Map(Plain, typed)), " ")
}

// Plain is a mapping for [strings.Map] that keeps text on its line, and from turning the rest of the line around.
func Plain(r rune) rune {
	switch {
	case unicode.Is(unicode.Bidi_Control, r):
		return -1
	case unicode.IsSpace(r), unicode.IsControl(r):
		return ' '
	}
	return r
}

// Fold returns the same string for names that differ only in case, width, spacing or invisible characters.
func Fold(name string) string {
	visible := strings.Join(strings.FieldsFunc(name, isBlank), "")
	return cases.Fold().String(norm.NFKC.String(visible))
}

func isBlank(r rune) bool {
	const blankBraille = '\u2800'
	return r == blankBraille || unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Cf,
		unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}
