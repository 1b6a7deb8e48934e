package notation

import (
	"strings"

	"github.com/gridbot/gridbot/internal/text"
)

// typedLines scans text that has no title, though it may have a code fence.
func typedLines(typed string) *text.Scanner {
	return text.NewScanner(strings.NewReader(typed), text.Layout{IsData: func(line string) bool { return line != "text" }})
}

// fieldsAt splits a line at every run of the characters in gaps.
func fieldsAt(line, gaps string) []string {
	return strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(gaps, r) })
}
