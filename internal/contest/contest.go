// Package contest holds the rules of contests.
//
// A contest is its terms and a list of events. All else is a pure function
// of the two: what a member may do, what the bot posts next, the standings, and
// whether a record is true. Nothing here reads a clock or a database.
package contest

import (
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// A Contest is its terms with some events applied. It is a snapshot: applying
// more leaves it as it is, and it may be read concurrently.
type Contest struct {
	history.Terms
	Format *Format
	// Tasks holds the source of task 1, 2 and so on.
	Tasks []Source
	// Problems holds what each was made from, with its answers as corrected. A player may not see those.
	Problems history.Problems
	// Seq is that of the latest event.
	Seq int
	// Digest sums up the terms and all events. It is posted with the results.
	Digest history.Hash
	Duel   DuelState

	deadline    time.Time // the end, as extended
	endedAt     time.Time // the end, if it came early
	cancelledAt time.Time
	published   history.Problems // before any correction

	// These only grow, which is what lets snapshots share them.
	attempts     []attempt
	hints        []openedHint
	authors      []history.Player
	marks        []mark
	jurors       []history.Player
	disqualified []history.Player
	foundings    []founding
	moves        []move
	invitations  []invitation
	openings     []opening

	postedLeaders [MaxTasks + 1]history.Player
	leadPosted    time.Time

	voided, released, firstPosted [MaxTasks + 1]bool
	announced, started            bool
	freezePosted, closed          bool
	cancelled, finalized          bool
	resultsPosted, resultsStale   bool
}

// An attempt is an Answered event, small enough to scan 100,000 in a millisecond.
type attempt struct {
	by    history.Player // the entrant
	after time.Duration  // since the start
	seq   int
	score int
	guess history.Fingerprint // only in an old contest
	task  uint8
	right bool
	// wasRight is set once a correction has made it wrong.
	wasRight bool
}

type mark struct {
	by            history.Player
	entry, points int
	comment       int // the Seq of the event, if it has one
}

// New returns a contest in which nothing has happened yet. The problems are those that the terms name, if any.
func New(terms history.Terms, problems ...history.Problem) (Contest, error) {
	if err := checkTerms(terms); err != nil {
		return Contest{}, err
	}
	c := Contest{
		Terms: terms, Format: FormatOf(terms.Preset), Problems: problems, Digest: terms.Hash(),
		deadline: terms.End, published: problems,
	}
	switch {
	case !terms.HasOwnProblems() && len(problems) == 0:
		c.Problems = PresetProblems(terms)
	case terms.ProblemsHash != c.Problems.Hash() || len(problems) != len(terms.Puzzles):
		return Contest{}, ErrProblemsChanged
	}
	if terms.Author != 0 {
		c.authors = []history.Player{terms.Author}
	}
	for i := range c.Problems {
		source, err := c.newSource(i + 1)
		if err != nil {
			return Contest{}, err
		}
		c.Tasks = append(c.Tasks, source)
	}
	return c, nil
}

func checkTerms(t history.Terms) error {
	switch format := FormatOf(t.Preset); {
	case format == nil, format.tasks != 0 && len(t.Puzzles) != format.tasks:
		return unknownPreset(t.Preset)
	case !slices.Contains(task.Levels(), task.Level(t.Level)):
		return mistake.New("there is no level called %.40q", t.Level)
	case t.TeamSize < 0 || t.TeamSize == 1 || t.TeamSize > MaxTeamSize:
		return mistake.New("teams are of up to 2 to %d members, not %d", MaxTeamSize, t.TeamSize)
	case len(t.Puzzles) == 0 || len(t.Puzzles) > MaxTasks:
		return mistake.New("a contest has 1 to %d tasks, not %d", MaxTasks, len(t.Puzzles))
	}
	return nil
}

func unknownPreset(preset history.Preset) error {
	return mistake.New("there is no preset called %.40q", preset)
}

// With returns the contest after one more event, whose Seq it sets. As with
// append, two results made from one contest may share memory: keep only one.
func (c Contest) With(e history.Event) Contest {
	c.Seq++
	e.Seq = c.Seq
	sum := e.Hash()
	c.Digest = history.HashOf(append(c.Digest[:], sum[:]...))
	c.resultsStale = c.resultsPosted && e.Kind != history.Results

	after := history.Instant(e.At).Sub(c.Start)
	switch e.Kind {
	case history.Answered:
		c.attempts = append(c.attempts, attempt{
			by: e.Entrant(), after: after, seq: e.Seq, score: e.Score, guess: e.Guess,
			task: uint8(e.Task), right: e.Right,
		})
	case history.Hinted:
		c.hints = append(c.hints, openedHint{c.Entrant(e.By), e.Task, after})
	case history.Corrected:
		return c.withCorrection(e)
	case history.Founded:
		c.foundings = append(c.foundings, founding{e.Team, e.Seq})
		c.moves = append(c.moves, move{e.By, e.Team})
	case history.Invited:
		c.invitations = append(c.invitations, invitation{e.By, e.Player, e.Team})
	case history.Joined:
		c.moves = append(c.moves, move{e.By, e.Team})
	case history.Left:
		c.moves = append(c.moves, move{player: e.By})
	case history.Opened:
		c.openings = append(c.openings, opening{e.By, e.Entrant(), after, e.Task})
	case history.Extended:
		c.deadline = history.Instant(e.Until)
		c.freezePosted = c.freezePosted && c.FrozenAt(e.At)
	case history.Ended:
		c.endedAt = history.Instant(e.Until)
	case history.Cancelled:
		c.cancelled, c.cancelledAt = true, e.At
	case history.Voided:
		c.voided[e.Task] = true
	case history.Disqualified:
		c.disqualified = append(c.disqualified, e.Player, c.Entrant(e.Player))
	case history.Seated:
		c.jurors = append(c.jurors, e.By)
	case history.Marked:
		c.marks = append(c.marks, markOf(e))
	case history.Finalized:
		c.finalized = true
	case history.Announced:
		c.announced = true
	case history.Started:
		c.started = true
	case history.Released:
		c.released[e.Task] = true
	case history.FirstSolved:
		c.firstPosted[e.Task], c.postedLeaders[e.Task] = true, e.Player
	case history.LeadChanged:
		c.postedLeaders[e.Task], c.leadPosted = e.Player, history.Instant(e.At)
	case history.Frozen:
		c.freezePosted = true
	case history.Closed:
		c.closed = true
	case history.Results:
		c.closed, c.resultsPosted = true, true
	}
	if c.Format.apply != nil {
		return c.Format.apply(c, e)
	}
	return c
}

// Ends returns when the contest ends or ended, allowing for extensions and an early end.
func (c Contest) Ends() time.Time {
	if !c.endedAt.IsZero() {
		return c.endedAt
	}
	return c.deadline
}

// Freeze is when the last fifth begins, in a format that freezes. A
// contest that was ended before then has none.
func (c Contest) Freeze() (time.Time, bool) {
	freeze := c.deadline.Add(-c.deadline.Sub(c.Start) / 5)
	return freeze, c.Format.Freezes && freeze.Before(c.Ends())
}

// FrozenAt reports whether the public standings stand still at a time.
func (c Contest) FrozenAt(now time.Time) bool {
	freeze, ok := c.Freeze()
	return ok && !now.Before(freeze) && c.Phase(now) == history.Running
}

// Phase is the contest's stage at a time.
func (c Contest) Phase(now time.Time) history.Phase {
	switch {
	case c.cancelled:
		return history.CalledOff
	case now.Before(c.Start):
		return history.Upcoming
	case now.Before(c.Ends()) && c.endedAt.IsZero() && !c.closed:
		return history.Running
	case c.awaitsJury():
		return history.Judging
	default:
		return history.Finished
	}
}

func (c Contest) awaitsJury() bool { return c.Format.HasJury && !c.finalized }

// State summarizes the contest for the store.
func (c Contest) State() history.State {
	state := history.State{Ends: c.Ends(), Cancelled: c.cancelled, AwaitsJury: c.awaitsJury()}
	if next, ok := c.Next(); ok {
		state.Due = next.At
	}
	return state
}

// Settled reports whether results have been posted, and nothing has happened since.
func (c Contest) Settled() bool { return c.resultsPosted && !c.resultsStale }

// Over reports whether a time is past the end, when answers are unranked and solutions are shown.
func (c Contest) Over(at time.Time) bool { return !c.cancelled && !at.Before(c.Ends()) }

// ResultsStale reports whether something has happened since results were posted.
func (c Contest) ResultsStale() bool { return c.resultsStale }

// Void reports whether a host has voided a task.
func (c Contest) Void(task int) bool { return c.hasTask(task) == nil && c.voided[task] }

// Disqualified reports whether a player, or a member of their team, has been disqualified.
func (c Contest) Disqualified(player history.Player) bool {
	return len(c.disqualified) > 0 && slices.Contains(c.disqualified, c.Entrant(player))
}

// Juror reports whether a player sits on the jury.
func (c Contest) Juror(player history.Player) bool { return slices.Contains(c.jurors, player) }

// Unranked reports whether a player is, or plays with, a juror or a host who wrote or corrected a task.
func (c Contest) Unranked(player history.Player) bool {
	return slices.Contains(c.unrankedEntrants(), c.Entrant(player))
}

func (c Contest) unrankedEntrants() []history.Player {
	return c.entrants(slices.Concat(c.jurors, c.authors))
}
