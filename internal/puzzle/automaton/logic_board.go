package automaton

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// A ruleBoard has a toggle for each case of a rule. The smudges fill in as the entries decide them.
type ruleBoard struct {
	*task.Toggles
	clue     sheet
	solution counting
}

// parts returns the cell and the count of neighbours that make a case.
func parts(c int) (cell byte, neighbours int) {
	if c < blankCases {
		return '.', c + 1
	}
	return '#', c - blankCases
}

func (b ruleBoard) Keys() [][]task.Key {
	labels := map[byte]string{'#': filledLabel, '.': blankLabel, task.Open: "?"}
	keys := slices.Concat(b.Toggles.Keys()...)
	for c := range keys {
		cell, neighbours := parts(c)
		keys[c].Label = fmt.Sprintf("%s%d→%s", labels[cell], neighbours, labels[b.Values[c]])
	}
	return [][]task.Key{keys[:blankCases], keys[blankCases:]}
}

func (b ruleBoard) View(assisted bool) task.View {
	var (
		view     task.View
		breaches []image.Point
	)
	if assisted {
		breaches = b.clue.breaches(counting(b.Values))
	}
	if len(breaches) > 0 {
		view.Note = "A cell marked × does not follow by your rule."
	}
	view.Picture = b.clue.pencilled(counting(b.Values)).draw(crackTitle, crackDetail, breaches)
	return view
}

func (b ruleBoard) Hint() (task.Hint, bool) {
	if !b.Agrees([]byte(b.solution)) {
		return task.Hint{}, false
	}
	for _, s := range []sheet{b.clue, counting(b.Values).restore(b.clue)} {
		examples := s.examples()
		for c, value := range b.Values {
			if at, shown := examples[c]; shown && value == task.Open {
				return b.Set(c, b.solution[c], b.reason(c, at)), true
			}
		}
	}
	return task.Hint{}, true
}

func (b ruleBoard) reason(c int, at image.Point) string {
	cell, neighbours := parts(c)
	why := fmt.Sprintf("cell %d of line %d is %s with %s, and the cell below it is %s.", at.X+1, at.Y+1,
		filledOrBlank(cell == '#'), english.Count(neighbours, "filled neighbour"), filledOrBlank(b.solution[c] == '#'))
	if strings.Contains(fiveAround(b.clue[at.Y], at.X), "?") {
		return "The cases so far restore a smudge, and then " + why
	}
	return english.Capital(why)
}
