package voronoi

import (
	"bytes"
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/internal/text"
)

// readAreas reads a list of numbers, or takes the areas from what `gridbot voronoi --json` prints.
func readAreas(answer []byte, expected int) ([]float64, error) {
	var whole bytes.Buffer
	lines := text.NewScanner(bytes.NewReader(answer), text.Layout{IsData: func(line string) bool {
		return strings.Contains(line, `"`)
	}})
	for lines.Scan() {
		whole.WriteString(lines.Line().Text)
	}
	type cell struct{ Area float64 }
	var printed struct{ Cells []cell }
	if json.Unmarshal(whole.Bytes(), &printed) != nil || printed.Cells == nil {
		return readList(bytes.NewReader(answer), expected)
	}
	return slice.Map(printed.Cells, func(c cell) float64 { return c.Area }), nil
}

// readList reads a bare list of numbers, however it is spaced, bracketed or broken into lines.
// Commas between digits are decimal points if only that gives as many numbers as are expected.
func readList(r io.Reader, expected int) ([]float64, error) {
	lines := text.NewScanner(r, text.Layout{IsData: startsWithPair})
	var all, decimal []number
	commasFit := true
	for lines.Scan() {
		if all == nil && strings.EqualFold(strings.Join(text.Fields(lines.Line().Text, gaps+"#"), " "), "x y") {
			continue
		}
		numbers, err := numbersIn(lines.Line())
		if err != nil {
			return nil, err
		}
		decimals, err := numbersIn(withDecimalPoints(lines.Line()))
		all, decimal, commasFit = append(all, numbers...), append(decimal, decimals...), commasFit && err == nil
	}
	if commasFit && len(decimal) == expected {
		all = decimal
	}
	return slice.Map(all, func(n number) float64 { return n.value }), lines.Err()
}

// formatList writes numbers in full, one to a line.
func formatList(values []float64) string {
	return slice.Lines(slice.Map(values, func(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }))
}
