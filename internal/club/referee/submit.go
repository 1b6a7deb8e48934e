package referee

import (
	"cmp"
	"context"
	"errors"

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

// Submit judges and records an answer. What the rules refuse is a mistake, and an answer that cannot be read
// is [Malformed].
func (r *Referee) Submit(
	ctx context.Context, c contest.Contest, by Actor, number int, content history.Content,
) (Submission, error) {
	if err := c.MaySee(by.At, number); err != nil {
		return Submission{}, err
	}
	var err error
	if c.TeamSize > 0 { // Even a refusal may tell of the input.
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
	act.Event = func(c contest.Contest) history.Event { return c.Rejudged(e) }
	act.Content = content
	if !verdict.Accepted && e.Guess == 0 {
		act.Content = history.Content{Text: content.Text} // no mending can bring this source before a juror
	}
	c, recorded, err := r.Record(ctx, c.Terms, act)
	return Submission{c, recorded, verdict.Remark, false}, err
}

// SetConsent records whether a user's source for an entry's task may be shown beyond the jury.
func (r *Referee) SetConsent(ctx context.Context, t history.Terms, user string, entry int, consent bool) error {
	err := r.store.Update(ctx, func(tx *store.Tx) error { return tx.SetConsent(t, entry, t.Player(user), consent) })
	if errors.Is(err, store.ErrNotFound) {
		return mistake.New("I no longer hold that entry of yours")
	}
	return err
}
