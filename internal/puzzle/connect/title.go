package connect

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// mayBeRow leaves the scanner only foreign titles and a code fence's language. As any letter
// may be a label, other titles can be told from rows only beside the board.
func mayBeRow(line string) bool {
	foreign := strings.ContainsFunc(line, func(r rune) bool { return r > unicode.MaxASCII && r != '…' })
	languages := []string{"text", "txt", "plain", "plaintext", "csv", "tsv"}
	return !slices.Contains(languages, line) && (!foreign || isDotted(line))
}

// firstWord returns the first run of letters that has three different ones, or "".
func firstWord(line string) string {
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if len(slices.Compact(slices.Sorted(slices.Values([]rune(strings.ToLower(word)))))) >= 3 {
			return word
		}
	}
	return ""
}

// isDotted reports whether a line has too many marks of empty cells to be prose.
func isDotted(line string) bool {
	marks := strings.Count(line, ".") + strings.Count(line, "_") + 3*strings.Count(line, "…")
	return marks > 0 && 3*marks >= len(strings.ReplaceAll(line, " ", ""))
}

// isComment also accepts the line in which Excel names a file's delimiter.
func isComment(line string) bool {
	rest, ok := strings.CutPrefix(strings.TrimSpace(line), "#")
	return strings.HasPrefix(line, "sep=") ||
		ok && (strings.Trim(rest, "#") == "" || !isDotted(rest) && (rest[0] == ' ' || firstWord(rest) != ""))
}

// emptyCellsPattern matches "ABC..", and a spreadsheet's "red,,red".
var emptyCellsPattern = regexp.MustCompile(`^\S*(?:\.\.[^.\s]|[^.\s]\.\.$|[^\s,;][,;\t]{2,}[^\s,;])`)

// mayBeTitle reports whether a line has a word, and no empty cells.
func mayBeTitle(line string) bool {
	return isComment(line) || firstWord(line) != "" && !isDotted(line) && !emptyCellsPattern.MatchString(line)
}

// titleLines counts the lines down to the last one of a title: each has a word, and is unlike the board's rows.
func (p part) titleLines() (count int) {
	var rows []string
	for _, line := range p.lines {
		if hasText(line) && !mayBeTitle(line.Text) {
			rows = append(rows, line.Text)
		}
	}
	all, width := strings.Join(rows, ""), 0
	marked, lowercase := strings.ContainsAny(all, emptyMarks), strings.ContainsFunc(all, unicode.IsLower)
	for _, row := range rows {
		width = max(width, len(row))
	}
	ragged := len(all) < width*len(rows)
	for i, line := range p.lines {
		if isBlank(line) {
			continue
		}
		first, _, spaced := strings.Cut(strings.TrimSpace(line.Text), " ")
		word, dotted := firstWord(line.Text), strings.Contains(first, ".")
		prose := word != "" && word[1:] == strings.ToLower(word[1:])
		switch {
		case isComment(line.Text):
		case !mayBeTitle(line.Text), marked && dotted && len(first) == width && (!spaced || first[width-1] != '.'),
			spaced && strings.HasSuffix(first, ".."):
			return count
		case prose && (spaced || !lowercase || unicode.IsUpper(rune(first[0]))):
		case marked && (spaced || len(first) != width && !dotted):
		case marked || len(line.Text) <= width || (ragged || len(rows) < 2) && len(line.Text) <= len(p.lines)-i:
			return count
		}
		count = i + 1
	}
	return count
}
