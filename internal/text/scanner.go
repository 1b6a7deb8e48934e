package text

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"iter"
	"regexp"
	"strings"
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

// A Scanner streams the lines of data in a file, in the manner of [bufio.Scanner].
type Scanner struct {
	filter Filter
	lines  *bufio.Scanner
	line   Line
	err    error
}

// NewScanner starts to read r. Whatever is wrong with it is reported by [Scanner.Err].
func NewScanner(r io.Reader, layout Layout) *Scanner {
	layout.MaxLineBytes = cmp.Or(layout.MaxLineBytes, 1<<20)
	decoded, err := Decode(r)
	lines := bufio.NewScanner(decoded)
	lines.Buffer(nil, layout.MaxLineBytes+len("\n"))
	return &Scanner{filter: Filter{Layout: layout}, lines: lines, err: err}
}

// ScanTyped starts to read typed text, which has no title, though it may have a code fence.
func ScanTyped(typed string) *Scanner {
	return NewScanner(strings.NewReader(typed), Layout{IsData: func(line string) bool { return line != "text" }})
}

// Scan moves to the next line of data, and returns false at the end or on an error.
func (s *Scanner) Scan() bool {
	if s.err != nil {
		return false
	}
	for s.lines.Scan() {
		s.line.Number++
		var keep bool
		s.line.Text, keep, s.err = s.filter.Line(s.line.Number, s.lines.Bytes())
		if keep || s.err != nil {
			return keep
		}
	}
	s.err = s.lines.Err()
	if errors.Is(s.err, bufio.ErrTooLong) {
		s.err = mistake.At(s.line.Number+1, 0, "this line is longer than the limit of %d bytes", s.filter.MaxLineBytes)
	}
	return false
}

// Line returns the line that Scan found.
func (s *Scanner) Line() Line { return s.line }

// Err says why Scan stopped. A file with no data is a mistake, unless blank lines are data and it had one.
func (s *Scanner) Err() error {
	if s.err != nil || s.filter.KeepBlank && s.line.Number > s.filter.lastTitle {
		return s.err
	}
	return s.filter.Empty()
}

// Notes tells the user what was skipped.
func (s *Scanner) Notes() []string { return s.filter.Notes() }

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
