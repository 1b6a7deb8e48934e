package contest

import (
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// A Source makes the instances of one of a contest's tasks.
type Source interface {
	// Name is what a list of tasks calls it. It may be the host's own text.
	Name() string
	// Instance makes an entrant's own instance, the same each time.
	Instance(entrant history.Player) (task.Task, error)
}

// Task makes the instance of a task that a player works on.
func (c Contest) Task(number int, player history.Player) (task.Task, error) {
	return c.Instance(number, c.Entrant(player))
}

// Instance makes the instance of a task that an entrant works on.
func (c Contest) Instance(number int, entrant history.Player) (task.Task, error) {
	if err := c.hasTask(number); err != nil {
		return task.Task{}, err
	}
	if c.Format.SharesInput() {
		return c.Tasks[number-1].Instance(0)
	}
	return c.Tasks[number-1].Instance(entrant)
}

// Label returns a generated task's label, without making the task. Any other has none.
func (c Contest) Label(number int) (task.Label, error) {
	p := c.Problems[number-1]
	if !p.Generated() {
		return task.Label{}, nil
	}
	family, ok := puzzle.Find(p.Puzzle)
	if !ok {
		return task.Label{}, mistake.New("there is no puzzle called %q", p.Puzzle)
	}
	return family.Label(task.Kind(p.Kind), task.Level(p.Level))
}

func (c Contest) hasTask(number int) error {
	if number < 1 || number > len(c.Tasks) {
		return mistake.New("there is no task %d; the last is task %d", number, len(c.Tasks))
	}
	return nil
}

// A seeded task follows from the contest's secret, with which its spec's seed begins.
type seeded struct{ spec task.Spec }

func (s seeded) Name() string { return puzzle.Title(s.spec.Puzzle) }

func (s seeded) Instance(entrant history.Player) (task.Task, error) {
	s.spec.Seed += "/" + entrant.String()
	return puzzle.NewTask(s.spec)
}
