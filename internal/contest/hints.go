package contest

import (
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
)

// HintCost is added in a race for a hint that was opened before its task was solved.
const HintCost = 15 * time.Minute

// An openedHint is a Hinted event.
type openedHint struct {
	by    history.Player // the entrant
	task  int
	after time.Duration // since the start
}

// HintOpened reports whether a player's entrant has opened a task's hint.
func (c Contest) HintOpened(player history.Player, number int) bool {
	entrant := c.Entrant(player)
	return slices.ContainsFunc(c.hints, func(h openedHint) bool { return h.by == entrant && h.task == number })
}

// HintIsFree reports whether a player may read a hint at no cost, because it is paid for or can no longer help.
func (c Contest) HintIsFree(player history.Player, at time.Time, number int) bool {
	return c.HintOpened(player, number) || c.TakesAnswers(at) != nil || c.Progress(player)[number-1].Solved
}

func (c Contest) admitHint(e history.Event) error {
	if err := c.mayAnswer(e.By, e.At, e.Task); err != nil {
		return err
	}
	switch {
	case c.Problems[e.Task-1].Hint == "":
		return mistake.New("task %d has no hint", e.Task)
	case c.HintOpened(e.By, e.Task):
		return mistake.New("the hint of task %d is open already", e.Task)
	}
	return nil
}

// addHintCosts charges each row for the hints that came before its solves.
func (c Contest) addHintCosts(rows []Row) {
	opened := map[history.Player][]openedHint{}
	for _, h := range c.hints {
		opened[h.by] = append(opened[h.by], h)
	}
	for r, row := range rows {
		for _, h := range opened[row.Player] {
			if cell := row.Cells[h.task-1]; cell.Solved && h.after <= cell.After {
				rows[r].Time += HintCost
			}
		}
	}
}
