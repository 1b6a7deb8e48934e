package connect

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

// A part is some lines of a file, and what is known of the board in them.
type part struct {
	lines         []text.Line
	head          text.Line // the size line or the address, if there is one
	stated, asked Size      // by the size line, and by the user
	titled        bool      // a title stood above
}

// readCollection returns one entry or more. Since "1 2" may be a size or a row, and an empty line
// may separate two boards or two rows, it takes the reading that makes sense.
func (p part) readCollection() []Entry {
	headed := readParts(p.splitAtHeads())
	if len(headed) > 0 && !slices.ContainsFunc(headed, func(e Entry) bool { return e.Err != nil }) {
		return headed
	}
	whole := p.read()
	if whole.Err != nil && len(headed) > 0 && !errors.Is(whole.Err, errSolved) {
		return headed
	}
	paragraphs := readParts(p.splitAtGaps())
	sound := slices.DeleteFunc(slices.Clone(paragraphs), func(e Entry) bool {
		return e.Board.Height() < 2 || len(e.Board.Pairs()) == 0
	})
	switch {
	case len(paragraphs) < 2:
	case whole.Err != nil && 2*len(sound) > len(paragraphs):
		return paragraphs
	case len(sound) == len(paragraphs) && p.asked == Size{}:
		tallest := slices.MaxFunc(sound, func(a, b Entry) int { return a.Board.Height() - b.Board.Height() }).Board
		whole.Err = askSize(p.lines[0].Number, "the empty lines may lie inside one board or between several",
			"write a size line above each board",
			Size{tallest.Width(), tallest.Height()}, Size{whole.Board.Width(), whole.Board.Height()})
	}
	return []Entry{whole}
}

// read skips a title only if the lines make no board with it.
func (p part) read() Entry {
	if p.stated != (Size{}) { // Comments and the title of the next board may follow the rows.
		p.lines = trimEnd(slices.DeleteFunc(slices.Clone(p.lines), func(l text.Line) bool { return isComment(l.Text) }))
		for len(p.lines) > p.stated.Height && mayBeTitle(p.lines[len(p.lines)-1].Text) {
			p.lines = trimEnd(p.lines[:len(p.lines)-1])
		}
	}
	entry := p.readRows()
	if entry.Err == nil || errors.Is(entry.Err, errSolved) || p.head.Number > 0 {
		return entry
	}
	title := p.titleLines()
	switch {
	case title == 0 && len(p.lines) > 1 && mayBeTitle(p.lines[0].Text):
		return Entry{Err: mistake.New(`%w; if line %d is a title, start it with "# "`, entry.Err, p.lines[0].Number)}
	case title == 0:
		return entry
	case title >= len(trimEnd(p.lines)):
		return Entry{Err: mistake.New("found no board: %s", forms)}
	}
	note := text.TitleNote(p.lines[slices.IndexFunc(p.lines, hasText)].Number, p.lines[title-1].Number)
	p.lines, p.titled = p.lines[title:], true
	entry = p.readRows()
	entry.Notes = slices.Insert(entry.Notes, 0, note)
	return entry
}

// readParts passes over parts that hold only titles, and stops just past the limit.
func readParts(parts []part) (entries []Entry) {
	for _, p := range parts {
		if len(entries) <= MaxBoards && (p.head.Number > 0 || p.titleLines() < len(trimEnd(p.lines))) {
			entries = append(entries, p.read())
		}
	}
	return entries
}

// splitAtHeads starts a part at each address and size line. It returns nil if there is none.
func (p part) splitAtHeads() []part {
	bare := part{asked: p.asked, titled: p.titled}
	parts := []part{bare}
	for i, line := range p.lines {
		last := &parts[len(parts)-1]
		size, isSize := sizeIn(line.Text)
		afterRow := i > 0 && hasText(p.lines[i-1]) && !mayBeTitle(p.lines[i-1].Text)
		sized := last.stated != Size{}
		complete := sized && len(last.lines) >= last.stated.Height
		switch {
		case address().MatchString(line.Text):
			parts = append(parts, part{head: line, asked: p.asked}, bare)
		case size.Width*size.Height > 0 && (complete || !afterRow && (!sized || len(last.lines) > 0)):
			parts = append(parts, part{head: line, stated: size, asked: p.asked})
		case isSize && size == Size{} && complete: // "0 0" ends some collections.
			parts = append(parts, bare)
		default:
			last.lines = append(last.lines, line)
		}
	}
	if len(parts) == 1 {
		return nil
	}
	return parts
}

// splitAtGaps starts a part after each empty line and at each comment, unless empty lines are rows.
func (p part) splitAtGaps() []part {
	if p.notation() == withSpaces {
		return nil
	}
	parts := []part{{asked: p.asked}}
	for _, line := range p.lines {
		if last := &parts[len(parts)-1]; line.Text != "" && !isComment(line.Text) {
			last.lines = append(last.lines, line)
		} else {
			parts = append(parts, part{asked: p.asked})
		}
	}
	return parts
}

// trimEnd drops the empty lines at the end.
func trimEnd(lines []text.Line) []text.Line {
	for len(lines) > 0 && isBlank(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// atoi reads a few digits.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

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
var emptyCellsPattern = lazy.MustCompile(`^\S*(?:\.\.[^.\s]|[^.\s]\.\.$|[^\s,;][,;\t]{2,}[^\s,;])`)

// mayBeTitle reports whether a line has a word, and no empty cells.
func mayBeTitle(line string) bool {
	return isComment(line) || firstWord(line) != "" && !isDotted(line) && !emptyCellsPattern().MatchString(line)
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
