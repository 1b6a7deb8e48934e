package contest

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// In golf all entrants share an instance, and the best entry of each counts.
type golf struct{}

func (golf) Kind() task.Kind   { return task.Golf }
func (golf) SharesInput() bool { return true }
func (golf) SolvesOnce() bool  { return false }
func (golf) Freezes() bool     { return false }
func (golf) HasJury() bool     { return false }

// Score is the sum of places or, with one task, the score itself.
func (golf) Score(row Row) string {
	switch {
	case row.Solved == 0:
		return ""
	case len(row.Cells) == 1:
		return strconv.Itoa(row.Cells[0].Score)
	}
	return strconv.Itoa(row.Places)
}

func (golf) replaces(scale Scale, a *attempt, cell *Cell) bool {
	return cmp.Or(scale.compare(a.score, cell.Score), cmp.Compare(a.after, cell.After)) < 0
}

// addTotals adds up places, not scores, since each golf task has a scale of its own.
func (golf) addTotals(c Contest, rows []Row) {
	for i, scale := range c.scales {
		var scores []int
		for _, row := range rows {
			if row.Cells[i].Solved {
				scores = append(scores, row.Cells[i].Score)
			}
		}
		slices.SortFunc(scores, scale.compare)
		for r := range rows {
			if cell := rows[r].Cells[i]; cell.Solved {
				better, _ := slices.BinarySearchFunc(scores, cell.Score, scale.compare)
				rows[r].Places += better + 1
			}
		}
	}
}

func (golf) merit(a, b Row) int {
	return cmp.Or(cmp.Compare(b.Solved, a.Solved), cmp.Compare(a.Places, b.Places))
}

func (golf) compareScores(scale Scale, a, b int) int { return scale.compare(a, b) }

// trail follows the best score if there is one task.
func (golf) trail(c Contest, right []*attempt) (steps []Step) {
	if len(c.Tasks) > 1 {
		return c.pointsOverTime(right)
	}
	for _, a := range right {
		if steps == nil || c.Scale(1).compare(a.score, steps[len(steps)-1].Value) < 0 {
			steps = append(steps, Step{a.after, a.score})
		}
	}
	return steps
}

// A Scale says how to read the scores of a golf task.
type Scale struct {
	Unit       string
	HigherWins bool
}

// compare puts the better score first.
func (s Scale) compare(a, b int) int {
	if s.HigherWins {
		return cmp.Compare(b, a)
	}
	return cmp.Compare(a, b)
}
