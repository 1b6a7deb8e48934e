package notation

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
	"github.com/gridbot/gridbot/internal/words"
)

// ReadRotateCells reads a bare list of cells, however it is spaced or broken into lines.
// It passes over the numbers that stand above a board in a file.
func ReadRotateCells(r io.Reader) (string, error) {
	lines := text.NewScanner(r, text.Layout{IsData: isRotateMostly})
	var cells strings.Builder
	for lines.Scan() {
		if cells.Len() == 0 && isRotateHeader(lines.Line()) {
			continue
		}
		for offset, r := range lines.Line().Text {
			if isRotateStray(r) {
				return "", lines.Line().Unexpected(offset, "R or B")
			}
			cells.WriteString(rotateCells(r))
		}
	}
	return cells.String(), lines.Err()
}

// ReadRotateAnswers reads outcomes, with or without "Case #1:" before each, on any number of lines.
func ReadRotateAnswers(r io.Reader) ([]rotate.Outcome, error) {
	named := map[string]rotate.Outcome{}
	for outcome := range rotate.Both + 1 {
		named[strings.ToLower(outcome.String())] = outcome
	}
	lines := text.NewScanner(r, text.Layout{IsData: func(line string) bool {
		return slices.ContainsFunc(rotateWords(line), func(word string) bool { _, ok := named[word]; return ok })
	}})

	var outcomes []rotate.Outcome
	for lines.Scan() {
		for _, word := range rotateWords(lines.Line().Text) {
			if outcome, ok := named[word]; ok {
				outcomes = append(outcomes, outcome)
				continue
			}
			switch due := strconv.Itoa(len(outcomes) + 1); strings.TrimPrefix(word, "case") {
			case "", due:
			default:
				return nil, mistake.At(lines.Line().Number, 0, "found %q, expected Neither, Red, Blue or Both for case %s", words.Shorten(word, 20), due)
			}
		}
	}
	return outcomes, lines.Err()
}

// RotateName names a cell as on a chess board, but with row 1 at the top. It serves up to 26 columns.
func RotateName(cell rotate.Cell) string { return fmt.Sprintf("%c%d", 'a'+cell.Col, cell.Row+1) }

// ReadRotateNames reads a list of cells such as "c4 E7".
func ReadRotateNames(r io.Reader) ([]rotate.Cell, error) {
	lines := text.NewScanner(r, text.Layout{})
	var cells []rotate.Cell
	for lines.Scan() {
		for _, name := range rotateWords(lines.Line().Text) {
			row, err := strconv.Atoi(name[1:])
			if err != nil || name[0] < 'a' || name[0] > 'z' {
				return nil, mistake.At(lines.Line().Number, 0, "found %q, expected a cell such as c4", words.Shorten(name, 20))
			}
			cells = append(cells, rotate.Cell{Row: row - 1, Col: int(name[0] - 'a')})
		}
	}
	return cells, lines.Err()
}

// rotateWords returns a line's runs of letters and digits, in lower case.
func rotateWords(line string) []string {
	return strings.FieldsFunc(strings.ToLower(line), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
