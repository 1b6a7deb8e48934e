package connect

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"

	"github.com/gridbot/gridbot/internal/text"
)

// A part is some lines of a file, and what is known of the board in them.
type part struct {
	lines         []text.Line
	head          text.Line // the size line or the address, if there is one
	width, height int       // by the size line
	size          int       // as the user asked
	titled        bool      // a title stood above
}

// readCollection returns one entry or more. Since "1 2" may be a size or a row, and an empty line
// may part two boards or two rows, it takes the first reading that makes sense.
func (p part) readCollection() []Entry {
	headed := readParts(p.splitAtHeads())
	if len(headed) > 0 && !slices.ContainsFunc(headed, failed) {
		return headed
	}
	whole := p.read()
	switch {
	case whole.Err != nil && len(headed) > 0 && !errors.Is(whole.Err, errSolved):
		return headed
	case !p.notation().marked: // Empty lines are rows.
		return []Entry{whole}
	}
	paragraphs := readParts(p.splitAtGaps())
	sound := slices.DeleteFunc(slices.Clone(paragraphs), func(e Entry) bool {
		return e.Board.Height() < 2 || len(e.Board.Pairs()) == 0
	})
	switch {
	case len(paragraphs) < 2:
	case whole.Err != nil && 2*len(sound) > len(paragraphs):
		return paragraphs
	case len(sound) == len(paragraphs):
		whole.Notes = append(whole.Notes, "read as one board; to part several, give each a size line")
	}
	return []Entry{whole}
}

func failed(e Entry) bool { return e.Err != nil }

// readParts passes over parts that hold only titles, and stops just past the limit.
func readParts(parts []part) (entries []Entry) {
	for _, p := range parts {
		if len(entries) <= MaxBoards && (p.head.Number > 0 || p.titleLines() < len(trimEnd(p.lines))) {
			entries = append(entries, p.read())
		}
	}
	return entries
}

// sizeLine matches "4 3", "4x3", "4" and a spreadsheet's "4,3,,".
var sizeLine = regexp.MustCompile(`^[\s"]*(\d{1,4})(?:(?:\s*[x×X,;]\s*|\s+|"[,;]")(\d{1,4}))?[\s,;"]*$`)

// splitAtHeads starts a part at each address and size line. It returns nil if there is none.
func (p part) splitAtHeads() []part {
	bare := part{size: p.size, titled: p.titled}
	parts := []part{bare}
	for i, line := range p.lines {
		last, next := &parts[len(parts)-1], part{head: line, size: p.size}
		size := sizeLine.FindStringSubmatch(line.Text)
		if size != nil {
			next.width, next.height = atoi(size[1]), atoi(cmp.Or(size[2], size[1]))
		}
		afterRow := i > 0 && hasText(p.lines[i-1]) && !isComment(p.lines[i-1].Text) && !hasWord(p.lines[i-1].Text)
		complete := last.height > 0 && len(last.lines) >= last.height
		switch {
		case address.MatchString(line.Text):
			parts = append(parts, next, bare)
		case next.width*next.height > 0 && (complete || !afterRow && (last.height == 0 || len(last.lines) > 0)):
			parts = append(parts, next)
		case size != nil && size[2] == "0" && next.width == 0 && complete: // "0 0" ends some collections.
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

// splitAtGaps starts a part after each empty line, and at each comment.
func (p part) splitAtGaps() []part {
	parts := []part{{size: p.size}}
	for _, line := range p.lines {
		if line.Text == "" || isComment(line.Text) {
			parts = append(parts, part{size: p.size})
			continue
		}
		last := &parts[len(parts)-1]
		last.lines = append(last.lines, line)
	}
	return parts
}

// trimEnd drops the empty lines at the end.
func trimEnd(lines []text.Line) []text.Line {
	for len(lines) > 0 && !hasText(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// atoi reads a few digits.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
