package connect

import (
	"math"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/internal/text"
)

// Parse is [Read] for typed text. On a single line, "/" or spaces separate the rows.
func Parse(typed string, size Size) ([]Entry, error) {
	if strings.ContainsAny(typed, "\r\n") {
		return Read(strings.NewReader(typed), size)
	}
	rows, err := breakRows(text.Clean(strings.Trim(typed, "`")), size)
	if err != nil {
		return nil, err
	}
	return Read(strings.NewReader(strings.Join(rows, "\n")), size)
}

// breakRows breaks at spaces only where the words show that they are not cells.
// A slash command turns the line ends of a pasted board into spaces.
func breakRows(typed string, size Size) ([]string, error) {
	spaced, words := strings.Fields(typed), text.Fields(typed, " ,;")
	hasMark := func(word string) bool { return strings.ContainsAny(word, emptyMarks+"-") }
	isMark := func(word string) bool { return len(word) == 1 && hasMark(word) }
	isMarkedRow := func(word string) bool { return len(word) > 1 && !isNumber(word) && hasMark(word) }
	hasOtherCommas := func(word string) bool { return strings.Count(word, ",") != strings.Count(spaced[0], ",") }
	hasOtherDigits := func(word string) bool { return !isNumber(word) || len(word) != len(words[0]) }
	switch {
	case strings.Contains(typed, "?"):
		return spaced, nil
	case strings.Contains(typed, "/"):
		return strings.Split(typed, "/"), nil
	case len(spaced) > 1 && strings.Count(spaced[0], ",") > 1 && !slices.ContainsFunc(spaced, hasOtherCommas):
		return spaced, nil // as in "A,,A B,,B"
	case len(words) < 2:
	case slices.ContainsFunc(words, isMarkedRow),
		len(words[0]) > 2 && hasMark(typed) && !slices.ContainsFunc(words, hasOtherDigits): // as in "1001 2002"
		if len(words) > 2 && isNumber(words[0]) && isNumber(words[1]) && len(words[0]) < len(words[2]) {
			return slices.Replace(words, 0, 2, words[0]+" "+words[1]), nil // A pasted size line.
		}
		return words, nil
	case len(spaced) == len(words) && slices.ContainsFunc(spaced, isMark):
		return chunkCells(spaced, size)
	}
	return []string{typed}, nil
}

// chunkCells makes rows of single cells: by a size, as a square, or as the only rectangle that they make.
func chunkCells(cells []string, size Size) (rows []string, err error) {
	stated, _ := sizeIn(cells[0] + " " + cells[1])
	width := int(math.Sqrt(float64(len(cells))))
	switch {
	case len(cells) > 2 && stated.Width*stated.Height == len(cells)-2:
		rows, width, cells = []string{cells[0] + " " + cells[1]}, stated.Width, cells[2:]
	case size != Size{} && size.Width*size.Height == len(cells):
		width = size.Width
	case width < 3 || width*width != len(cells):
		var sizes []Size
		for width = 2; width < len(cells) && len(sizes) < 20; width++ {
			if len(cells)%width == 0 {
				sizes = append(sizes, Size{width, len(cells) / width})
			}
		}
		if sizes != nil {
			return nil, askSize(1, "these cells can be broken into rows in several ways", `put "/" between the rows`,
				append(sizes, Size{len(cells), 1})...)
		}
	}
	for row := range slices.Chunk(cells, width) {
		rows = append(rows, strings.Join(row, " "))
	}
	return rows, nil
}
