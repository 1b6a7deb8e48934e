package puzzle

import (
	"math/rand/v2"

	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// A Pick is a task that the bot may choose by itself. Its spec has no seed.
type Pick struct {
	task.Spec
	// Weight says how often it should come, compared with the others.
	Weight int
}

// HasBoard reports whether the task can be played with buttons.
func (p Pick) HasBoard() bool {
	tooManyKeys := p.Level == task.Medium && p.Puzzle == "rotate" && p.Kind == task.Inverse
	return p.Level != task.Hard && !tooManyKeys
}

// weight says how much the bot likes a task, by how much fun it is on a phone. It may change freely, since whatever
// was picked is stored. At 0, a task comes only when someone asks for its kind.
func weight(spec task.Spec) int {
	if spec.Kind == task.Forward && spec.Level == task.Hard {
		return 2 // For a programmer it is no drill.
	}
	return map[string]map[task.Kind]int{
		"connect":    {task.Inverse: 4, task.Forward: 3},
		"mastermind": {task.Logic: 4, task.Inverse: 3},
		"voronoi":    {task.Logic: 3, task.Inverse: 1},
		"classify":   {task.Logic: 2, task.Inverse: 1},
		"rotate":     {task.Inverse: 2, task.Logic: 1},
		"solitaire":  {task.Logic: 1, task.Inverse: 1},
	}[spec.Puzzle][spec.Kind]
}

// isLottery reports whether a task takes more luck than thought, so that it comes only when its puzzle is named too.
// The easy "Shortest fuse" is one: 30 of 16,384 rows work.
func isLottery(spec task.Spec) bool {
	return spec.Puzzle == "classify" && spec.Kind == task.Golf && spec.Level == task.Easy
}

// Picks lists the tasks that the bot chooses from, in the order of [All] and then of [task.Kinds].
// The spec gives the level, and may narrow them to one puzzle or one kind.
func Picks(wanted task.Spec) (picks []Pick) {
	for _, p := range All() {
		for _, kind := range p.Kinds() {
			spec := task.Spec{Puzzle: p.Name, Kind: kind, Level: wanted.Level}
			named := wanted.Puzzle == p.Name
			switch {
			case wanted.Puzzle != "" && !named:
			case wanted.Kind == "" && weight(spec) > 0:
				picks = append(picks, Pick{spec, weight(spec)})
			case wanted.Kind == kind && (named || !isLottery(spec)):
				picks = append(picks, Pick{spec, max(1, weight(spec))})
			}
		}
	}
	return picks
}

// Draw chooses one of the picks at random, by their weights. There must be one.
func Draw(picks []Pick) (drawn task.Spec) {
	total := 0
	for _, pick := range picks {
		if total += pick.Weight; rand.N(total) < pick.Weight {
			drawn = pick.Spec
		}
	}
	return drawn
}
