package referee

import (
	"context"
	"slices"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

// SeatJuror returns the contest with a member on its jury. It is a mistake unless they have the jury's role.
func (r *Referee) SeatJuror(ctx context.Context, c contest.Contest, juror Actor) (contest.Contest, error) {
	if err := c.Admit(history.Event{Kind: history.Seated, At: juror.At}); err != nil {
		return c, err
	}
	seated, err := r.seatIfJuror(ctx, c, juror)
	if err != nil {
		return c, err
	}
	if !seated {
		return c, mistake.New("this is for jurors: those with the role that a moderator names in /host setup")
	}
	return r.Load(ctx, c.Terms)
}

// seatIfJuror reports whether a member has the jury's role. If so it records that,
// since they stay unranked even should they lose the role.
func (r *Referee) seatIfJuror(ctx context.Context, c contest.Contest, member Actor) (bool, error) {
	if !c.Format.HasJury() {
		return false, nil
	}
	settings, err := store.Get(ctx, r.store, func(tx *store.Tx) (store.Settings, error) {
		return tx.Settings(c.Server)
	})
	if err != nil || !slices.Contains(member.Roles, settings.JuryRole) {
		return false, err
	}
	if !c.Juror(c.Player(member.ID)) {
		member.Interaction = "" // The ID is left for the event that the request itself makes.
		_, _, err = r.Record(ctx, c.Terms, member.act(c.Terms, history.Event{Kind: history.Seated}))
	}
	return true, err
}

// ShowEntry returns an entry's content for a seated juror, who may then mark it.
func (r *Referee) ShowEntry(ctx context.Context, t history.Terms, juror string, entry int) (history.Content, error) {
	err := r.store.Update(ctx, func(tx *store.Tx) error { return tx.AddShownEntry(t, t.Player(juror), entry) })
	if err != nil {
		return history.Content{}, err
	}
	return r.Content(ctx, t, entry)
}

// Mark records a seated juror's marks for an entry, and any comment for its author.
// It is a mistake unless they were shown the entry, or have marked it before.
func (r *Referee) Mark(
	ctx context.Context, t history.Terms, juror Actor, entry, elegance, performance int, comment string,
) (after contest.Contest, e history.Event, err error) {
	act := juror.act(t, history.Event{Kind: history.Marked, Entry: entry, Elegance: elegance, Performance: performance})
	act.Check = func(tx *store.Tx, c contest.Contest) error {
		player := c.Player(juror.ID)
		shown, err := tx.ShownEntries(t, player)
		unmarked := slices.ContainsFunc(c.Queue(player), func(e contest.Entry) bool { return e.Seq == entry })
		if err == nil && unmarked && !slices.Contains(shown, entry) {
			return mistake.New("you have not been shown entry %d of this contest; /jury next shows your next", entry)
		}
		return err
	}
	if english.OneLine(comment) != "" {
		act.Content.Text, err = oneLine("comment", comment, MaxMessage)
	}
	if err != nil {
		return after, e, err
	}
	return r.Record(ctx, t, act)
}

// Comments returns what jurors wrote of a user's entry to a task, once the results are out.
func (r *Referee) Comments(ctx context.Context, c contest.Contest, user string, number int) ([]string, error) {
	var comments []string
	for _, seq := range c.Comments(c.Player(user), number) {
		content, err := r.Content(ctx, c.Terms, seq)
		if err != nil {
			return nil, err
		}
		if content.Text != "" { // unless the juror was forgotten
			comments = append(comments, content.Text)
		}
	}
	return comments, nil
}

// Finalize closes the marking. First it seats those who entered before they had the jury's role, and have not
// been back.
func (r *Referee) Finalize(
	ctx context.Context, c contest.Contest, juror Actor,
	rolesOf func(ctx context.Context, user string) ([]string, error),
) error {
	members, err := r.Members(ctx, c.Terms)
	if err != nil {
		return err
	}
	for _, member := range members {
		if c.Juror(member.Player) || c.Phase(juror.At) != history.Judging {
			continue
		}
		entrant := Actor{User: chat.User{ID: member.User, Name: member.Name}, At: juror.At}
		if entrant.Roles, err = rolesOf(ctx, member.User); err != nil {
			return err
		}
		if _, err := r.seatIfJuror(ctx, c, entrant); err != nil {
			return err
		}
	}
	_, _, err = r.Record(ctx, c.Terms, juror.act(c.Terms, history.Event{Kind: history.Finalized}))
	return err
}
