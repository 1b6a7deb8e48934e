package connect

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/text"
)

const maxTitleLines = 200

// mayBeRow leaves the scanner only foreign titles and a code fence's language. As any letter
// may be a label, other titles can be told from rows only beside the board.
func mayBeRow(line string) bool {
	foreign := slices.DeleteFunc([]rune(line), func(r rune) bool { return r <= unicode.MaxASCII || r == '…' })
	languages := []string{"text", "txt", "plain", "plaintext", "csv", "tsv"}
	return !slices.Contains(languages, line) && (len(foreign) < 3 || isDotted(line))
}

func words(line string) []string {
	return strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsLetter(r) })
}

func isWord(letters string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values([]rune(strings.ToLower(letters)))))) >= 3
}

func hasWord(line string) bool { return slices.ContainsFunc(words(line), isWord) }

// isDotted reports whether a line has too many marks of empty cells to be prose.
func isDotted(line string) bool {
	marks := strings.Count(line, ".") + strings.Count(line, "_") + 3*strings.Count(line, "…")
	return marks > 0 && 3*marks >= len(strings.ReplaceAll(line, " ", ""))
}

func isComment(line string) bool {
	rest, ok := strings.CutPrefix(strings.TrimSpace(line), "#")
	return ok && (strings.Trim(rest, "#") == "" || !isDotted(rest) && (rest[0] == ' ' || hasWord(rest)))
}

// titleLines counts the lines down to the last one of a title.
func (p part) titleLines() (count int) {
	for i, line := range p.lines[:min(len(p.lines), maxTitleLines)] {
		if isTitle(line.Text, p.lines[i+1:]) {
			count = i + 1
		} else if hasText(line) {
			break
		}
	}
	return count
}

// isProse reports whether a line has a word like "board" or "Board".
func isProse(line string) bool {
	return slices.ContainsFunc(words(line), func(word string) bool {
		return isWord(word) && !strings.ContainsFunc(word[1:], unicode.IsUpper)
	})
}

// isTitle reports whether a line has a word, and does not look like one more of the rows beside it.
func isTitle(line string, beside []text.Line) bool {
	trimmed := strings.TrimSpace(line)
	spaced, dotted := strings.Contains(trimmed, " "), strings.ContainsAny(trimmed, "._")
	switch {
	case isComment(line), strings.HasPrefix(line, "sep="): // Excel names a file's delimiter so.
		return true
	case !hasWord(line), isDotted(line), !spaced && strings.Contains(strings.TrimRight(trimmed, "."), ".."),
		startsAsRow(trimmed, beside):
		return false
	case spaced && (isProse(line) || strings.ContainsAny(line, "():=")):
		return true
	case isProse(line) && !dotted && unicode.IsUpper(rune(trimmed[0])):
		return true
	}
	rows := surveyRows(beside)
	switch {
	case isProse(line) && (!dotted && !rows.lowercase || dotted && !rows.marked):
		return true
	case rows.marked:
		return spaced || len(trimmed) != rows.widest && (!dotted || isProse(line) || strings.Contains(line, "_"))
	case rows.ragged: // Spaces were trimmed, so a row may be short.
		return len(trimmed) > max(rows.widest, rows.count+1)
	}
	return rows.count > 0 && len(line) != rows.widest
}

var emptyBetweenCells = regexp.MustCompile(`^\S*[^\s,;][,;\t]{2,}[^\s,;]+(?:[,;\t]|$)`)

// startsAsRow finds a row with a remark, as in "A..A easy", and a spreadsheet's row with words for labels.
func startsAsRow(line string, beside []text.Line) bool {
	first, _, spaced := strings.Cut(line, " ")
	if !spaced {
		return emptyBetweenCells.MatchString(line) && len(beside) > 0 && strings.ContainsAny(beside[0].Text, ",;\t")
	}
	if !strings.Contains(strings.TrimSuffix(first, "."), ".") {
		return false
	}
	rows := surveyRows(beside)
	return rows.marked && len(first) == rows.widest
}

// A survey is what some rows have in common.
type survey struct {
	count, widest             int
	marked, ragged, lowercase bool
}

// surveyRows looks at no more lines than a board has. With marks, the last row gives the width.
func surveyRows(lines []text.Line) (s survey) {
	for _, line := range trimEnd(lines[:min(len(lines), engine.MaxLabelledSide)]) {
		if isComment(line.Text) || isProse(line.Text) && !isDotted(line.Text) || s.count == 0 && line.Text == "" {
			continue
		}
		s.lowercase = s.lowercase || strings.ContainsFunc(line.Text, unicode.IsLower)
		s.ragged = s.ragged || s.count > 0 && len(line.Text) != s.widest
		s.count++
		if strings.ContainsAny(line.Text, emptyMarks) {
			s.marked, s.widest = true, len(strings.ReplaceAll(line.Text, " ", ""))
		} else if !s.marked {
			s.widest = max(s.widest, len(line.Text))
		}
	}
	return s
}
