package referee

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
)

// Open records that a member looks at a task, if the rules need that. Call it before showing the task, and take their
// instance from the contest that it returns.
func (r *Referee) Open(ctx context.Context, c contest.Contest, by play.Actor, number int) (contest.Contest, error) {
	player := c.Player(by.User.ID)
	if !c.MustRecordOpening(player, by.At, number) {
		return c, nil
	}
	by.Interaction = "" // The ID is left for the event that the request itself makes.
	after, _, err := r.Record(ctx, c.Terms, ActOn(by, c.Terms, func(c contest.Contest) history.Event {
		return c.Open(player, by.At, number)
	}))
	if mistake.Is(err) && !after.MustRecordOpening(player, by.At, number) {
		return after, nil // another request was first, or the contest has ended meanwhile
	}
	return after, err
}

// A Submission is an answer that was judged and recorded.
type Submission struct {
	// Contest is its state after the answer.
	Contest contest.Contest
	history.Event
	// Verdict may have a picture, which would tell more than a running contest may.
	Verdict task.Verdict
	// Unranked is set for an answer after the end, which is only judged.
	Unranked bool
}

// Malformed wraps the mistake of an answer that cannot be judged, and so costs no try.
type Malformed struct{ error }

func (m Malformed) Unwrap() error { return m.error }

// ErrRepeated refuses a wrong answer that the player or their team has sent before, however it was typed.
var ErrRepeated = mistake.New("that wrong answer was sent before, so this time it costs nothing")

// Submit judges and records an answer. It is a mistake, such as [ErrRepeated], if the rules refuse it. An answer that
// cannot be read is [Malformed].
func (r *Referee) Submit(
	ctx context.Context, c contest.Contest, by play.Actor, number int, content history.Content,
) (Submission, error) {
	if err := c.MaySee(by.At, number); err != nil {
		return Submission{}, err
	}
	var err error
	if c.Over(by.At) { // A verdict could be a free try at a copy.
		err = r.mayRevealTask(ctx, c, by, number)
	} else if c.TeamSize > 0 { // Even a refusal may reveal something of the input.
		c, err = r.Open(ctx, c, by, number)
	}
	if err != nil {
		return Submission{}, err
	}
	e, verdict, err := c.Judge(c.Player(by.User.ID), by.At, number, content.Text)
	if err != nil {
		return Submission{}, cmp.Or(c.MayTry(c.Player(by.User.ID), by.At, number), error(Malformed{err}))
	}
	if c.Over(by.At) {
		return Submission{c, e, verdict, true}, nil
	}
	if _, err := r.SeatIfJuror(ctx, c, by); err != nil {
		return Submission{}, err
	}
	act := ActOf(by, c.Terms, e)
	var isNew bool // It is not if its request was recorded before, as when a board is checked twice.
	judgedBy := c.Problems[number-1].Answers
	act.Event = func(c contest.Contest) history.Event {
		if current := c.Problems[number-1].Answers; current != judgedBy { // A correction came between.
			e, judgedBy = c.Rejudged(e, content.Text), current
		}
		isNew = false
		return e
	}
	act.Content = c.StoredContent(number, content, verdict)
	act.Check = func(tx *store.Tx, c contest.Contest) error {
		isNew = true
		if e.Right {
			return nil
		}
		if tx.AnyAlike(c.Terms, c.WrongTries(e.By, number), act.Content.Likeness) {
			return ErrRepeated
		}
		return nil
	}
	c, recorded, err := r.Record(ctx, c.Terms, act)
	if err == nil && !isNew && !recorded.Right {
		err = ErrRepeated
	}
	return Submission{c, recorded, verdict, false}, err
}

// Reveal returns a member's instance of a task, so that its solution can be shown. Too early, that is a mistake.
func (r *Referee) Reveal(ctx context.Context, c contest.Contest, to play.Actor, number int) (task.Task, error) {
	if err := c.MaySeeSolution(to.At, number); err != nil {
		return task.Task{}, err
	}
	if err := r.mayRevealTask(ctx, c, to, number); err != nil {
		return task.Task{}, err
	}
	return c.Task(number, c.Player(to.User.ID))
}

// mayRevealTask is [Referee.MayReveal] for the answer to one task. A generated one has other inputs in a copy.
func (r *Referee) mayRevealTask(ctx context.Context, c contest.Contest, to play.Actor, number int) error {
	if c.Problems[number-1].Generated() {
		return nil
	}
	return r.MayReveal(ctx, c, to)
}

// MayReveal returns a mistake if the answers and hints of a finished contest must be kept from a member, because a
// planned or running contest has the same tasks. They are not kept from that one's author.
func (r *Referee) MayReveal(ctx context.Context, c contest.Contest, to play.Actor) error {
	if c.Author == 0 { // Every task is generated, and has no hint.
		return nil
	}
	copies, err := store.Read(ctx, r.Store, func(tx *store.Tx) []store.Listing { return tx.OpenCopies(c.Terms, to.At) })
	for _, open := range copies {
		if open.Author != open.Player(to.User.ID) {
			return mistake.New("another contest uses these tasks, so their answers are held back until it ends")
		}
	}
	return err
}

// OpenHint returns a task's hint, after recording what it costs. What the rules refuse is a mistake.
func (r *Referee) OpenHint(ctx context.Context, c contest.Contest, by play.Actor, number int) (string, error) {
	if err := c.MaySee(by.At, number); err != nil {
		return "", err
	}
	if c.Over(by.At) {
		if err := r.MayReveal(ctx, c, by); err != nil {
			return "", err
		}
	}
	c, err := r.Open(ctx, c, by, number)
	if err != nil {
		return "", err
	}
	player := c.Player(by.User.ID)
	if !c.HintIsFree(player, by.At, number) {
		c, _, err = r.Record(ctx, c.Terms, ActOf(by, c.Terms, history.Event{Kind: history.Hinted, Task: number}))
	}
	overtaken := mistake.Is(err) && c.HintIsFree(player, by.At, number) // by a teammate, or a second press
	if err != nil && !overtaken {
		return "", err
	}
	return c.Problems[number-1].Hint, nil
}

// SeatIfJuror reports whether a member has the jury's role. If so it records that, so that they stay unranked even if
// they lose the role.
func (r *Referee) SeatIfJuror(ctx context.Context, c contest.Contest, member play.Actor) (bool, error) {
	if !c.Format.HasJury {
		return false, nil
	}
	settings, err := store.Read(ctx, r.Store, func(tx *store.Tx) store.Settings { return tx.Settings(c.Server) })
	if err != nil || !slices.Contains(member.User.Roles, settings.JuryRole) {
		return false, err
	}
	if !c.Juror(c.Player(member.User.ID)) {
		member.Interaction = "" // The ID is left for the event that the request itself makes.
		_, _, err = r.Record(ctx, c.Terms, ActOf(member, c.Terms, history.Event{Kind: history.Seated}))
	}
	return true, err
}
