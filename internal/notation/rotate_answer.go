package notation

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
	"github.com/gridbot/gridbot/internal/words"
)

// ReadRotateCells reads a bare list of cells, however it is spaced or broken into lines.
func ReadRotateCells(r io.Reader) (string, error) {
	lines := text.NewScanner(r, text.Layout{IsData: isRotateRow})
	var cells strings.Builder
	for lines.Scan() {
		for offset, r := range lines.Line().Text {
			if rotateCells(r) == "" && !strings.ContainsRune(rotateGaps+"/|", r) {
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
	fields := func(line string) []string {
		return strings.FieldsFunc(strings.ToLower(line), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	}
	lines := text.NewScanner(r, text.Layout{IsData: func(line string) bool {
		return slices.ContainsFunc(fields(line), func(word string) bool { _, ok := named[word]; return ok })
	}})

	var outcomes []rotate.Outcome
	for lines.Scan() {
		for _, word := range fields(lines.Line().Text) {
			if outcome, ok := named[word]; ok {
				outcomes = append(outcomes, outcome)
				continue
			}
			switch due := fmt.Sprint(len(outcomes) + 1); strings.TrimPrefix(word, "case") {
			case "", due:
			default:
				return nil, mistake.At(lines.Line().Number, 0, "found %q, expected Neither, Red, Blue or Both for case %s", words.Shorten(word, 20), due)
			}
		}
	}
	return outcomes, lines.Err()
}
