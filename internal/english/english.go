// Package english writes numbers, lists and sentences for people to read.
package english

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	inflect "github.com/dustin/go-humanize/english"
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
