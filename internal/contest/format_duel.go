package contest

import (
	"math/rand/v2"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// Duel names the format that members start themselves. No host can choose it, so it is none of the [Presets].
const Duel history.Preset = "duel"

// The rules of a duel.
const (
	DuelTasks     = 5
	duelTries     = 3 // by one player at one task
	DuelTime      = 15 * time.Minute
	ChallengeTime = 10 * time.Minute // until a challenge lapses
)

// A duel is a race of two players through the same tasks, each of which only one can solve.
type duel struct{ race }

func (duel) Kind() task.Kind   { return task.Logic }
func (duel) SharesInput() bool { return true }
func (duel) Freezes() bool     { return false }

// duelChoices lists what each of a duel's tasks may be: quick on a board, and solved by none of our commands.
func duelChoices() [DuelTasks]history.Problems {
	easy := func(puzzle string, kind task.Kind) history.Problem {
		return history.Problem{Puzzle: puzzle, Kind: string(kind), Level: string(task.Easy)}
	}
	return [...]history.Problems{
		{easy("connect", task.Inverse)},
		{easy("mastermind", task.Inverse), easy("mastermind", task.Logic)},
		{easy("voronoi", task.Inverse), easy("voronoi", task.Logic)},
		{easy("rotate", task.Inverse)},
		{easy("solitaire", task.Logic), easy("classify", task.Logic)},
	}
}

// DraftDuel picks the tasks of a duel. It ends when its challenge lapses, unless that is accepted.
func DraftDuel(server, channel string, now time.Time) history.Draft {
	d := history.Draft{Terms: history.Terms{
		Server: server, Channel: channel, Title: "Duel", Preset: Duel, Level: string(task.Easy),
		Start: now, End: now.Add(ChallengeTime),
	}}
	choices := duelChoices()
	for _, i := range rand.Perm(DuelTasks) {
		d.Problems = append(d.Problems, choices[i][rand.IntN(len(choices[i]))])
	}
	return d
}
