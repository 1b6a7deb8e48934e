package contest

import "time"

// grace lets the answers of the last second arrive before the results are
// posted. One that is slower still counts too, and corrects them.
const grace = 2 * time.Second

// Next returns what the bot posts next, unless a member acts first. Its At is
// when it falls due. Recording it is what makes each post happen once, and in order.
func (c Contest) Next() (Event, bool) {
	switch {
	case c.cancelled || c.Settled():
		return Event{}, false
	case !c.announced && c.Start.After(c.Published):
		return Event{Kind: Announced, At: c.Published}, true
	case !c.started:
		return Event{Kind: Started, At: c.Start}, true
	case c.closed:
		return Event{Kind: Results, At: c.Start}, c.Preset != Wundernut || c.finalized
	}
	if first, ok := c.unpostedFirstSolve(); ok {
		return first, true
	}
	if freeze, ok := c.Freeze(); ok && !c.freezePosted {
		return Event{Kind: Frozen, At: freeze}, true
	}
	end := Event{Kind: Results, At: c.deadline.Add(grace)}
	if c.Preset == Wundernut {
		end.Kind = Closed
	}
	if !c.cut.IsZero() {
		end.At = c.Start // at once
	}
	return end, true
}

// unpostedFirstSolve keeps quiet during the freeze, and wherever a name would tell the jury who wrote what.
func (c Contest) unpostedFirstSolve() (Event, bool) {
	if c.Preset == Wundernut {
		return Event{}, false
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
			(first == nil || a.after < first.after) && !c.Disqualified(a.by) {
			first = a
		}
	}
	if first == nil {
		return Event{}, false
	}
	return Event{Kind: FirstSolved, At: c.Start.Add(first.after), Task: int(first.task), Player: first.by}, true
}
