package contest

import (
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// quickestByEye is the least time in which a person reads an easy task, solves it and answers.
const quickestByEye = 10 * time.Second

// An opening is a player's first look at a task.
type opening struct {
	player, entrant history.Player
	after           time.Duration // since the start
	task            int
}

// Open makes the event for a player's look at a task.
func (c Contest) Open(player history.Player, at time.Time, number int) history.Event {
	return history.Event{Kind: history.Opened, At: at, By: player, Team: c.TeamOf(player), Task: number}
}

// MustRecordOpening reports whether a player's look at a task must be recorded before the task is shown. Only the first
// look is, and only where it fixes the player's team or helps to spot a solve that is too quick.
func (c Contest) MustRecordOpening(player history.Player, at time.Time, number int) bool {
	return c.Phase(at) == history.Running && c.MaySee(at, number) == nil && (c.TeamSize > 0 || c.byEye(number)) &&
		!slices.ContainsFunc(c.openings, func(o opening) bool { return o.player == player && o.task == number })
}

func (c Contest) admitOpening(e history.Event) error {
	if !c.MustRecordOpening(e.By, e.At, e.Task) {
		return mistake.New("a look at task %d need not be recorded", e.Task)
	}
	return c.AdmitEntrant(e)
}

// AdmitEntrant returns a mistake unless a player acts for their own team. An answer must also wait until that team is
// fixed, by opening a task or by the end of the contest.
func (c Contest) AdmitEntrant(e history.Event) error {
	switch {
	case e.Team != c.TeamOf(e.By):
		return mistake.New("that is not the player's team")
	case e.Kind == history.Answered && c.TeamSize > 0 && c.Phase(e.At) == history.Running && !c.hasOpenedAny(e.By):
		return mistake.New("no task was opened before this answer")
	}
	return nil
}

func (c Contest) hasOpenedAny(player history.Player) bool {
	return slices.ContainsFunc(c.openings, func(o opening) bool { return o.player == player })
}

// byEye reports whether a task is an easy one in a race, which people solve without a program.
func (c Contest) byEye(number int) bool {
	return c.Format.SolvesOnce && task.Level(c.Problems[number-1].Level) == task.Easy
}

// A QuickSolve took less than quickestByEye.
type QuickSolve struct {
	Task int
	// Took counts from the entrant's first look at the task or, without one, from when it opened.
	Took time.Duration
}

// QuickSolves lists the solves of a player's entrant that are too quick for a person.
func (c Contest) QuickSolves(player history.Player) (quick []QuickSolve) {
	entrant := c.Entrant(player)
	opened := map[int]time.Duration{}
	for _, o := range slices.Backward(c.openings) {
		if o.entrant == entrant {
			opened[o.task] = o.after
		}
	}
	for i, cell := range c.Progress(player) {
		took := max(0, min(cell.Took, cell.After-opened[i+1]))
		if cell.Solved && c.byEye(i+1) && took < quickestByEye {
			quick = append(quick, QuickSolve{i + 1, took})
		}
	}
	return quick
}
