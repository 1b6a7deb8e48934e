package connect

import (
	"fmt"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
)

// labelPlaces lists where each label stands, in reading order.
type labelPlaces map[string][]engine.Cell

var errSolved = mistake.New("this board is already solved: its lines are drawn in. " +
	"To solve it again, leave only the two ends of each")

// areSolved recognises lines in lowercase between capitals, and lines that have their label in every cell.
func (l labelPlaces) areSolved() bool {
	var lowercase, between, long, whole int
	for label, cells := range l {
		if capital := strings.ToUpper(label); capital != label {
			lowercase++
			if ends := l[capital]; len(ends) == 2 && hangTogether(slices.Concat(ends, cells)) && !hangTogether(ends) {
				between++
			}
		}
		if len(cells) != 2 {
			long++
		}
		if len(cells) > 2 && hangTogether(cells) {
			whole++
		}
	}
	return lowercase > 0 && between == lowercase || long > 0 && whole == long && (long > 1 || len(l) == 1)
}

// hangTogether reports whether steps across and down lead from any of the cells to all others.
func hangTogether(cells []engine.Cell) bool {
	cells = slices.Clone(cells)
	reached := 1
	for i := 0; i < reached; i++ {
		for j := reached; j < len(cells); j++ {
			if r, c := cells[i].Row-cells[j].Row, cells[i].Col-cells[j].Col; r*r+c*c == 1 {
				cells[reached], cells[j] = cells[j], cells[reached]
				reached++
			}
		}
	}
	return reached == len(cells)
}

// unpairedMistake names several labels, since one slip of the finger spoils two.
func (l labelPlaces) unpairedMistake(labels []string, rows [][]cell) error {
	const listed = 4
	slices.Sort(labels)
	var faults []string
	for _, label := range labels[:min(listed, len(labels))] {
		cells := l[label]
		var places []string
		for _, at := range cells[:min(listed, len(cells))] {
			written := rows[at.Row][at.Col]
			places = append(places, fmt.Sprintf("line %d, column %d", written.line, written.column))
		}
		if len(cells) > listed {
			places = append(places, "…")
		}
		times := fmt.Sprintf("%d times", len(cells))
		if len(cells) == 1 {
			times = "once"
		}
		faults = append(faults, fmt.Sprintf("%s appears %s (%s)", label, times, strings.Join(places, "; ")))
	}
	return mistake.New("each letter must appear twice, but %s", english.List(faults, "and"))
}
