package contest

import (
	"cmp"
	"time"
)

// Penalty is added in a race for each wrong try at a task that is then solved.
const Penalty = 10 * time.Minute

// A race ranks by solves, and then by time. It is what sprint and codejam share.
type race struct{}

func (race) SharesInput() bool { return false }
func (race) SolvesOnce() bool  { return true }
func (race) HasJury() bool     { return false }

// Score is in minutes.
func (race) Score(row Row) string { return hundredths(int(row.Time / (time.Minute / 100))) }

func (race) replaces(_ Scale, a *attempt, cell *Cell) bool { return a.after < cell.After }

func (race) addTotals(_ Contest, rows []Row) {
	for r := range rows {
		for _, cell := range rows[r].Cells {
			if cell.Solved {
				rows[r].Time += cell.After + time.Duration(cell.Wrong)*Penalty
			}
		}
	}
}

func (race) merit(a, b Row) int {
	return cmp.Or(cmp.Compare(b.Solved, a.Solved), cmp.Compare(a.Time, b.Time))
}

func (race) compareScores(Scale, int, int) int { return 0 }

func (race) trail(_ Contest, right []*attempt) []Step { return solvesOverTime(right) }
