package contest

import (
	"cmp"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
)

// leadPause is the least time between two posts of a new leader, so that a contest has at most 50.
func (c Contest) leadPause() time.Duration { return max(5*time.Minute, c.deadline.Sub(c.Start)/50) }

// unpostedLead finds the golf task whose new leader has waited longest to be posted.
// Whoever leads when the pause is over is posted, and those in between are not.
func (c Contest) unpostedLead() (history.Event, bool) {
	if c.scales == nil || !c.cut.IsZero() {
		return history.Event{}, false
	}
	var best [MaxTasks + 1]*attempt
	for _, a := range c.counted(c.Ends(), everyone) {
		if a.right && (best[a.task] == nil || c.beats(a, best[a.task])) {
			best[a.task] = a
		}
	}
	var next *attempt
	for number, a := range best {
		if a != nil && a.by != c.postedLeaders[number] && (next == nil || a.after < next.after) {
			next = a
		}
	}
	if next == nil {
		return history.Event{}, false
	}
	e := history.Event{
		Kind: history.LeadChanged, At: c.Start.Add(next.after),
		Task: int(next.task), Player: next.by, Score: next.score,
	}
	if free := c.leadPosted.Add(c.leadPause()); free.After(e.At) {
		e.At = free
	}
	return e, e.At.Before(c.Ends())
}

// beats reports whether an entry to a golf task scores better than another, or the same but sooner.
func (c Contest) beats(a, b *attempt) bool {
	return cmp.Or(c.Format.compareScores(c.Scale(int(a.task)), a.score, b.score), cmp.Compare(a.after, b.after)) < 0
}
