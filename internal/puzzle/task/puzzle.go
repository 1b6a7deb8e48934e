package task

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/slice"
)

// A Puzzle is a family of tasks.
type Puzzle struct {
	// Name is the puzzle's command, and how records name it.
	Name string
	// Title is how people name it.
	Title string
	// Each of these makes the tasks of one kind. A puzzle may lack some.
	Forward, Inverse, Golf, Logic Generator
	// Labels gives the label of each of those kinds at a level.
	Labels func(Level) map[Kind]Label
	// FromFile makes the task of a host's file, in the puzzle's own format.
	FromFile FileReader
	// Syntax is how people write their answers.
	Syntax Syntax
}

// A Label is what all tasks of a kind and level share, and is known without making one. See [Task] for its fields.
type Label struct {
	Title, Unit string
	HigherWins  bool
}

// A FileReader makes the task of solving a file. One that is bad, or not solved when ctx ends, is a mistake.
// Given the Solution of an earlier call it does not search again, so that the task is always the same.
type FileReader func(ctx context.Context, file []byte, solution string) (Task, error)

// A Generator makes a task. It must use no randomness but random, so that a seed always gives the same task.
type Generator func(random *rand.Rand, level Level) Task

func (p Puzzle) generator(kind Kind) Generator {
	return map[Kind]Generator{Forward: p.Forward, Inverse: p.Inverse, Golf: p.Golf, Logic: p.Logic}[kind]
}

// Has reports whether the puzzle has tasks of a kind.
func (p Puzzle) Has(kind Kind) bool { return p.generator(kind) != nil }

// Kinds lists the kinds that the puzzle has.
func (p Puzzle) Kinds() []Kind {
	return slices.DeleteFunc(Kinds(), func(kind Kind) bool { return !p.Has(kind) })
}

// Label returns the label of a kind and level. It is a mistake if the puzzle has no such task.
func (p Puzzle) Label(kind Kind, level Level) (Label, error) {
	if !p.Has(kind) || !slices.Contains(Levels(), level) {
		return Label{}, mistake.New("%s has no %s %s task", p.Title, level, kind)
	}
	return p.Labels(level)[kind], nil
}

// New makes the task that a seed gives.
func (p Puzzle) New(kind Kind, level Level, seed string) (Task, error) {
	label, err := p.Label(kind, level)
	if err != nil {
		return Task{}, err
	}
	key := sha256.Sum256(fmt.Appendf(nil, "%s/%s/%s/%s", p.Name, kind, level, seed))
	t := p.generator(kind)(rand.New(rand.NewChaCha8(key)), level)
	t.Title, t.Unit, t.HigherWins = label.Title, label.Unit, label.HigherWins
	if level == Hard { // No hard task fits on a board.
		t.Goal, t.Board = "", nil
	}
	return p.withSyntax(t), nil
}

// Read makes the task of a host's file, as a [FileReader] does. It has no board.
func (p Puzzle) Read(ctx context.Context, file []byte, solution string) (Task, error) {
	t, err := p.FromFile(ctx, file, solution)
	if err != nil {
		return Task{}, err
	}
	t.Goal, t.Board = "", nil
	return p.withSyntax(t), nil
}

// withSyntax lets a task take answers as people write them.
func (p Puzzle) withSyntax(t Task) Task {
	syntax := p.Syntax
	if t.Word != nil {
		syntax.Word = t.Word
	}
	teach := func(literal Judge) Judge {
		return func(answer []byte) (Verdict, error) { return syntax.judge(literal, t.Placeholder, answer) }
	}
	t.JudgeLiterally, t.Judge = t.Judge, teach(t.Judge)
	t.OldJudges = append(t.OldJudges, slice.Map(t.OldJudges, teach)...)
	return t
}

// ByLevel picks a task's setting for a level.
func ByLevel[T any](level Level, easy, medium, hard T) T {
	switch level {
	case Easy:
		return easy
	case Medium:
		return medium
	default:
		return hard
	}
}

// A Span is a range of whole numbers, both ends included.
type Span struct{ Least, Most int }

// Between returns the span from least to most.
func Between(least, most int) Span { return Span{least, most} }

// Pick draws a number from the span.
func (s Span) Pick(random *rand.Rand) int { return s.Least + random.IntN(s.Most-s.Least+1) }

// Holds reports whether n is in the span.
func (s Span) Holds(n int) bool { return s.Least <= n && n <= s.Most }
