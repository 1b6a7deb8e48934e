package connect

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/gridbot/gridbot/internal/text"
)

// mayBeRow leaves the scanner only foreign titles and a code fence's language. As any letter
// may be a label, other titles can be told from rows only beside the board.
func mayBeRow(line string) bool {
	foreign := slices.DeleteFunc([]rune(line), func(r rune) bool { return r <= unicode.MaxASCII || r == '…' })
	return !slices.Contains([]string{"text", "txt", "csv", "tsv"}, line) && (len(foreign) < 3 || isDotted(line))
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
func (p part) titleLines() int {
	var rows []string
	for _, line := range p.lines {
		if !isComment(line.Text) && (!hasWord(line.Text) || isDotted(line.Text)) {
			rows = append(rows, line.Text)
		}
	}
	narrowest, widest := rowLengths(rows)
	count := 0
	for i, line := range p.lines {
		if isTitle(line.Text, narrowest, widest) {
			count = i + 1
		} else if hasText(line) {
			break
		}
	}
	return count
}

// rowLengths says how long another row like these could be. Spaces at the end of a row may have been trimmed.
func rowLengths(rows []string) (narrowest, widest int) {
	for _, row := range rows {
		if strings.ContainsAny(row, emptyMarks) {
			return len(strings.TrimSpace(row)), len(strings.TrimSpace(row))
		}
		widest = max(widest, len(row))
	}
	if slices.ContainsFunc(rows, func(row string) bool { return row != "" && len(row) != widest }) {
		return 0, max(widest, len(rows)+1)
	}
	return widest, widest
}

// isTitle reports whether a line has a word, and does not look like a row of a length.
func isTitle(line string, narrowest, widest int) bool {
	if isComment(line) || strings.HasPrefix(line, "sep=") { // Excel names a file's delimiter so.
		return true
	}
	if !hasWord(line) || isDotted(line) {
		return false
	}
	trimmed := strings.TrimSpace(line)
	prose := slices.ContainsFunc(words(line), func(word string) bool {
		return isWord(word) && !strings.ContainsFunc(word[1:], unicode.IsUpper)
	})
	spaced, dotted := strings.Contains(trimmed, " "), strings.Contains(trimmed, ".")
	switch {
	case prose && (spaced || !dotted && unicode.IsUpper(rune(trimmed[0]))):
		return true
	case dotted && !spaced && (!prose || strings.Contains(trimmed, "..")):
		return false
	}
	return len(line) < narrowest || len(trimmed) > widest
}

func titleNote(lines []text.Line) string {
	first, last := lines[slices.IndexFunc(lines, hasText)].Number, lines[len(lines)-1].Number
	if first == last {
		return fmt.Sprintf("skipped line %d as a title", first)
	}
	return fmt.Sprintf("skipped lines %d to %d as a title", first, last)
}
