package contest

import (
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/when"
)

// This file holds the rules of contests that unfold: those in which some tasks open after the start.

// Opens returns when a task opens, which is never before the start.
func (c Contest) Opens(number int) time.Time { return c.Start.Add(c.Tasks[number-1].delay) }

// Unfolds reports whether a task opens after the start.
func (c Contest) Unfolds() bool {
	return slices.ContainsFunc(c.Tasks, func(s Source) bool { return s.delay > 0 })
}

// Hidden reports whether nothing may be shown of a task at a time, except when it opens.
// The end reveals every task. Cancelling keeps hidden those that were, and so does voiding until the end.
func (c Contest) Hidden(number int, at time.Time) bool {
	if c.cancelled && c.cancelledAt.Before(at) {
		at = c.cancelledAt
	}
	withdrawn := c.voided[number] && !c.released[number] && c.Tasks[number-1].delay > 0
	return (withdrawn || at.Before(c.Opens(number))) && c.Unfolds() && !c.Over(at)
}

// Shown lists the numbers of the tasks that are not hidden at a time.
func (c Contest) Shown(at time.Time) (numbers []int) {
	for i := range c.Tasks {
		if !c.Hidden(i+1, at) {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// hasOpened returns a mistake if there is no such task, or it is hidden.
func (c Contest) hasOpened(at time.Time, number int) error {
	if err := c.hasTask(number); err != nil || !c.Hidden(number, at) {
		return err
	}
	return mistake.New("task %d opens in %s", number, spellWait(at, c.Opens(number)))
}

// spellWait writes the time until a moment, rounded up to a second.
func spellWait(now, until time.Time) string {
	return when.Spell((until.Sub(now) + time.Second - 1).Truncate(time.Second))
}

// unpostedRelease finds the next task to post as it opens. Several that open at the start have only the start's post.
func (c Contest) unpostedRelease() (next history.Event, ok bool) {
	if !c.Unfolds() {
		return next, false
	}
	severalAtStart := len(c.Shown(c.Start)) > 1
	for i, source := range c.Tasks {
		number, opens := i+1, c.Opens(i+1)
		if c.released[number] || c.voided[number] || source.delay == 0 && severalAtStart || !opens.Before(c.Ends()) {
			continue
		}
		if !ok || opens.Before(next.At) {
			next, ok = history.Event{Kind: history.Released, At: opens, Task: number}, true
		}
	}
	return next, ok
}

// openingTime returns the time of an opening in a contest with a start, or zero if it has none.
func openingTime(o history.Opening, start time.Time) time.Time {
	if !o.At.IsZero() || o.After == 0 {
		return o.At
	}
	days := int(o.After / when.Day)
	return history.Instant(start.In(when.ZoneOrUTC(o.Zone)).AddDate(0, 0, days).Add(o.After % when.Day))
}

// withOpeningTimes returns the problems with the time of each opening fixed, given the start.
func withOpeningTimes(problems history.Problems, start time.Time) history.Problems {
	problems = slices.Clone(problems)
	for i, p := range problems {
		problems[i].Opens.At = openingTime(p.Opens, start)
	}
	return problems
}

// withoutOpeningTimes returns this contest's problems for one with another start, from which their openings count.
func (c Contest) withoutOpeningTimes(problems history.Problems) history.Problems {
	problems = slices.Clone(problems)
	for i, p := range problems {
		if p.Opens.After == 0 {
			problems[i].Opens.After = c.Tasks[i].delay
		}
		problems[i].Opens.At = time.Time{}
	}
	return problems
}

// checkOpenings returns a mistake if a draft that is published now has a task that opens outside its times.
func checkOpenings(d history.Draft, now time.Time) error {
	terms := d.Terms.Publish(now)
	for i, p := range d.Problems {
		switch opens := openingTime(p.Opens, terms.Start); {
		case !opens.IsZero() && opens.Before(history.Instant(d.Terms.Start)):
			return mistake.New("task %d would open before the start; pick it and press Opening, "+
				"or move the start with /host draft", i+1)
		case !opens.Before(terms.End):
			return mistake.New("task %d would not open before the end; pick it and press Opening, "+
				"or give a longer duration with /host draft", i+1)
		}
	}
	return nil
}

// SpaceByDays makes a draft's first task open at the start, and each other a day after the one before it, at the same
// time of day in a zone. It lengthens a draft that would leave the last task less than a day.
func SpaceByDays(d *history.Draft, zone *time.Location) {
	for i := range d.Problems {
		d.Problems[i].Opens = history.Opening{After: time.Duration(i) * when.Day, Zone: zone.String()}
	}
	if end := d.Terms.Start.In(zone).AddDate(0, 0, len(d.Problems)); end.After(d.Terms.End) {
		d.Terms.End = end
	}
}
