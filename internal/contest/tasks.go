package contest

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/slice"
)

// A Source makes the instances of one of a contest's tasks.
type Source struct {
	// Name is what a list of tasks calls it. It may be the host's own text.
	Name string
	// instance makes an entrant's own instance, the same each time.
	instance maker
	delay    time.Duration // from the start until it opens
	scale    Scale
	par      func() task.Par // only in golf
}

type maker func(entrant history.Player) (task.Task, error)

// newSource returns the source of a task. It is a mistake if its problem does not suit the contest.
func (c Contest) newSource(number int) (Source, error) {
	p := c.Problems[number-1]
	if err := checkProblem(p, c.Format); err != nil {
		return Source{}, err
	}
	instance := makerOf(p, c.Format, fmt.Sprintf("%s/%d", c.Secret, number))
	s := Source{Name: p.Title, instance: instance, delay: max(0, p.Opens.At.Sub(c.Start)), scale: c.Format.scale}
	if !p.Written() {
		s.Name = puzzle.Title(p.Puzzle)
	}
	if c.Format.Kind != task.Golf {
		return s, nil
	}
	label, err := c.Label(number)
	s.scale = Scale{label.Unit, label.HigherWins}
	s.par = sync.OnceValue(func() task.Par {
		shared, _ := instance(0) // A task that has a label can be made.
		return shared.Par()
	})
	return s, err
}

// Par returns a golf task's par. The search for it runs only once.
func (c Contest) Par(number int) (par task.Par, isGolf bool) {
	if c.Format.Kind != task.Golf {
		return par, false
	}
	return c.Tasks[number-1].par(), true
}

// A Scale says how to read a task's scores. It is zero in a race, where no score is better than another.
type Scale struct {
	Unit       string
	HigherWins bool
}

// Scale returns that of a task.
func (c Contest) Scale(task int) Scale { return c.Tasks[task-1].scale }

// compare puts the better score first.
func (s Scale) compare(a, b int) int {
	switch {
	case s == Scale{}:
		return 0
	case s.HigherWins:
		return cmp.Compare(b, a)
	}
	return cmp.Compare(a, b)
}

// beats reports whether a right answer scores better than another, or the same but sooner.
func (s Scale) beats(a *attempt, score int, after time.Duration) bool {
	return cmp.Or(s.compare(a.score, score), cmp.Compare(a.after, after)) < 0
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
	if c.Format.SharesInput {
		entrant = 0
	}
	return c.Tasks[number-1].instance(entrant)
}

// Label returns a generated task's label without making the task. Other tasks have none.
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

// makerOf returns the maker of a problem's instances. The seed must be the task's own.
func makerOf(p history.Problem, format *Format, seed string) maker {
	generate := func(entrant history.Player) (task.Task, error) {
		return puzzle.NewTask(task.Spec{
			Puzzle: p.Puzzle, Kind: task.Kind(p.Kind), Level: task.Level(p.Level), Seed: seed + "/" + entrant.String(),
		})
	}
	switch {
	case p.Written():
		return madeOnce(func() (task.Task, error) { return WrittenTask(p) })
	case !p.Generated():
		return madeOnce(func() (task.Task, error) {
			return puzzle.TaskFromFile(context.Background(), p.Puzzle, p.Input.Data, p.Answers)
		})
	case task.Kind(p.Kind) == task.Golf && format.Kind != task.Golf:
		return withTargets(generate)
	}
	return generate
}

// madeOnce gives all entrants the same instance.
func madeOnce(newTask func() (task.Task, error)) maker {
	made := sync.OnceValues(newTask)
	return func(history.Player) (task.Task, error) { return made() }
}

// A target is a score to reach, with an entry that does.
type target struct {
	score int
	entry string
}

// withTargets fits a golf task to a format that has only right and wrong answers. Reaching a score solves it.
func withTargets(golf maker) maker {
	var targets sync.Map // It keeps each entrant's, since finding one takes a search.
	return func(entrant history.Player) (task.Task, error) {
		t, err := golf(entrant)
		if err != nil {
			return t, err
		}
		find, _ := targets.LoadOrStore(entrant, sync.OnceValue(func() target { return targetOf(t) }))
		return withTarget(t, find.(func() target)()), nil
	}
}

func withTarget(t task.Task, wanted target) task.Task {
	scale := scaleOf(t)
	goal := english.Count(wanted.score, t.Unit) + " or better"
	t.Statement += "\n\n**To solve this task, score " + goal + ".**"
	t.Goal += " **Score " + goal + ".**"
	t.Solution = wanted.entry
	toTarget := func(golf task.Judge) task.Judge {
		return func(answer []byte) (task.Verdict, error) {
			verdict, err := golf(answer)
			isShort := scale.compare(verdict.Score, wanted.score) > 0
			return verdict.Unless(isShort, "That scores %d, and it takes %s.", verdict.Score, goal), err
		}
	}
	t.Judge, t.JudgeLiterally = toTarget(t.Judge), toTarget(t.JudgeLiterally)
	t.OldJudges = slice.Map(t.OldJudges, toTarget)
	return t
}

// targetOf sets the target halfway between the answer that the task was built from, which may be trivial, and the best
// that a search finds, which may need a program.
func targetOf(t task.Task) target {
	entry, _ := t.Search()
	built, _ := t.Judge([]byte(t.Solution))
	found, _ := t.Judge([]byte(entry))
	if !found.Accepted || scaleOf(t).compare(found.Score, built.Score) >= 0 {
		return target{built.Score, t.Solution}
	}
	return target{found.Score + (built.Score-found.Score)/2, entry}
}

func scaleOf(t task.Task) Scale { return Scale{Unit: t.Unit, HigherWins: t.HigherWins} }
