package text

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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

// A Filter is given a file's lines in order, and holds back code fences, blank lines and the title.
type Filter struct {
	Layout
	sawData, pastTitle    bool
	firstTitle, lastTitle int
}

// Line returns the line after [Clean] and without its fence, and whether to read it.
// Spaces stay, so that columns do.
func (f *Filter) Line(number int, raw []byte) (line string, keep bool, err error) {
	line, fenced := f.unfence(Clean(string(raw)))
	switch {
	case strings.TrimSpace(line) == "":
		return line, f.KeepBlank && !fenced, nil
	case !f.pastTitle && !f.isData(line) && isTitle(line):
		if f.firstTitle == 0 {
			f.firstTitle = number
		}
		f.lastTitle = number
		return "", false, nil
	case strings.ContainsAny(line, "\x00\uFFFD"):
		return "", false, mistake.At(number, 0, "%w", ErrNotUTF8)
	}
	// A spreadsheet's empty row, such as ";;;", may stand between a title and a header.
	f.sawData, f.pastTitle = true, f.pastTitle || strings.Trim(line, " \t,;\"") != ""
	return line, true, nil
}

// Notes tells the user what was skipped.
func (f *Filter) Notes() []string {
	if f.firstTitle == 0 {
		return nil
	}
	return []string{TitleNote(f.firstTitle, f.lastTitle)}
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

// Empty returns a mistake if no line so far was data.
func (f *Filter) Empty() error {
	switch {
	case f.sawData:
		return nil
	case f.firstTitle > 0:
		return mistake.At(f.firstTitle, 0, "%w", ErrOnlyTitle)
	}
	return mistake.New("the input is empty")
}

func (f *Filter) isData(line string) bool { return f.IsData != nil && f.IsData(line) }

// unfence removes the backticks at either end of a line, and the name of a language after an opening fence.
func (f *Filter) unfence(line string) (inner string, fenced bool) {
	trimmed := strings.TrimSpace(line)
	inner = strings.Trim(trimmed, "`")
	opens, closes := strings.HasPrefix(trimmed, "```"), strings.HasSuffix(trimmed, "```")
	span := len(trimmed) > 2 && trimmed[0] == '`' && trimmed[len(trimmed)-1] == '`'
	switch {
	case !opens && !closes && !span:
		return line, false
	case opens && !closes && isLanguage(inner) && !f.isData(inner):
		return "", true
	case !f.KeepBlank:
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
