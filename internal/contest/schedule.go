package contest

import (
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// grace is how long the results wait for answers that were sent in the last second. One that arrives even later still
// counts, and the results are corrected.
const grace = 2 * time.Second

// Next returns the event that the bot posts next, unless a member acts first. Its At is when it falls due. Each post is
// recorded as an event, so that it is made once, and in order.
func (c Contest) Next() (history.Event, bool) {
	switch {
	case c.cancelled || c.Settled():
		return history.Event{}, false
	case c.Format.quiet && !c.closed:
		return c.ending(), true
	case !c.announced && c.Start.After(c.Published):
		return history.Event{Kind: history.Announced, At: c.Published}, true
	case !c.started && !c.Format.quiet:
		return history.Event{Kind: history.Started, At: c.Start}, true
	case c.closed:
		return history.Event{Kind: history.Results, At: c.Start}, !c.awaitsJury()
	}
	news := c.nextNews()
	if release, ok := c.unpostedRelease(); ok && !release.At.After(news.At) {
		return release, true
	}
	return news, true
}

// nextNews returns a running contest's next post on its standings, of which the last is its ending.
func (c Contest) nextNews() history.Event {
	if first, ok := c.unpostedFirstSolve(); ok {
		return first
	}
	if lead, ok := c.unpostedLead(); ok {
		return lead
	}
	if freeze, ok := c.Freeze(); ok && !c.freezePosted {
		return history.Event{Kind: history.Frozen, At: freeze}
	}
	return c.ending()
}

func (c Contest) ending() history.Event {
	end := history.Event{Kind: history.Results, At: c.deadline.Add(grace)}
	if c.Format.HasJury {
		end.Kind = history.Closed
	}
	if !c.endedAt.IsZero() {
		end.At = c.Start // at once
	}
	return end
}

// unpostedFirstSolve finds the earliest first solve that has not been posted. None is posted during the freeze, or
// where a name would tell the jury who wrote what.
func (c Contest) unpostedFirstSolve() (history.Event, bool) {
	if c.Format.HasJury {
		return history.Event{}, false
	}
	before := c.Ends()
	if freeze, ok := c.Freeze(); ok {
		before = freeze
	}
	var first *attempt
	limit := before.Sub(c.Start)
	for i := range c.attempts {
		a := &c.attempts[i]
		if a.right && !c.firstPosted[a.task] && !c.voided[a.task] && a.after < limit &&
			(first == nil || a.after < first.after) && !slices.Contains(c.disqualified, a.by) && !c.Wrote(a.by) {
			first = a
		}
	}
	if first == nil {
		return history.Event{}, false
	}
	return history.Event{
		Kind: history.FirstSolved, At: c.Start.Add(first.after), Task: int(first.task), Player: first.by,
	}, true
}

// leadPause is the least time between two posts of a new leader, so that a contest has at most 50.
func (c Contest) leadPause() time.Duration { return max(5*time.Minute, c.deadline.Sub(c.Start)/50) }

// unpostedLead finds the golf task whose new leader has waited longest to be posted.
// Whoever leads when the pause is over is posted, and those in between are not.
func (c Contest) unpostedLead() (history.Event, bool) {
	if c.Format.Kind != task.Golf || !c.endedAt.IsZero() {
		return history.Event{}, false
	}
	var best [MaxTasks + 1]*attempt
	for _, a := range c.counted(c.Ends(), everyone) {
		if b := best[a.task]; a.right && (b == nil || c.Tasks[a.task-1].scale.beats(a, b.score, b.after)) {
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
