package connect

import (
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

// readDrawing reads a given board with lines drawn in, in any letter
// case and on one line or many. It returns rows in which the given letters are
// capitals, the drawn cells lowercase, and the empty ones spaces.
func readDrawing(r io.Reader, given []string) ([]string, error) {
	board, width := strings.Join(given, ""), len(given[0])
	isCell := func(r rune) bool {
		return r <= unicode.MaxASCII && strings.ContainsRune(board, unicode.ToUpper(r)) ||
			strings.ContainsRune(" "+emptyMarks, r)
	}
	lines, _, err := readLines(r, func(line string) bool {
		strangers := slices.DeleteFunc([]rune(line), func(r rune) bool { return isCell(r) || !unicode.IsLetter(r) })
		return len(strangers) < 2
	})
	if err != nil {
		return nil, err
	}
	for _, line := range lines {
		if at := strings.IndexFunc(line.Text, func(r rune) bool { return !isCell(r) && !isGap(r) }); at >= 0 {
			return nil, line.Unexpected(at, `one of the board's letters, or "." for an empty cell`)
		}
	}
	cells, err := drawnCells(lines, width, len(given))
	if err != nil {
		return nil, err
	}
	drawn := []byte(strings.ToLower(cells))
	for i, letter := range board {
		if letter == ' ' {
			continue
		}
		if rune(drawn[i]) != unicode.ToLower(letter) {
			return nil, mistake.New("row %d, column %d must keep the board's letter %c", i/width+1, i%width+1, letter)
		}
		drawn[i] = byte(letter)
	}
	var rows []string
	for row := range slices.Chunk(drawn, width) {
		rows = append(rows, string(row))
	}
	return rows, nil
}

func isGap(r rune) bool { return strings.ContainsRune(" \t/,;|", r) }

// drawnCells returns all cells in one string. Spaces are gaps if the
// cells add up without them, and else empty cells, as the solver writes them.
func drawnCells(lines []text.Line, width, height int) (string, error) {
	var whole, padded string
	for _, line := range lines {
		whole += line.Text + "/"
		if row := strings.TrimRight(line.Text, " "); len(row) <= width {
			padded += row + strings.Repeat(" ", width-len(row))
		}
	}
	unmark := strings.NewReplacer(".", " ", "_", " ", "0", " ", "…", "   ")
	groups := strings.FieldsFunc(whole, isGap)
	cells := unmark.Replace(strings.Join(groups, ""))
	hasFullStop := len(groups) == height && len(groups[height-1]) == width+1 && groups[height-1][width] == '.'
	if len(cells) == width*height || len(cells) == width*height+1 && hasFullStop {
		return cells[:width*height], nil
	}
	hasSpaces := strings.Contains(whole, " ") && !strings.ContainsAny(whole, emptyMarks+"\t,;|")
	fits := len(padded) == width*len(lines) && len(strings.TrimRight(padded, " ")) <= width*height
	if hasSpaces && fits && !strings.Contains(padded, "/") {
		return (padded + strings.Repeat(" ", width*height))[:width*height], nil
	}
	for i, group := range groups {
		if count := len(unmark.Replace(group)); count != width && len(groups) == height {
			return "", mistake.New("row %d has %s, but the board is %d wide", i+1, english.Count(count, "cell"), width)
		}
	}
	return "", mistake.New(`write the whole board: %d rows of %d cells, with "." for an empty cell`, height, width)
}
