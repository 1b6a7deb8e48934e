package connect

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/table"
)

// A place is where a label stands on the board, and where it was written.
type place struct {
	engine.Cell
	written table.Cell
}

// labelPlaces lists where each label stands, in reading order.
type labelPlaces map[string][]place

var errSolved = mistake.New("this board is already solved: its lines are drawn in. " +
	"To solve it again, leave only the two ends of each")

// board names several labels that are not paired, since one slip of the finger spoils two.
func (l labelPlaces) board(size Size) (engine.Board, error) {
	const listed = 4
	switch cells := size.Width * size.Height; {
	case cells == 0:
		return engine.Board{}, mistake.New("the input is empty")
	case cells > engine.MaxLabelledCells:
		return engine.Board{}, mistake.New("this board is %v, and the limit is %s; to drop empty cells, give its size",
			size, english.Count(engine.MaxLabelledCells, "cell"))
	case l.areSolved():
		return engine.Board{}, errSolved
	case len(l) > engine.MaxLabelledPairs:
		return engine.Board{}, mistake.New("this board has over %d labels, which is the limit", engine.MaxLabelledPairs)
	}
	pairs, faults := map[string][2]engine.Cell{}, []string{}
	for _, label := range slices.Sorted(maps.Keys(l)) {
		places := l[label]
		if len(places) == 2 {
			pairs[label] = [2]engine.Cell{places[0].Cell, places[1].Cell}
			continue
		}
		var where []string
		for _, at := range places[:min(listed, len(places))] {
			where = append(where, fmt.Sprintf("line %d, column %d", at.written.Line, at.written.Column))
		}
		times := fmt.Sprintf("%d times", len(places))
		if len(places) == 1 {
			times = "once"
		}
		faults = append(faults, fmt.Sprintf("%s appears %s (%s)", label, times, strings.Join(where, "; ")))
	}
	if len(faults) > 0 {
		return engine.Board{}, mistake.New("each letter must appear twice, but %s",
			english.List(faults[:min(listed, len(faults))], "and"))
	}
	return engine.NewLabelledBoard(size.Width, size.Height, pairs)
}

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

// hangTogether reports whether steps across and down lead from any of the places to all others.
func hangTogether(places []place) bool {
	unreached := map[engine.Cell]bool{}
	for _, at := range places {
		unreached[at.Cell] = true
	}
	var reach func(row, col int)
	reach = func(row, col int) {
		if at := (engine.Cell{Row: row, Col: col}); unreached[at] {
			delete(unreached, at)
			for _, step := range []int{-1, 1} {
				reach(row+step, col)
				reach(row, col+step)
			}
		}
	}
	reach(places[0].Row, places[0].Col)
	return len(unreached) == 0
}
