package task

import "math/rand/v2"

// A Puzzle is a family of tasks.
type Puzzle struct {
	// Name is the puzzle's command, and how records name it.
	Name string
	// Title is how people name it.
	Title      string
	generators generators
}

type generators map[Kind]func(random *rand.Rand, level Level) Task

// Puzzles lists every puzzle, in the order of a contest that names none.
func Puzzles() []Puzzle {
	return []Puzzle{
		{"classify", "Automaton", automatonTasks()},
		{"rotate", "Rotate", rotateTasks()},
		{"voronoi", "Voronoi", voronoiTasks()},
		{"solitaire", "Bulgarian solitaire", solitaireTasks()},
		{"mastermind", "Mastermind", mastermindTasks()},
		{"connect", "Connect the letters", connectTasks()},
	}
}

// Find returns the puzzle of this name.
func Find(name string) (Puzzle, bool) {
	for _, puzzle := range Puzzles() {
		if puzzle.Name == name {
			return puzzle, true
		}
	}
	return Puzzle{}, false
}

// Has reports whether the puzzle has tasks of a kind.
func (p Puzzle) Has(kind Kind) bool { return p.generators[kind] != nil }
