package contest

import (
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// The rules of a duel.
const (
	DuelTasks     = 5
	duelTries     = 3 // by one player at one task
	DuelTime      = 15 * time.Minute
	ChallengeTime = 10 * time.Minute // until a challenge lapses
)

// DraftDuel picks the tasks of a duel: each from another puzzle, and none that a command solves. It ends when its
// challenge lapses, unless that is accepted.
func DraftDuel(server, channel string, now time.Time) history.Draft {
	d := history.Draft{Terms: history.Terms{
		Server: server, Channel: channel, Title: "Duel", Preset: Duel, Level: string(task.Easy),
		Start: now, End: now.Add(ChallengeTime),
	}}
	picks := slices.DeleteFunc(puzzle.Picks(task.Spec{Level: task.Easy}), isForward)
	for range DuelTasks {
		spec := puzzle.Draw(picks)
		d.Problems = append(d.Problems,
			history.Problem{Puzzle: spec.Puzzle, Kind: string(spec.Kind), Level: string(spec.Level)})
		picks = slices.DeleteFunc(picks, func(p puzzle.Pick) bool { return p.Puzzle == spec.Puzzle })
	}
	return d
}

// A Side is one player's part in a duel.
type Side struct {
	// Player is 0 for the opponent of an open challenge.
	Player history.Player
	// Quit is set if they withdrew, declined or gave up.
	Quit bool
	// took and misses are of task 1, 2 and so on.
	took   [DuelTasks]bool
	misses [DuelTasks]int
}

// Score counts the tasks taken.
func (s Side) Score() (score int) {
	for _, took := range s.took {
		if took {
			score++
		}
	}
	return score
}

// A DuelState is how a duel stands. It is zero in any other contest.
type DuelState struct {
	// Sides are the challenger's and the opponent's.
	Sides    [2]Side
	Accepted bool
}

// SideOf returns a player's index in Sides, or -1.
func (d DuelState) SideOf(player history.Player) int {
	return slices.IndexFunc(d.Sides[:], func(s Side) bool { return s.Player == player })
}

// Taker returns the side that took a task, or -1.
func (d DuelState) Taker(number int) int {
	return slices.IndexFunc(d.Sides[:], func(s Side) bool { return s.took[number-1] })
}

// TriesLeft counts the answers that a side may still give to a task.
func (d DuelState) TriesLeft(side, number int) int { return duelTries - d.Sides[side].misses[number-1] }

// OpenTasks lists the tasks that a side may still take.
func (d DuelState) OpenTasks(side int) (numbers []int) {
	for number := 1; number <= DuelTasks; number++ {
		if d.Taker(number) < 0 && d.TriesLeft(side, number) > 0 {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// decided reports whether no answer could change the result, as after three tasks of five.
func (d DuelState) decided() bool {
	lead, first, second := d.Sides[0].Score()-d.Sides[1].Score(), len(d.OpenTasks(0)), len(d.OpenTasks(1))
	return lead > second || -lead > first || first+second == 0
}

// Result is the challenger's, were the duel to end now. It is empty if nobody has taken a task or given up.
func (d DuelState) Result() history.DuelResult {
	challenger, opponent := d.Sides[0], d.Sides[1]
	switch {
	case !d.Accepted:
		return ""
	case opponent.Quit || !challenger.Quit && challenger.Score() > opponent.Score():
		return history.Won
	case challenger.Quit || opponent.Score() > challenger.Score():
		return history.Lost
	case challenger.Score() > 0:
		return history.Drew
	}
	return ""
}

// withDuelEvent applies an event to the duel's own state.
func (c Contest) withDuelEvent(e history.Event) Contest {
	d := &c.Duel
	switch side := d.SideOf(e.By); {
	case e.Kind == history.Challenged:
		d.Sides[0].Player, d.Sides[1].Player = e.By, e.Player
	case e.Kind == history.Accepted:
		d.Sides[1].Player, d.Accepted, c.deadline = e.By, true, history.Instant(e.At).Add(DuelTime)
	case e.By == 0 || side < 0:
	case e.Kind == history.Answered && e.Right:
		d.Sides[side].took[e.Task-1] = true
	case e.Kind == history.Answered:
		d.Sides[side].misses[e.Task-1]++
	case e.Kind == history.Resigned:
		d.Sides[side].Quit = true
	case e.Kind == history.Declined || e.Kind == history.Cancelled:
		d.Sides[side].Quit, c.cancelled = true, true
	}
	if c.endedAt.IsZero() && (d.decided() || e.Kind == history.Resigned) {
		c.endedAt = history.Instant(c.EndEarly(e.At).Until)
	}
	return c
}

// admitInDuel is [Contest.Admit] in a duel.
func (c Contest) admitInDuel(e history.Event) error {
	d := c.Duel
	side := d.SideOf(e.By)
	switch {
	case e.Kind == history.Answered:
		return c.MayTake(e.By, e.At, e.Task)
	case e.Kind == history.Resigned && c.closed:
		return errDuelOver
	case e.Kind == history.Resigned:
		return c.mayDuel(e.By, e.At)
	case d.Accepted:
		return mistake.New("this challenge has already been accepted")
	case c.cancelled || c.closed || c.Over(e.At):
		return mistake.New("this challenge is no longer open; /duel makes a new one")
	case e.Kind == history.Cancelled && side != 0:
		return mistake.New("only the challenger can withdraw a challenge")
	case e.Kind != history.Cancelled && side == 0:
		return mistake.New("this is your own challenge, so its answer is up to your opponent")
	case e.Kind != history.Cancelled && side != 1 && d.Sides[1].Player != 0:
		return mistake.New("this challenge is for someone else; /duel makes your own")
	case e.Kind == history.Declined && side != 1:
		return mistake.New("you have passed; the challenge stays open to everyone else")
	}
	return nil
}

var errDuelOver = mistake.New("this duel is over")

// MaySeeDuel returns a mistake if a member may not see a duel's tasks.
func (c Contest) MaySeeDuel(player history.Player) error {
	switch {
	case c.Duel.SideOf(player) < 0:
		return mistake.New("this duel is between two other members; /duel makes your own")
	case !c.Duel.Accepted:
		return mistake.New("this challenge has not been accepted")
	}
	return nil
}

// DuelOver reports whether an answer that is sent at a time is too late. As in any contest, one
// that was sent in time counts however late it arrives, unless the duel was decided meanwhile.
func (c Contest) DuelOver(at time.Time) bool { return !c.endedAt.IsZero() || c.Over(at) }

func (c Contest) mayDuel(player history.Player, at time.Time) error {
	if err := c.MaySeeDuel(player); err != nil || !c.DuelOver(at) {
		return err
	}
	return errDuelOver
}

// MayTake returns a mistake if a member may not answer a task of a duel. A task goes to the first right answer that is
// recorded, so that it never has to be taken back.
func (c Contest) MayTake(player history.Player, at time.Time, number int) error {
	if err := c.mayDuel(player, at); err != nil {
		return err
	}
	if !slices.Contains(c.Duel.OpenTasks(c.Duel.SideOf(player)), number) {
		return mistake.New("task %d is no longer open to you", number)
	}
	return nil
}

// duelResult is [Contest.Result] in a duel.
func (c Contest) duelResult(player history.Player) history.Result {
	side := c.Duel.SideOf(player)
	if side < 0 || !c.Duel.Accepted {
		return history.Result{}
	}
	won := c.Settled() && c.Duel.Result().For(side) == history.Won
	return history.Result{Played: true, Solved: c.Duel.Sides[side].Score(), Won: won}
}
