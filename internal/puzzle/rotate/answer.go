package rotate

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	engine "github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/text"
)

// readCells reads a bare list of cells, however it is spaced or broken into lines.
// It passes over the numbers that stand above a board in a file.
func readCells(r io.Reader) (string, error) {
	lines := text.NewScanner(r, text.Layout{IsData: isMostlyRow})
	var cells strings.Builder
	for lines.Scan() {
		if cells.Len() == 0 && isNumbers(lines.Line()) {
			continue
		}
		if at := strings.IndexFunc(lines.Line().Text, isStray); at >= 0 {
			return "", lines.Line().Unexpected(at, "R or B")
		}
		cells.WriteString(spellings.Replace(lines.Line().Text))
	}
	return cells.String(), lines.Err()
}

// readOutcomes reads outcomes, with or without "Case #1:" before each, on any number of lines.
func readOutcomes(r io.Reader) ([]engine.Outcome, error) {
	named := map[string]engine.Outcome{
		"neither": engine.Neither, "red": engine.Red, "blue": engine.Blue, "both": engine.Both,
	}
	short := map[string]string{"r": "red", "b": "blue", "bl": "blue", "bo": "both", "n": "neither"}
	lines := text.NewScanner(r, text.Layout{IsData: func(line string) bool {
		return slices.ContainsFunc(lowerWords(line), func(word string) bool { _, ok := named[word]; return ok })
	}})
	var outcomes []engine.Outcome
	for lines.Scan() {
		for _, word := range lowerWords(lines.Line().Text) {
			outcome, isOutcome := named[cmp.Or(short[word], word)]
			switch label, due := strings.TrimPrefix(word, "case"), task.Number(len(outcomes)); {
			case isOutcome:
				outcomes = append(outcomes, outcome)
			case label != "" && label != due:
				return nil, mistake.At(lines.Line().Number, 0,
					"found %q, expected Neither, Red, Blue or Both for case %s", english.Shorten(word, 20), due)
			}
		}
	}
	return outcomes, lines.Err()
}

// columnName names a column as on a chess board. It serves up to 26.
func columnName(column int) string { return string(rune('a' + column)) }

// cellName names a cell as on a chess board, but with row 1 at the top.
func cellName(cell engine.Cell) string { return columnName(cell.Col) + task.Number(cell.Row) }

// readCellNames reads a list of cells such as "c4 E7".
func readCellNames(r io.Reader) ([]engine.Cell, error) {
	lines := text.NewScanner(r, text.Layout{})
	var cells []engine.Cell
	for lines.Scan() {
		for _, name := range lowerWords(lines.Line().Text) {
			row, err := strconv.Atoi(name[1:])
			if err != nil || name[0] < 'a' || name[0] > 'z' {
				return nil, mistake.At(lines.Line().Number, 0, "found %q, expected a cell such as c4",
					english.Shorten(name, 20))
			}
			cells = append(cells, engine.Cell{Row: row - 1, Col: int(name[0] - 'a')})
		}
	}
	return cells, lines.Err()
}

// lowerWords returns a line's runs of letters and digits, in lower case.
func lowerWords(line string) []string {
	return strings.FieldsFunc(strings.ToLower(line), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}
