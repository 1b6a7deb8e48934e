package automaton

import (
	"fmt"
	"image"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// A smudgeBoard has a toggle for each unknown cell of line 1.
type smudgeBoard struct {
	*task.Toggles
	ancestry
	places []int // of the smudges, in line 1
}

func (a ancestry) board(solution engine.Row) task.Board {
	b, cells := smudgeBoard{ancestry: a}, solution.String()
	var smudged []byte
	for place, cell := range a.clue {
		if cell == task.Open {
			b.places, smudged = append(b.places, place), append(smudged, cells[place])
		}
	}
	b.Toggles = cellToggles(task.Numbers(1, len(b.places)), string(smudged))
	return b
}

// The labels of a cell's key. A square would be white on a dark button, where the picture's is black.
const filledLabel, blankLabel = "#", "_"

func cellToggles(names []string, solution string) *task.Toggles {
	return task.NewToggles(names, "#.", filledLabel+blankLabel, solution)
}

// entered returns line 1 as the player has it.
func (b smudgeBoard) entered() string {
	cells := []byte(b.clue)
	for i, place := range b.places {
		cells[place] = b.Values[i]
	}
	return string(cells)
}

func (b smudgeBoard) Answer() string {
	if b.Toggles.Answer() == "" {
		return ""
	}
	return b.entered()
}

// fiveAround returns the cell at a place with its four neighbours.
func fiveAround(cells string, place int) string { return ("...." + cells + "....")[place+2 : place+7] }

func (b smudgeBoard) View(assisted bool) task.View {
	entered := b.entered()
	paper := render.AutomatonPaper{
		Lines:   []string{"." + entered + ".", cellsOf(b.target, -1, len(entered)+1)},
		Numbers: map[int]int{},
	}
	for i, place := range b.places {
		paper.Numbers[place+1] = i + 1
	}
	var view task.View
	for place := -1; assisted && place <= len(entered); place++ {
		five := fiveAround(entered, place)
		if !strings.Contains(five, "?") && fillsBelow(five) != b.target.Filled(place) {
			paper.Crosses = append(paper.Crosses, image.Pt(place+1, 1))
			view.Note = "A cell marked × does not follow from the five above it."
		}
	}
	view.Picture = render.AutomatonPapers("Restore the top line",
		"Set each numbered cell so that the line below follows", true, paper)
	return view
}

func (b smudgeBoard) Hint() task.Hint {
	open := slices.Index(b.Values, task.Open)
	if open < 0 {
		return task.Hint{}
	}
	where := [...]string{"two to the left of it", "one to the left of it", "right below it", "one to the right of it",
		"two to the right of it"}
	for i, place := range b.places {
		for offset := -2; offset <= 2 && b.Values[i] == task.Open; offset++ {
			if settles(fiveAround(b.entered(), place+offset)) {
				below := filledOrBlank(b.target.Filled(place + offset))
				return b.Set(i, fmt.Sprintf("Cell %d is %s: nothing else gives the %s cell of line 2 %s.",
					i+1, filledOrBlank(b.Solution[i] == '#'), below, where[offset+2]))
			}
		}
	}
	return b.Set(open, fmt.Sprintf("No one cell of line 2 settles anything here, so try cell %d %s.",
		open+1, filledOrBlank(b.Solution[open] == '#')))
}

func filledOrBlank(filled bool) string {
	if filled {
		return "filled"
	}
	return "blank"
}
