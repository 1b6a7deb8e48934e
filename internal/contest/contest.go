package contest

import (
	"fmt"
	"slices"
	"time"
)

// A Contest is its terms with some events applied. It is a snapshot: applying
// more leaves it as it is, and it may be read concurrently.
type Contest struct {
	Terms
	// Seq is that of the latest event.
	Seq int
	// Digest sums up the terms and all events. It is posted with the results.
	Digest Hash

	deadline time.Time // the end, as extended
	cut      time.Time // the end, if a host called it early
	scales   []Scale   // in golf, one for each task

	// These only grow, which is what lets snapshots share them.
	attempts     []attempt
	marks        []mark
	jurors       []Player
	disqualified []Player

	voided, firstPosted       [MaxTasks + 1]bool
	announced, started        bool
	freezePosted, closed      bool
	cancelled, finalized      bool
	resultsPosted, resultsOld bool
}

// A Scale says how to read the scores of a golf task.
type Scale struct {
	Unit       string
	HigherWins bool
}

// An attempt is an Answered event, small enough to scan 100,000 in a blink.
type attempt struct {
	by    Player
	after time.Duration // since the start
	seq   int
	score int
	task  uint8
	right bool
}

type mark struct {
	by            Player
	entry, points int
}

// New returns a contest in which nothing has happened yet.
func New(terms Terms) (Contest, error) {
	if err := terms.check(); err != nil {
		return Contest{}, err
	}
	c := Contest{Terms: terms, Digest: terms.hash(), deadline: terms.End}
	if terms.Preset == Golf {
		for i := range terms.Puzzles {
			shared, err := terms.Task(i+1, 0)
			if err != nil {
				return Contest{}, err
			}
			c.scales = append(c.scales, Scale{shared.Unit, shared.HigherWins})
		}
	}
	return c, nil
}

func (t Terms) hash() Hash {
	return hashOf(fmt.Appendf(nil, "%x/%x/%d/%x/%s/%s/%s/%d/%d/%d/%s", t.Server, t.Channel, t.Number, t.Title,
		t.Preset, t.Puzzles, t.Level, t.Published.UnixMilli(), t.Start.UnixMilli(), t.End.UnixMilli(), t.Secret))
}

// With returns the contest after one more event, whose Seq it sets. As with
// append, two results made from one contest may share memory: keep only one.
func (c Contest) With(e Event) Contest {
	c.Seq++
	e.Seq = c.Seq
	sum := e.hash()
	c.Digest = hashOf(append(c.Digest[:], sum[:]...))
	c.resultsOld = c.resultsPosted && e.Kind != Results

	switch e.Kind {
	case Answered:
		c.attempts = append(c.attempts, attempt{e.By, instant(e.At).Sub(c.Start), e.Seq, e.Score, uint8(e.Task), e.Right})
	case Extended:
		c.deadline = instant(e.Until)
		c.freezePosted = c.freezePosted && c.FrozenAt(e.At)
	case Ended:
		c.cut = instant(e.Until)
	case Cancelled:
		c.cancelled = true
	case Voided:
		c.voided[e.Task] = true
	case Disqualified:
		c.disqualified = append(c.disqualified, e.Player)
	case Seated:
		c.jurors = append(c.jurors, e.By)
	case Marked:
		c.marks = append(c.marks, mark{e.By, e.Entry, e.Elegance + e.Performance})
	case Finalized:
		c.finalized = true
	case Announced:
		c.announced = true
	case Started:
		c.started = true
	case FirstSolved:
		c.firstPosted[e.Task] = true
	case Frozen:
		c.freezePosted = true
	case Closed:
		c.closed = true
	case Results:
		c.closed, c.resultsPosted = true, true
	}
	return c
}

// Ends is when the contest ends or ended, after all that hosts have done to it.
func (c Contest) Ends() time.Time {
	if !c.cut.IsZero() {
		return c.cut
	}
	return c.deadline
}

// Freeze is when the last fifth of a sprint begins. Other contests, and a
// sprint that was ended before then, have none.
func (c Contest) Freeze() (time.Time, bool) {
	freeze := c.deadline.Add(-c.deadline.Sub(c.Start) / 5)
	return freeze, c.Preset == Sprint && freeze.Before(c.Ends())
}

// FrozenAt reports whether the public standings stand still at a time.
func (c Contest) FrozenAt(now time.Time) bool {
	freeze, ok := c.Freeze()
	return ok && !now.Before(freeze) && c.Phase(now) == Running
}

// A Phase is a stage in the life of a contest.
type Phase int

// The phases.
const (
	Upcoming Phase = iota
	Running
	Judging // over, and waiting for its jury
	Finished
	CalledOff
)

// Phase is the contest's stage at a time.
func (c Contest) Phase(now time.Time) Phase {
	switch {
	case c.cancelled:
		return CalledOff
	case now.Before(c.Start):
		return Upcoming
	case now.Before(c.Ends()) && c.cut.IsZero() && !c.closed:
		return Running
	case c.Preset == Wundernut && !c.finalized:
		return Judging
	default:
		return Finished
	}
}

// Settled reports whether results have been posted, and nothing has happened since.
func (c Contest) Settled() bool { return c.resultsPosted && !c.resultsOld }

// Corrected reports whether something has happened since results were posted.
func (c Contest) Corrected() bool { return c.resultsOld }

// Void reports whether a task has been struck out.
func (c Contest) Void(task int) bool { return c.hasTask(task) == nil && c.voided[task] }

// Disqualified reports whether a player has been struck out.
func (c Contest) Disqualified(player Player) bool { return slices.Contains(c.disqualified, player) }

// Juror reports whether a player sits on the jury, and so plays unranked.
func (c Contest) Juror(player Player) bool { return slices.Contains(c.jurors, player) }

// Scale says how to read the scores of a task. It is zero outside golf.
func (c Contest) Scale(task int) Scale {
	if c.Preset != Golf {
		return Scale{}
	}
	return c.scales[task-1]
}
