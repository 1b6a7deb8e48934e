package contest

import (
	"cmp"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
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

// HintCost is added in a race for a hint that was opened before its task was solved.
const HintCost = 15 * time.Minute

// An openedHint is a Hinted event.
type openedHint struct {
	by    history.Player // the entrant
	task  int
	after time.Duration // since the start
}

// HintOpened reports whether a player's entrant has opened a task's hint.
func (c Contest) HintOpened(player history.Player, number int) bool {
	entrant := c.Entrant(player)
	return slices.ContainsFunc(c.hints, func(h openedHint) bool { return h.by == entrant && h.task == number })
}

// HintIsFree reports whether a player may read a hint at no cost, because it is paid for or can no longer help.
func (c Contest) HintIsFree(player history.Player, at time.Time, number int) bool {
	return c.HintOpened(player, number) || c.TakesAnswers(at) != nil || c.Progress(player)[number-1].Solved
}

func (c Contest) admitHint(e history.Event) error {
	if err := c.mayAnswer(e.By, e.At, e.Task); err != nil {
		return err
	}
	switch {
	case c.Problems[e.Task-1].Hint == "":
		return mistake.New("task %d has no hint", e.Task)
	case c.HintOpened(e.By, e.Task):
		return mistake.New("the hint of task %d is open already", e.Task)
	}
	return nil
}

// addHintCosts charges each row for the hints that came before its solves.
func (c Contest) addHintCosts(rows []Row) {
	opened := map[history.Player][]openedHint{}
	for _, h := range c.hints {
		opened[h.by] = append(opened[h.by], h)
	}
	for r, row := range rows {
		for _, h := range opened[row.Player] {
			if cell := row.Cells[h.task-1]; cell.Solved && h.after <= cell.After {
				rows[r].Time += HintCost
			}
		}
	}
}

// quickestByEye is the least time in which a person reads an easy task, solves it and answers.
const quickestByEye = 10 * time.Second

// An opening is a player's first look at a task.
type opening struct {
	player, entrant history.Player
	after           time.Duration // since the start
	task            int
}

// Open makes the event for a player's look at a task.
func (c Contest) Open(player history.Player, at time.Time, number int) history.Event {
	return history.Event{Kind: history.Opened, At: at, By: player, Team: c.TeamOf(player), Task: number}
}

// MustRecordOpening reports whether a player's look at a task must be recorded before the task is shown. Only the first
// look is, and only where it fixes the player's team or helps to spot a solve that is too quick.
func (c Contest) MustRecordOpening(player history.Player, at time.Time, number int) bool {
	return c.Phase(at) == history.Running && c.MaySee(at, number) == nil && (c.TeamSize > 0 || c.byEye(number)) &&
		!slices.ContainsFunc(c.openings, func(o opening) bool { return o.player == player && o.task == number })
}

func (c Contest) admitOpening(e history.Event) error {
	if !c.MustRecordOpening(e.By, e.At, e.Task) {
		return mistake.New("a look at task %d need not be recorded", e.Task)
	}
	return c.AdmitEntrant(e)
}

// AdmitEntrant returns a mistake unless a player acts for their own team. An answer must also wait until that team is
// fixed, by opening a task or by the end of the contest.
func (c Contest) AdmitEntrant(e history.Event) error {
	switch {
	case e.Team != c.TeamOf(e.By):
		return mistake.New("that is not the player's team")
	case e.Kind == history.Answered && c.TeamSize > 0 && c.Phase(e.At) == history.Running && !c.hasOpenedAny(e.By):
		return mistake.New("no task was opened before this answer")
	}
	return nil
}

func (c Contest) hasOpenedAny(player history.Player) bool {
	return slices.ContainsFunc(c.openings, func(o opening) bool { return o.player == player })
}

// byEye reports whether a task is an easy one in a race, which people solve without a program.
func (c Contest) byEye(number int) bool {
	return c.Format.SolvesOnce && task.Level(c.Problems[number-1].Level) == task.Easy
}

// A QuickSolve took less than quickestByEye.
type QuickSolve struct {
	Task int
	// Took counts from the entrant's first look at the task or, without one, from when it opened.
	Took time.Duration
}

// QuickSolves lists the solves of a player's entrant that are too quick for a person.
func (c Contest) QuickSolves(player history.Player) (quick []QuickSolve) {
	entrant := c.Entrant(player)
	opened := map[int]time.Duration{}
	for _, o := range slices.Backward(c.openings) {
		if o.entrant == entrant {
			opened[o.task] = o.after
		}
	}
	for i, cell := range c.Progress(player) {
		took := max(0, min(cell.Took, cell.After-opened[i+1]))
		if cell.Solved && c.byEye(i+1) && took < quickestByEye {
			quick = append(quick, QuickSolve{i + 1, took})
		}
	}
	return quick
}

// Budgets for stored answers and sources.
const (
	MemberBudget = 4 << 20 // in one contest
	// ShortAnswerBytes is what a server past its budget still takes, so that no member can stop its contests.
	ShortAnswerBytes = 1 << 10
)

// CheckMemberBudget returns a mistake if more bytes would take a member past their budget in a contest.
func CheckMemberBudget(stored int64, more int) error {
	if stored+int64(more) <= MemberBudget {
		return nil
	}
	return mistake.New("that is %s, and you have %s left of the %s that a member may send to a contest; it cost no try",
		english.Bytes(more), english.Bytes(max(0, MemberBudget-stored)), english.Bytes(MemberBudget))
}

// TypedLine returns what a member typed as one line. It is a mistake if that is empty or longer than the limit.
func TypedLine(what, typed string, limit int) (string, error) {
	line := english.OneLine(typed)
	switch length := utf8.RuneCountInString(line); {
	case length == 0:
		return "", mistake.New("the %s is empty", what)
	case length > limit:
		return "", mistake.New("the %s has %d characters, and may have %d", what, length, limit)
	}
	return line, nil
}
