package connect

import (
	"math"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/internal/text"
)

// Parse is [Read] for typed text. On a single line, "/" or spaces part the rows.
func Parse(typed string, size int) ([]Entry, error) {
	if strings.ContainsAny(typed, "\r\n") {
		return Read(strings.NewReader(typed), size)
	}
	rows := breakRows(text.Clean(strings.Trim(typed, "`")))
	entries, err := Read(strings.NewReader(strings.Join(rows, "\n")), size)
	if err == nil && len(rows) == 1 && strings.Contains(rows[0], " ") && entries[0].Board.Height() == 1 {
		entries[0].Notes = append(entries[0].Notes, `read as one row; to part several, put "/" between them`)
	}
	return entries, err
}

// breakRows parts at spaces only where the words show that they are not cells.
// A slash command turns the line ends of a pasted board into spaces.
func breakRows(typed string) []string {
	spaced, words := strings.Fields(typed), text.Fields(typed, " ,;")
	switch {
	case strings.Contains(typed, "?"):
		return spaced
	case strings.Contains(typed, "/"):
		return strings.Split(typed, "/")
	case len(spaced) > 1 && areSheetRows(spaced):
		return spaced
	case len(words) < 2:
		return []string{typed}
	case slices.ContainsFunc(words, isMarkedRow), areDigitRows(words):
		if len(words) > 2 && isNumber(words[0]) && isNumber(words[1]) && len(words[0]) < len(words[2]) {
			return slices.Replace(words, 0, 2, words[0]+" "+words[1]) // A pasted size line.
		}
		return words
	case len(spaced) == len(words) && slices.ContainsFunc(spaced, isEmptyMark):
		return chunkCells(spaced)
	}
	return []string{typed}
}

func isEmptyMark(word string) bool {
	return len(word) == 1 && strings.ContainsAny(word, emptyMarks+"-")
}

func isMarkedRow(word string) bool {
	return len(word) > 1 && !isNumber(word) && strings.ContainsAny(word, emptyMarks+"-")
}

// areSheetRows recognises "A,,A B,,B".
func areSheetRows(words []string) bool {
	commas := strings.Count(words[0], ",")
	differs := func(word string) bool { return strings.Count(word, ",") != commas }
	return commas > 1 && !slices.ContainsFunc(words, differs)
}

// areDigitRows recognises "1001 2002".
func areDigitRows(words []string) bool {
	return len(words[0]) > 2 && strings.Contains(strings.Join(words, ""), "0") &&
		!slices.ContainsFunc(words, func(word string) bool { return !isNumber(word) || len(word) != len(words[0]) })
}

// chunkCells makes rows of single cells, if a size stands before them or they make a square.
func chunkCells(cells []string) (rows []string) {
	width := int(math.Sqrt(float64(len(cells))))
	switch size := sizeLine.FindStringSubmatch(cells[0] + " " + cells[1]); {
	case size != nil && len(cells) > 2 && atoi(size[1])*atoi(size[2]) == len(cells)-2:
		rows, width, cells = []string{size[0]}, atoi(size[1]), cells[2:]
	case width < 3 || width*width != len(cells):
		width = len(cells)
	}
	for row := range slices.Chunk(cells, width) {
		rows = append(rows, strings.Join(row, " "))
	}
	return rows
}
