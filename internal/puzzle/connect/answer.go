package connect

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/slice"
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
	return slice.Map(slices.Collect(slices.Chunk(drawn, width)), func(row []byte) string { return string(row) }), nil
}

func isGap(r rune) bool { return strings.ContainsRune(" \t/,;|", r) }

// drawnCells returns all cells in one string. Spaces are gaps if the
// cells add up without them, and else empty cells, as the solver writes them.
func drawnCells(lines []text.Line, width, height int) (string, error) {
	whole := strings.Join(slice.Map(lines, func(line text.Line) string { return line.Text }), "/")
	unmark := strings.NewReplacer(".", " ", "_", " ", "0", " ", "…", "   ")
	groups := strings.FieldsFunc(whole, isGap)
	cells := unmark.Replace(strings.Join(groups, ""))
	hasFullStop := len(groups) == height && len(groups[height-1]) == width+1 && groups[height-1][width] == '.'
	if len(cells) == width*height || len(cells) == width*height+1 && hasFullStop {
		return cells[:width*height], nil
	}
	hasSpaces := strings.Contains(whole, " ") && !strings.ContainsAny(whole, emptyMarks+"\t,;|")
	if padded, fits := padRows(lines, width, height); hasSpaces && fits {
		return padded, nil
	}
	for i, group := range groups {
		if count := len(unmark.Replace(group)); count != width && len(groups) == height {
			return "", mistake.New("row %d has %s, but the board is %d wide", i+1, english.Count(count, "cell"), width)
		}
	}
	return "", mistake.New(`write the whole board: %d rows of %d cells, with "." for an empty cell`, height, width)
}

// padRows takes a line for each row, and gives back the spaces that were lost at the ends of the rows and below them.
func padRows(lines []text.Line, width, height int) (cells string, fits bool) {
	lines = trimEnd(lines)
	padded := bytes.Repeat([]byte{' '}, width*height)
	for i, line := range lines {
		row := strings.TrimRight(line.Text, " ")
		if i == height || len(row) > width || strings.Contains(row, "/") {
			return "", false
		}
		copy(padded[i*width:], row)
	}
	return string(padded), true
}
