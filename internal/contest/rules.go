package contest

import (
	"cmp"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/when"
)

// Judge makes the event for an answer, which [Contest.Admit] must still allow. A malformed answer is a mistake. It
// makes no event, and so costs no try.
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

// StoredContent returns what is stored of an answer to a task, given its verdict.
func (c Contest) StoredContent(number int, sent history.Content, verdict task.Verdict) history.Content {
	sent.Likeness = history.FingerprintOf(verdict.Read)
	if c.Problems[number-1].Written() {
		return sent // The text is enough, since the way in which it is compared never changes.
	}
	if !verdict.Accepted { // This verdict cannot be corrected, so no juror will ever need the source.
		sent.Source, sent.SourceType, sent.Consent = nil, "", false
	}
	sent.Read = verdict.Read
	return sent
}

// Extend makes the event that moves the end by some time.
func (c Contest) Extend(at time.Time, by time.Duration) history.Event {
	return history.Event{Kind: history.Extended, At: at, Until: c.deadline.Add(by)}
}

// EndEarly makes the event that ends the contest at a time. If a later answer is already recorded, the contest ends
// just after it, so that it still counts.
func (c Contest) EndEarly(at time.Time) history.Event {
	length := at.Sub(c.Start)
	for _, a := range c.attempts {
		length = max(length, a.after+time.Millisecond)
	}
	return history.Event{Kind: history.Ended, At: at, Until: c.Start.Add(length)}
}

// Admit returns a mistake if the rules do not allow a member's event.
func (c Contest) Admit(e history.Event) error { return c.Format.admit(c, e) }

func (c Contest) admitHosted(e history.Event) error {
	phase := c.Phase(e.At)
	if phase == history.CalledOff {
		return mistake.New("this contest was cancelled")
	}
	switch e.Kind {
	case history.Answered:
		return cmp.Or(c.mayAnswer(e.By, e.At, e.Task), c.AdmitEntrant(e))
	case history.Hinted:
		return c.admitHint(e)
	case history.Corrected:
		if err := c.hasOpened(e.At, e.Task); err != nil && e.By != c.Author {
			return err
		}
		return c.admitCorrection(e)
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
		return mistake.New("this contest starts in %s", spellWait(at, c.Start))
	}
	return nil
}

// MaySee returns a mistake if a task may not be shown at a time.
func (c Contest) MaySee(at time.Time, number int) error {
	if c.Void(number) {
		return mistake.New("task %d is void, and counts for nobody", number)
	}
	return cmp.Or(c.hasStarted(at), c.hasOpened(at, number))
}

// TakesAnswers returns a mistake if nobody may answer at a time. What matters is when an answer was sent, however late
// it reaches the bot.
func (c Contest) TakesAnswers(at time.Time) error {
	if !c.cancelled && (!at.Before(c.Ends()) || c.finalized) {
		return mistake.New("this contest has ended")
	}
	return c.hasStarted(at)
}

// MayTry returns a mistake if a player's answer would not be judged. After the end every answer is judged, unranked.
func (c Contest) MayTry(by history.Player, at time.Time, number int) error {
	if c.Over(at) {
		return c.MaySee(at, number)
	}
	return c.mayAnswer(by, at, number)
}

// MaySeeSolution returns a mistake if a task's solution may not be shown.
func (c Contest) MaySeeSolution(at time.Time, number int) error {
	if !c.Over(at) || !c.closed {
		return mistake.New("solutions are shown once the end is posted")
	}
	return c.MaySee(at, number)
}

// mayAnswer returns a mistake if a player may not answer a task.
func (c Contest) mayAnswer(by history.Player, at time.Time, number int) error {
	if err := cmp.Or(c.TakesAnswers(at), c.MaySee(at, number)); err != nil {
		return err
	}
	solved, noTries := "you have already solved task %d", "you have used all %d tries at task %d"
	if c.TeamOf(by) != 0 {
		solved, noTries = "your team has already solved task %d", "your team has used all %d tries at task %d"
	}
	switch cell := c.Progress(by)[number-1]; {
	case c.Disqualified(by):
		return mistake.New("you were disqualified from this contest")
	case cell.Solved && c.Format.SolvesOnce:
		return mistake.New(solved, number)
	case cell.Tries >= MaxTries:
		return mistake.New(noTries, MaxTries, number)
	}
	return nil
}
