package text

import (
	"bufio"
	"cmp"
	"errors"
	"io"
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

// A Scanner streams the lines of data in a file, in the manner of [bufio.Scanner].
type Scanner struct {
	sieve Sieve
	lines *bufio.Scanner
	line  Line
	err   error
}

// NewScanner starts to read r. Whatever is wrong with it is reported by [Scanner.Err].
func NewScanner(r io.Reader, layout Layout) *Scanner {
	layout.MaxLineBytes = cmp.Or(layout.MaxLineBytes, 1<<20)
	decoded, err := Decode(r)
	lines := bufio.NewScanner(decoded)
	lines.Buffer(nil, layout.MaxLineBytes+len("\n"))
	return &Scanner{sieve: Sieve{Layout: layout}, lines: lines, err: err}
}

// Scan moves to the next line of data, and returns false at the end or on an error.
func (s *Scanner) Scan() bool {
	if s.err != nil {
		return false
	}
	for s.lines.Scan() {
		s.line.Number++
		var keep bool
		if s.line.Text, keep = s.sieve.Sift(s.line.Number, s.lines.Bytes()); keep {
			return true
		}
	}
	if s.err = s.lines.Err(); errors.Is(s.err, bufio.ErrTooLong) {
		s.err = mistake.At(s.line.Number+1, 0, "this line is longer than the limit of %d bytes", s.sieve.MaxLineBytes)
	}
	return false
}

// Line returns the line that Scan found.
func (s *Scanner) Line() Line { return s.line }

// Err says why Scan stopped. A file with no data is a mistake, unless blank lines are data and it had one.
func (s *Scanner) Err() error {
	if s.err != nil || s.sieve.KeepBlank && s.line.Number > s.sieve.lastTitle {
		return s.err
	}
	return s.sieve.Empty()
}

// Notes tells the user what was skipped.
func (s *Scanner) Notes() []string { return s.sieve.Notes() }
