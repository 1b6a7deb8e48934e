package contest

import (
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// QuickestByEye is the least time in which a person reads an easy task, solves it and answers.
const QuickestByEye = 10 * time.Second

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

// NotesOpening reports whether a look at a task must be recorded before the task is shown:
// it is the first, and it fixes the player's team or times their solve.
func (c Contest) NotesOpening(player history.Player, at time.Time, number int) bool {
	return c.Phase(at) == history.Running && c.MaySee(at, number) == nil && (c.TeamSize > 0 || c.byEye(number)) &&
		!slices.ContainsFunc(c.openings, func(o opening) bool { return o.player == player && o.task == number })
}

func (c Contest) admitOpening(e history.Event) error {
	if !c.NotesOpening(e.By, e.At, e.Task) {
		return mistake.New("task %d needs no opening", e.Task)
	}
	return c.AdmitEntrant(e)
}

// AdmitEntrant sees to it that a player acts for their own team, and answers only once that is fixed:
// by opening a task or, for a slow upload, by the end.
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

// byEye reports whether a task is a race for people, with no program.
func (c Contest) byEye(number int) bool {
	return c.Format.SolvesOnce() && task.Level(c.Problems[number-1].Level) == task.Easy
}

// A QuickSolve took less than [QuickestByEye].
type QuickSolve struct {
	Task int
	// Took counts from the entrant's first look at the task or, without one, from the start.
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
		took := max(0, cell.After-opened[i+1])
		if cell.Solved && c.byEye(i+1) && took < QuickestByEye {
			quick = append(quick, QuickSolve{i + 1, took})
		}
	}
	return quick
}
