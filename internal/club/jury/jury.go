// Package jury lets jurors read and mark entries, and authors decide who else may see their source.
package jury

import (
	"context"
	"errors"
	"slices"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/catalog"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

// A Service is safe for concurrent use.
type Service struct {
	Store   *store.Store
	Referee *referee.Referee
	Catalog catalog.Service
}

// Seat puts a member on a contest's jury, and returns the contest. It is a mistake unless they have the jury's role.
func (s Service) Seat(ctx context.Context, c contest.Contest, juror play.Actor) (contest.Contest, error) {
	if err := c.Admit(history.Event{Kind: history.Seated, At: juror.At}); err != nil {
		return c, err
	}
	seated, err := s.Referee.SeatIfJuror(ctx, c, juror)
	if err != nil {
		return c, err
	}
	if !seated {
		return c, mistake.New("this is for jurors: those with the role that a moderator names in /host setup")
	}
	return s.Referee.Load(ctx, c.Terms)
}

// ShowEntry returns an entry's content for a seated juror, who may then mark it.
func (s Service) ShowEntry(ctx context.Context, t history.Terms, juror string, entry int) (history.Content, error) {
	err := s.Store.Write(ctx, func(tx *store.Tx) { tx.AddShownEntry(t, t.Player(juror), entry) })
	if err != nil {
		return history.Content{}, err
	}
	return s.Catalog.Content(ctx, t, entry)
}

// Mark records a seated juror's marks for an entry, and any comment for its author.
// It is a mistake unless they were shown the entry, or have marked it before.
func (s Service) Mark(
	ctx context.Context, t history.Terms, juror play.Actor, entry, elegance, performance int, comment string,
) (after contest.Contest, e history.Event, err error) {
	marks := history.Event{Kind: history.Marked, Entry: entry, Elegance: elegance, Performance: performance}
	act := referee.ActOf(juror, t, marks)
	act.Check = func(tx *store.Tx, c contest.Contest) error {
		player := c.Player(juror.User.ID)
		shown := tx.ShownEntries(t, player)
		unmarked := slices.ContainsFunc(c.Queue(player), func(e contest.Entry) bool { return e.Seq == entry })
		if unmarked && !slices.Contains(shown, entry) {
			return mistake.New("you have not been shown entry %d of this contest; /jury next shows your next", entry)
		}
		return nil
	}
	if english.OneLine(comment) != "" {
		act.Content.Text, err = contest.TypedLine("comment", comment, contest.MaxMessage)
	}
	if err != nil {
		return after, e, err
	}
	return s.Referee.Record(ctx, t, act)
}

// Comments returns what jurors wrote of a user's entry to a task, once the results are out.
func (s Service) Comments(ctx context.Context, c contest.Contest, user string, number int) ([]string, error) {
	var comments []string
	for _, seq := range c.Comments(c.Player(user), number) {
		content, err := s.Catalog.Content(ctx, c.Terms, seq)
		if err != nil {
			return nil, err
		}
		if content.Text != "" { // unless the juror was forgotten
			comments = append(comments, content.Text)
		}
	}
	return comments, nil
}

// Finalize closes the marking. First it seats every player who has been given the jury's role since they entered, which
// makes them unranked.
func (s Service) Finalize(
	ctx context.Context, c contest.Contest, juror play.Actor,
	rolesOf func(ctx context.Context, user string) ([]string, error),
) error {
	members, err := s.Catalog.Members(ctx, c.Terms)
	if err != nil {
		return err
	}
	for _, member := range members {
		if c.Juror(member.Player) || c.Phase(juror.At) != history.Judging {
			continue
		}
		entrant := play.Actor{User: chat.User{ID: member.User, Name: member.Name}, At: juror.At}
		if entrant.User.Roles, err = rolesOf(ctx, member.User); err != nil {
			return err
		}
		if _, err := s.Referee.SeatIfJuror(ctx, c, entrant); err != nil {
			return err
		}
	}
	_, _, err = s.Referee.Record(ctx, c.Terms, referee.ActOf(juror, c.Terms, history.Event{Kind: history.Finalized}))
	return err
}

// SetConsent records whether a user's source for an entry's task may be shown beyond the jury.
// Any post of the results is edited to match.
func (s Service) SetConsent(ctx context.Context, t history.Terms, user string, entry int, consent bool) error {
	err := s.Store.Update(ctx, func(tx *store.Tx) error { return tx.SetConsent(t, entry, t.Player(user), consent) })
	if errors.Is(err, store.ErrNotFound) {
		return mistake.New("I no longer hold that entry of yours")
	}
	if err != nil {
		return err
	}
	return s.Referee.EditResults(ctx, t)
}
