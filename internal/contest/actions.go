package contest

import (
	"cmp"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/when"
)

// Judge makes the event for an answer, which [Contest.Admit] must still allow.
// A malformed answer is a mistake, makes no event and so costs no try.
func (c Contest) Judge(
	by history.Player, at time.Time, number int, answer string,
) (history.Event, task.Verdict, error) {
	instance, err := c.Task(number, by)
	if err != nil {
		return history.Event{}, task.Verdict{}, err
	}
	verdict, err := instance.Judge([]byte(answer))
	if err != nil {
		return history.Event{}, task.Verdict{}, err
	}
	e := history.Event{
		Kind: history.Answered, At: at, By: by, Team: c.TeamOf(by), Task: number,
		Input: history.FingerprintOf(instance.Input),
		Right: verdict.Accepted, Score: verdict.Score, Guess: c.OldGuess(number, answer),
	}
	return e, verdict, nil
}

// Kept returns what is stored of an answer to a task, given its verdict.
func (c Contest) Kept(number int, sent history.Content, verdict task.Verdict) history.Content {
	sent.Likeness = history.FingerprintOf(verdict.Read)
	if c.Problems[number-1].Written() {
		return sent // Its problem names the comparison, which never changes.
	}
	if !verdict.Accepted { // No mending can bring this source before a juror.
		sent.Source, sent.SourceType, sent.Consent = nil, "", false
	}
	sent.Read = verdict.Read
	return sent
}

// Extend makes the event that moves the end by some time.
func (c Contest) Extend(at time.Time, by time.Duration) history.Event {
	return history.Event{Kind: history.Extended, At: at, Until: c.deadline.Add(by)}
}

// EndEarly makes the event that ends the contest at a time, or just after the
// latest answer if one overtook the host: what was accepted stays accepted.
func (c Contest) EndEarly(at time.Time) history.Event {
	length := at.Sub(c.Start)
	for _, a := range c.attempts {
		length = max(length, a.after+time.Millisecond)
	}
	return history.Event{Kind: history.Ended, At: at, Until: c.Start.Add(length)}
}

// Admit says, as a mistake, why a member's event may not be recorded.
func (c Contest) Admit(e history.Event) error {
	if c.Preset == Duel {
		return c.admitInDuel(e)
	}
	phase := c.Phase(e.At)
	if phase == history.CalledOff {
		return mistake.New("this contest was cancelled")
	}
	switch e.Kind {
	case history.Answered:
		return cmp.Or(c.MayAnswer(e.By, e.At, e.Task), c.AdmitEntrant(e))
	case history.Hinted:
		return c.admitHint(e)
	case history.Mended:
		return c.admitMending(e)
	case history.Opened:
		return c.admitOpening(e)
	case history.Founded, history.Joined, history.Left:
		return c.admitTeamChange(e)
	case history.Invited:
		return c.admitInvitation(e)
	case history.Extended, history.Ended, history.Cancelled:
		return c.admitRescheduling(e, phase)
	case history.Voided:
		if c.Void(e.Task) {
			return mistake.New("task %d is already void", e.Task)
		}
		return c.hasTask(e.Task)
	case history.Disqualified:
		if c.Disqualified(e.Player) {
			return mistake.New("that member is already disqualified")
		}
	case history.Seated, history.Marked, history.Finalized:
		return c.admitJury(e, phase)
	}
	return nil
}

func (c Contest) admitRescheduling(e history.Event, phase history.Phase) error {
	switch {
	case phase == history.Finished || phase == history.Judging && e.Kind != history.Cancelled:
		return mistake.New("this contest has already ended")
	case phase == history.Upcoming && e.Kind == history.Ended:
		return mistake.New("this contest has not started; /host cancel calls it off")
	case e.Kind == history.Extended && e.Until.Sub(c.Start) > when.Horizon:
		return mistake.New("a contest lasts at most %s", when.Spell(when.Horizon))
	}
	return nil
}

func (c Contest) hasStarted(at time.Time) error {
	switch {
	case c.cancelled:
		return mistake.New("this contest was cancelled")
	case at.Before(c.Start):
		return mistake.New("this contest starts in %s",
			when.Spell((c.Start.Sub(at) + time.Second - 1).Truncate(time.Second)))
	}
	return nil
}

// MaySee says why a task may not be shown at a time.
func (c Contest) MaySee(at time.Time, number int) error {
	if c.Void(number) {
		return mistake.New("task %d is void, and counts for nobody", number)
	}
	return cmp.Or(c.hasStarted(at), c.hasTask(number))
}

// TakesAnswers says why nobody may answer at a time. Only an answer's own time
// matters, however much later it reaches the bot.
func (c Contest) TakesAnswers(at time.Time) error {
	if !c.cancelled && (!at.Before(c.Ends()) || c.finalized) {
		return mistake.New("this contest has ended")
	}
	return c.hasStarted(at)
}

// MayTry says why a player's answer would not be judged. After the end any is, unranked.
func (c Contest) MayTry(by history.Player, at time.Time, number int) error {
	if c.Over(at) {
		return c.MaySee(at, number)
	}
	return c.MayAnswer(by, at, number)
}

// MaySeeSolution says why no solution to a task may be shown.
func (c Contest) MaySeeSolution(at time.Time, number int) error {
	if !c.Over(at) || !c.closed {
		return mistake.New("solutions are shown once the end is posted")
	}
	return c.MaySee(at, number)
}

// MayAnswer says why a player may not answer a task.
func (c Contest) MayAnswer(by history.Player, at time.Time, number int) error {
	if err := cmp.Or(c.TakesAnswers(at), c.MaySee(at, number)); err != nil {
		return err
	}
	who := "you have"
	if c.TeamOf(by) != 0 {
		who = "your team has"
	}
	switch cell := c.Progress(by)[number-1]; {
	case c.Disqualified(by):
		return mistake.New("you were disqualified from this contest")
	case cell.Solved && c.Format.SolvesOnce():
		return mistake.New("%s already solved task %d", who, number)
	case cell.Tries >= MaxTries:
		return mistake.New("%s used all %d tries at task %d", who, MaxTries, number)
	}
	return nil
}

func (c Contest) admitJury(e history.Event, phase history.Phase) error {
	switch {
	case !c.Format.HasJury():
		return mistake.New("a %s contest has no jury", c.Preset)
	case c.finalized:
		return mistake.New("the marks of this contest are final")
	case e.Kind == history.Marked && (min(e.Elegance, e.Performance) < 1 || max(e.Elegance, e.Performance) > MaxMark):
		return mistake.New("a mark is a whole number from 1 to %d", MaxMark)
	case e.Kind == history.Marked && !slices.ContainsFunc(c.Entries(), func(entry Entry) bool {
		return entry.Seq == e.Entry
	}):
		return mistake.New("entry %d is not before the jury, or its author has replaced it; "+
			"/jury next shows one that is", e.Entry)
	case e.Kind == history.Finalized && phase != history.Judging:
		return mistake.New("marks can be made final only after the end")
	case e.Kind == history.Finalized && c.unmarked() > 0:
		return mistake.New("every entry needs a mark first, and %d of %d have none; /jury next shows them",
			c.unmarked(), len(c.Entries()))
	}
	return nil
}
