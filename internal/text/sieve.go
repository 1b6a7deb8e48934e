package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/gridbot/gridbot/internal/mistake"
)

// Layout is what a puzzle's format must tell the reader.
type Layout struct {
	// MaxLineBytes bounds one line for a [Scanner]. Zero means 1 MiB.
	MaxLineBytes int
	// KeepBlank passes empty lines on, for formats in which they are data.
	KeepBlank bool
	// IsData saves a line such as "RRB" from being taken for a title. It may be nil.
	IsData func(line string) bool
}

// A Sieve is given a file's lines in order, and holds back code fences, blank lines and the title.
type Sieve struct {
	Layout
	sawData, pastTitle    bool
	firstTitle, lastTitle int
}

// Sift returns the line after [Clean] and without its fence, and whether to read it.
// Spaces stay, so that columns do.
func (s *Sieve) Sift(number int, raw []byte) (line string, keep bool) {
	line, fenced := s.unfence(Clean(string(raw)))
	switch {
	case strings.TrimSpace(line) == "":
		return line, s.KeepBlank && !fenced
	case !s.pastTitle && !s.isData(line) && isTitle(line, raw):
		if s.firstTitle == 0 {
			s.firstTitle = number
		}
		s.lastTitle = number
		return "", false
	}
	// A spreadsheet's empty row, such as ";;;", may stand between a title and a header.
	s.sawData, s.pastTitle = true, s.pastTitle || strings.Trim(line, " \t,;\"") != ""
	return line, true
}

// Notes tells the user what was skipped.
func (s *Sieve) Notes() []string {
	switch s.firstTitle {
	case 0:
		return nil
	case s.lastTitle:
		return []string{fmt.Sprintf("skipped line %d as a title", s.firstTitle)}
	}
	return []string{fmt.Sprintf("skipped lines %d to %d as a title", s.firstTitle, s.lastTitle)}
}

// Empty returns a mistake if no line so far was data.
func (s *Sieve) Empty() error {
	switch {
	case s.sawData:
		return nil
	case s.firstTitle > 0:
		return mistake.At(s.firstTitle, 0, "this reads as a title, and no puzzle follows it")
	}
	return mistake.New("the input is empty")
}

func (s *Sieve) isData(line string) bool { return s.IsData != nil && s.IsData(line) }

// unfence removes the backticks at either end of a line, and the name of a language after an opening fence.
func (s *Sieve) unfence(line string) (inner string, fenced bool) {
	trimmed := strings.TrimSpace(line)
	inner = strings.Trim(trimmed, "`")
	opens, closes := strings.HasPrefix(trimmed, "```"), strings.HasSuffix(trimmed, "```")
	span := len(trimmed) > 2 && trimmed[0] == '`' && trimmed[len(trimmed)-1] == '`'
	switch {
	case !opens && !closes && !span:
		return line, false
	case opens && !closes && isLanguage(inner) && !s.isData(inner):
		return "", true
	case !s.KeepBlank:
		return strings.Repeat(" ", strings.Index(line, inner)) + inner, true
	case closes && !opens:
		return strings.TrimRight(strings.TrimRight(line, " \t"), "`"), true
	}
	return inner, true
}

func isLanguage(name string) bool {
	return strings.Trim(name, "abcdefghijklmnopqrstuvwxyz") == ""
}

// Clean makes every odd space a plain one and drops characters that nobody sees,
// such as an emoji's variation selector. Tabs stay. A line that is not UTF-8 is
// read as Windows-1252, in which Notepad and Excel save "…" and no-break spaces.
func Clean(line string) string {
	if !utf8.ValidString(line) {
		line, _ = charmap.Windows1252.NewDecoder().String(line) // Every byte has a meaning, so it cannot fail.
	}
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

const shortestWord = 3

func hasWord(line string) bool {
	run := 0
	for _, r := range line {
		if !unicode.IsLetter(r) && (run == 0 || !unicode.IsMark(r)) {
			run = 0
		} else if run++; run == shortestWord {
			return true
		}
	}
	return false
}

// isTitle looks for a word. In an unknown encoding, any high byte may be a letter.
func isTitle(line string, raw []byte) bool {
	if utf8.Valid(raw) {
		return hasWord(line)
	}
	const ellipsis, noBreakSpace = 0x85, 0xA0
	letters := make([]byte, len(raw))
	for i, b := range raw {
		// One byte over and over is a sign, such as a dot, rather than a word.
		if letters[i] = b; b >= utf8.RuneSelf && b != ellipsis && b != noBreakSpace && (i < 2 || b != raw[i-1] || b != raw[i-2]) {
			letters[i] = 'a'
		}
	}
	return hasWord(string(letters))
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
