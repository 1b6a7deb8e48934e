package text

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/gridbot/gridbot/internal/mistake"
)

// Layout is what a puzzle's format must tell the reader.
type Layout struct {
	// MaxLineBytes bounds one line for the [Scanner]. Zero means 1 MiB.
	MaxLineBytes int
	// KeepBlank passes empty lines on, for formats in which they are data.
	KeepBlank bool
	// IsData saves a line such as "RRB" from being taken for a title. It may be nil.
	IsData func(line string) bool
}

// A Scanner streams the lines of data in a file, in the manner of [bufio.Scanner].
// It skips code fences, blank lines and the title. Spaces stay, so that columns do.
type Scanner struct {
	layout                Layout
	lines                 *bufio.Scanner
	line                  Line
	err                   error
	sawData, pastTitle    bool
	firstTitle, lastTitle int
}

// NewScanner starts to read r. Whatever is wrong with it is reported by [Scanner.Err].
func NewScanner(r io.Reader, layout Layout) *Scanner {
	layout.MaxLineBytes = cmp.Or(layout.MaxLineBytes, 1<<20)
	decoded, err := Decode(r)
	lines := bufio.NewScanner(decoded)
	lines.Buffer(nil, layout.MaxLineBytes+len("\n"))
	return &Scanner{layout: layout, lines: lines, err: err}
}

// ScanTyped starts to read typed text, which has no title, though it may have a code fence.
func ScanTyped(typed string) *Scanner {
	return NewScanner(strings.NewReader(typed), Layout{IsData: func(line string) bool { return line != "text" }})
}

// Scan moves to the next line of data, and returns false at the end or on an error.
func (s *Scanner) Scan() bool {
	for s.err == nil && s.lines.Scan() {
		line, fenced := s.unfence(Clean(s.lines.Text()))
		s.line = Line{s.line.Number + 1, line}
		switch {
		case strings.TrimSpace(line) == "":
			if s.layout.KeepBlank && !fenced {
				return true
			}
		case !s.pastTitle && !s.isData(line) && isTitle(line):
			s.firstTitle, s.lastTitle = cmp.Or(s.firstTitle, s.line.Number), s.line.Number
		case strings.ContainsAny(line, "\x00\uFFFD"):
			s.err = mistake.At(s.line.Number, 0, "%w", ErrNotUTF8)
		default:
			// A spreadsheet's empty row, such as ";;;", may stand between a title and a header.
			s.sawData, s.pastTitle = true, s.pastTitle || strings.Trim(line, " \t,;\"") != ""
			return true
		}
	}
	if s.err = cmp.Or(s.err, s.lines.Err()); errors.Is(s.err, bufio.ErrTooLong) {
		s.err = mistake.At(s.line.Number+1, 0, "this line is longer than the limit of %d bytes", s.layout.MaxLineBytes)
	}
	return false
}

// Line returns the line that Scan found, after [Clean] and without its fence.
func (s *Scanner) Line() Line { return s.line }

// Err says why Scan stopped. A file with no data is a mistake, unless blank lines are data and it had one.
func (s *Scanner) Err() error {
	switch {
	case s.err != nil, s.sawData, s.layout.KeepBlank && s.line.Number > s.lastTitle:
		return s.err
	case s.firstTitle > 0:
		return mistake.At(s.firstTitle, 0, "%w", ErrOnlyTitle)
	}
	return mistake.New("the input is empty")
}

// Notes tells the user what was skipped.
func (s *Scanner) Notes() []string {
	if s.firstTitle == 0 {
		return nil
	}
	return []string{TitleNote(s.firstTitle, s.lastTitle)}
}

// TitleNote tells the user that the lines from first to last were skipped.
func TitleNote(first, last int) string {
	if first == last {
		return fmt.Sprintf("skipped line %d as a title", first)
	}
	return fmt.Sprintf("skipped lines %d to %d as a title", first, last)
}

// ErrNotUTF8 is in the mistake of data in an encoding that cannot be told.
var ErrNotUTF8 = errors.New(
	`this is not UTF-8 text: save the file with the encoding "UTF-8", or from a spreadsheet as "CSV UTF-8"`)

// ErrOnlyTitle is in the mistake of a file that has nothing below its title.
var ErrOnlyTitle = errors.New("this reads as a title, and no puzzle follows it")

func (s *Scanner) isData(line string) bool { return s.layout.IsData != nil && s.layout.IsData(line) }

// unfence removes the backticks at either end of a line, and the name of a language after an opening fence.
func (s *Scanner) unfence(line string) (inner string, fenced bool) {
	trimmed := strings.TrimSpace(line)
	inner = strings.Trim(trimmed, "`")
	opens, closes := strings.HasPrefix(trimmed, "```"), strings.HasSuffix(trimmed, "```")
	span := len(trimmed) > 2 && trimmed[0] == '`' && trimmed[len(trimmed)-1] == '`'
	switch {
	case !opens && !closes && !span:
		return line, false
	case opens && !closes && isLanguage(inner) && !s.isData(inner):
		return "", true
	case !s.layout.KeepBlank:
		return strings.Repeat(" ", strings.Index(line, inner)) + inner, true
	case closes && !opens:
		return strings.TrimRight(strings.TrimRight(line, " \t"), "`"), true
	}
	return inner, true
}

// IsFence reports whether a line only opens or closes a code block.
func IsFence(line string) bool {
	language, fenced := strings.CutPrefix(strings.TrimSpace(line), "```")
	return fenced && isLanguage(language)
}

func isLanguage(name string) bool {
	return strings.Trim(name, "abcdefghijklmnopqrstuvwxyz") == ""
}

const shortestWord = 3

func hasWord(line string) bool {
	run := 0
	for _, r := range line {
		run++
		if !unicode.IsLetter(r) && (run == 1 || !unicode.IsMark(r)) {
			run = 0
		}
		if run == shortestWord || unicode.In(r, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana) {
			return true
		}
	}
	return false
}

// isTitle looks for a word. Bytes that are not UTF-8 may be letters in another
// encoding, unless they follow something else, as dots do in a row of cells.
func isTitle(line string) bool {
	foreignWord := func(field string) bool {
		rest := strings.TrimLeftFunc(field, unicode.IsLetter)
		letters := len(field) - len(rest) + strings.Count(rest, "\uFFFD")
		return strings.HasPrefix(rest, "\uFFFD") && letters >= shortestWord
	}
	return !strings.Contains(line, "\x00") && (hasWord(line) || slices.ContainsFunc(strings.Fields(line), foreignWord))
}
