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
	clue sheet
}

func newRuleBoard(clue sheet, solution counting) task.Board {
	names := make([]string, allCases)
	for c := range names {
		cell, neighbours := splitCase(c)
		names[c] = fmt.Sprint(map[byte]string{'#': filledLabel, '.': blankLabel}[cell], neighbours)
	}
	return ruleBoard{cellToggles(names, string(solution)), clue}
}

// splitCase returns the cell and the count of neighbours that make a case.
func splitCase(c int) (cell byte, neighbours int) {
	if c < blankCases {
		return '.', c + 1
	}
	return '#', c - blankCases
}

func (b ruleBoard) Keys() [][]task.Key {
	keys := slices.Concat(b.Toggles.Keys()...)
	for c := range keys {
		keys[c].Label = strings.Replace(keys[c].Label, " ", "→", 1)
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

func (b ruleBoard) Hint() task.Hint {
	for _, s := range []sheet{b.clue, counting(b.Values).restore(b.clue)} {
		examples := s.examples()
		for c, value := range b.Values {
			at, shown := examples[c]
			if shown && value == task.Open {
				return b.Set(c, b.reason(c, at))
			}
		}
	}
	return task.Hint{}
}

func (b ruleBoard) reason(c int, at image.Point) string {
	cell, neighbours := splitCase(c)
	why := fmt.Sprintf("cell %d of line %d is %s with %s, and the cell below it is %s.", at.X+1, at.Y+1,
		filledOrBlank(cell == '#'), english.Count(neighbours, "filled neighbour"), filledOrBlank(b.Solution[c] == '#'))
	if strings.Contains(fiveAround(b.clue[at.Y], at.X), "?") {
		return "The cases so far restore a smudge, and then " + why
	}
	return english.Capital(why)
}
