package referee

import (
	"cmp"
	"context"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

// A Submission is an answer that was judged and recorded.
type Submission struct {
	// Contest is as it stands afterwards.
	Contest contest.Contest
	history.Event
	Remark string
	// Unranked is set for an answer after the end, which is only judged.
	Unranked bool
}

// Malformed wraps the mistake of an answer that cannot be judged, and so costs no try.
type Malformed struct{ error }

func (m Malformed) Unwrap() error { return m.error }

// ErrRepeated refuses a wrong answer that the player or their team has sent before, however it was typed.
var ErrRepeated = mistake.New("that wrong answer was sent before, so this time it costs nothing")

// Submit judges and records an answer. What the rules refuse is a mistake, such as [ErrRepeated],
// and an answer that cannot be read is [Malformed].
func (r *Referee) Submit(
	ctx context.Context, c contest.Contest, by Actor, number int, content history.Content,
) (Submission, error) {
	if err := c.MaySee(by.At, number); err != nil {
		return Submission{}, err
	}
	var err error
	if c.Over(by.At) { // A verdict could be a free try at a copy.
		err = r.MayRevealTask(ctx, c, by, number)
	} else if c.TeamSize > 0 { // Even a refusal may tell of the input.
		c, err = r.Open(ctx, c, by, number)
	}
	if err != nil {
		return Submission{}, err
	}
	e, verdict, err := c.Judge(c.Player(by.ID), by.At, number, content.Text)
	if err != nil {
		return Submission{}, cmp.Or(c.MayTry(c.Player(by.ID), by.At, number), error(Malformed{err}))
	}
	if c.Over(by.At) {
		return Submission{c, e, verdict.Remark, true}, nil
	}
	if _, err := r.seatIfJuror(ctx, c, by); err != nil {
		return Submission{}, err
	}
	act := by.act(c.Terms, e)
	var isNew bool // It is not if its request was recorded before, as when a board is checked twice.
	act.Event = func(c contest.Contest) history.Event {
		e, isNew = c.Rejudged(e, content.Text), false
		return e
	}
	act.Content = c.Kept(number, content, verdict)
	act.Check = func(tx *store.Tx, c contest.Contest) error {
		isNew = true
		if e.Right {
			return nil
		}
		repeated, err := tx.AnyAlike(c.Terms, c.WrongTries(e.By, number), act.Content.Likeness)
		if repeated {
			return ErrRepeated
		}
		return err
	}
	c, recorded, err := r.Record(ctx, c.Terms, act)
	if err == nil && !isNew && !recorded.Right {
		err = ErrRepeated
	}
	return Submission{c, recorded, verdict.Remark, false}, err
}

// MayRevealTask is [Referee.MayReveal] for the answer to one task. A generated one has other inputs in a copy.
func (r *Referee) MayRevealTask(ctx context.Context, c contest.Contest, to Actor, number int) error {
	if c.Problems[number-1].Generated() {
		return nil
	}
	return r.MayReveal(ctx, c, to)
}

// MayReveal says, as a mistake, why nothing may give a member the answers or hints of a contest that is over:
// another that is planned or runs has its tasks. Whoever published that one knows them anyway.
func (r *Referee) MayReveal(ctx context.Context, c contest.Contest, to Actor) error {
	if c.Author == 0 { // Every task is generated, and has no hint.
		return nil
	}
	copies, err := store.Get(ctx, r.store, func(tx *store.Tx) ([]store.Listing, error) {
		return tx.OpenCopies(c.Terms, to.At)
	})
	for _, open := range copies {
		if open.Author != open.Player(to.ID) {
			return mistake.New("another contest uses these tasks, so their answers are held back until it ends")
		}
	}
	return err
}
