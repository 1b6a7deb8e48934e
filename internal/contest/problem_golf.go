package contest

import (
	"sync"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// A targeted task is golf in a format that knows only right and wrong. It is solved by reaching a score.
type targeted struct {
	seeded

	mu sync.Mutex
	// targets keeps each entrant's, since finding one takes a search.
	targets map[history.Player]func() target
}

// A target is a score to reach, with an entry that does.
type target struct {
	score int
	entry string
}

func newTargeted(source seeded) *targeted {
	return &targeted{seeded: source, targets: map[history.Player]func() target{}}
}

func (s *targeted) Instance(entrant history.Player) (task.Task, error) {
	t, err := s.seeded.Instance(entrant)
	if err != nil {
		return t, err
	}
	scale, wanted := scaleOf(t), s.finder(entrant, t)()
	goal := english.Count(wanted.score, t.Unit) + " or better"
	t.Statement += "\n\n**To solve this task, score " + goal + ".**"
	t.Goal += " **Score " + goal + ".**"
	t.Solution = wanted.entry
	toTarget := func(verdict task.Verdict, err error) (task.Verdict, error) {
		if verdict.Accepted && scale.compare(verdict.Score, wanted.score) > 0 {
			short := task.Wrong(verdict.Picture, "That scores %d, and it takes %s.", verdict.Score, goal)
			return short.For(verdict.Read), nil
		}
		return verdict, err
	}
	golf := t
	t.Judge = func(answer []byte) (task.Verdict, error) { return toTarget(golf.Judge(answer)) }
	t.JudgeLiterally = func(answer []byte) (task.Verdict, error) { return toTarget(golf.JudgeLiterally(answer)) }
	return t, nil
}

func (s *targeted) finder(entrant history.Player, t task.Task) func() target {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.targets[entrant] == nil {
		s.targets[entrant] = sync.OnceValue(func() target { return targetOf(t) })
	}
	return s.targets[entrant]
}

// targetOf asks for halfway from the answer that a task was built from, which may take no thought,
// to the best that a search finds, which may take a program.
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
