// Package puzzle lists the puzzles. Each has a package below this one, with its file formats and its tasks.
package puzzle

import (
	"context"
	"slices"
	"sync"

	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/automaton"
	"github.com/gridbot/gridbot/internal/puzzle/connect"
	"github.com/gridbot/gridbot/internal/puzzle/mastermind"
	"github.com/gridbot/gridbot/internal/puzzle/rotate"
	"github.com/gridbot/gridbot/internal/puzzle/solitaire"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/voronoi"
)

// All lists every puzzle, in the order of a contest that names none.
func All() []task.Puzzle { return slices.Clone(all()) }

var all = sync.OnceValue(func() []task.Puzzle {
	return []task.Puzzle{
		automaton.Puzzle(),
		rotate.Puzzle(),
		voronoi.Puzzle(),
		solitaire.Puzzle(),
		mastermind.Puzzle(),
		connect.Puzzle(),
	}
})

// Find returns the puzzle of this name.
func Find(name string) (task.Puzzle, bool) {
	for _, p := range all() {
		if p.Name == name {
			return p, true
		}
	}
	return task.Puzzle{}, false
}

// Title returns how people name a puzzle.
func Title(name string) string {
	p, _ := Find(name)
	return p.Title
}

// NewTask makes the task that a spec names.
func NewTask(spec task.Spec) (task.Task, error) {
	p, ok := Find(spec.Puzzle)
	if !ok {
		return task.Task{}, mistake.New("there is no puzzle called %q", spec.Puzzle)
	}
	return p.New(spec.Kind, spec.Level, spec.Seed)
}

// TaskFromFile makes the task of a host's file, as a [task.FileReader] does.
func TaskFromFile(ctx context.Context, name string, file []byte, solution string) (task.Task, error) {
	p, _ := Find(name)
	if p.FromFile == nil {
		return task.Task{}, mistake.New("there is no puzzle called %q that reads a file", name)
	}
	return p.Read(ctx, file, solution)
}
