// Package english writes numbers, lists and sentences for people to read.
package english

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	inflect "github.com/dustin/go-humanize/english"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Number writes n with a comma between thousands.
func Number[N ~int | ~int64 | ~uint64](n N) string { return humanize.Comma(int64(n)) }

// Count writes "1 row" or "2,000 rows".
func Count[N ~int | ~int64 | ~uint64](n N, noun string) string {
	return Number(n) + " " + inflect.PluralWord(int(n), noun, "")
}

// Bytes writes a limit on size in the largest unit that divides it, as in "10 MiB".
func Bytes[N ~int | ~int64](n N) string {
	switch {
	case n%(1<<20) == 0:
		return Number(n>>20) + " MiB"
	case n%(1<<10) == 0:
		return Number(n>>10) + " KiB"
	}
	return Count(n, "byte")
}

// List writes "a", "a and b" or "a, b and c", with the given conjunction.
func List(items []string, conjunction string) string { return inflect.WordSeries(items, conjunction) }

// Capital begins a phrase with a capital letter.
func Capital(phrase string) string {
	if phrase == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(phrase)
	return string(unicode.ToUpper(first)) + phrase[size:]
}

// Sentence gives a phrase its capital and its full stop.
func Sentence(phrase string) string {
	if strings.TrimRight(phrase, ".?!") == phrase && phrase != "" {
		phrase += "."
	}
	return Capital(phrase)
}

// Shorten cuts s to at most limit characters, the last of them "…" if any were lost.
func Shorten(s string, limit int) string {
	count, cut := 0, 0
	for offset := range s {
		if count == limit {
			return s[:cut] + "…"
		}
		count, cut = count+1, offset
	}
	return s
}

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

// Stopwatch writes a time as 3:07 or 1:03:07.
func Stopwatch(d time.Duration) string {
	seconds := int(d / time.Second)
	if d < time.Hour {
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}
