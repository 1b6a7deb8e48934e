package voronoi

import (
	"bytes"
	"encoding/json"
	"strings"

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
	var printed struct{ Cells []struct{ Area float64 } }
	if json.Unmarshal(whole.Bytes(), &printed) != nil || printed.Cells == nil {
		return readNumbers(bytes.NewReader(answer), expected)
	}
	areas := make([]float64, len(printed.Cells))
	for i, cell := range printed.Cells {
		areas[i] = cell.Area
	}
	return areas, nil
}
