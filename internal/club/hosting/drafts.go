// Package hosting keeps hosts' drafts, publishes them as contests, and plans the next contest of each series.
package hosting

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

// A Service is for members who may host contests.
type Service struct {
	Store *store.Store
	Now   func() time.Time
}

// DraftLifetime is how long a draft is kept after its latest change.
const DraftLifetime = 30 * 24 * time.Hour

// A DraftKey names one of a host's drafts by its ID or its title. Without either it means the one last changed.
type DraftKey struct {
	Host play.Actor
	Name string
}

// maxDrafts is how many drafts a host may have in one server.
const maxDrafts = 25

// NewDraft keeps a draft as a host's latest, and returns it with its ID. It is a mistake if they have too many.
func (s Service) NewDraft(ctx context.Context, host play.Actor, d history.Draft) (history.Draft, error) {
	d.ID, d.Host = host.Interaction, host.User.ID
	if err := contest.CheckDraft(d); err != nil {
		return d, err
	}
	err := s.Store.Update(ctx, func(tx *store.Tx) error {
		drafts := tx.Drafts(d.Terms.Server, host.User.ID, host.At)
		if len(drafts) >= maxDrafts && drafts[0].ID != d.ID {
			return mistake.New("you have %d drafts here, which is the most; open one with /host draft, "+
				"and publish or discard it", maxDrafts)
		}
		return saveDraft(tx, host, &d, true)
	})
	return d, err
}

// Draft returns a host's draft without the large parts of its problems. It is a mistake if that is gone.
func (s Service) Draft(ctx context.Context, key DraftKey) (history.Draft, error) {
	d, err := store.Get(ctx, s.Store, key.find)
	d.Problems = contest.UpgradeProblems(d.Problems)
	return d, err
}

// WholeProblem returns one of a draft's problems with its large parts.
func (s Service) WholeProblem(ctx context.Context, d history.Draft, number int) (history.Problem, error) {
	p, err := store.Get(ctx, s.Store, func(tx *store.Tx) (history.Problem, error) {
		return tx.WholeProblem(d.ID, d.Problems[number-1])
	})
	if errors.Is(err, store.ErrNotFound) {
		return p, ErrDraftChanged
	}
	return p, err
}

// ErrDraftChanged refuses a button of a preview that is out of date.
var ErrDraftChanged = mistake.New(
	"the draft has changed since this preview, so nothing was done; /host draft shows it as it is now")

// Drafts lists a host's drafts in their server without their problems, the last changed first.
func (s Service) Drafts(ctx context.Context, host play.Actor) ([]history.Draft, error) {
	return store.Read(ctx, s.Store, func(tx *store.Tx) []history.Draft {
		return tx.Drafts(host.Server, host.User.ID, host.At)
	})
}

// EditDraft changes a draft, once for each interaction. It is a mistake if the rules or the server's budget refuse the
// change. The edit runs outside any transaction, and runs again if another change came first.
func (s Service) EditDraft(
	ctx context.Context, key DraftKey, edit func(history.Draft) (history.Draft, error),
) (history.Draft, error) {
	for {
		d, err := s.Draft(ctx, key)
		if err != nil || d.Revision == key.Host.Interaction {
			return d, err
		}
		key.Name = d.ID // which may not stay the latest
		before := d.Problems.Size()
		if d, err = edit(d); err != nil {
			return d, err
		}
		if err := contest.CheckDraft(d); err != nil {
			return d, err
		}
		err = s.Store.Update(ctx, func(tx *store.Tx) error {
			if err := checkUnchanged(tx, d, key.Host.At); err != nil {
				return err
			}
			return saveDraft(tx, key.Host, &d, d.Problems.Size() > before)
		})
		if !errors.Is(err, ErrDraftChanged) {
			return d, err
		}
	}
}

func checkUnchanged(tx *store.Tx, d history.Draft, now time.Time) error {
	drafts := tx.Drafts(d.Terms.Server, d.Host, now)
	same := func(stored history.Draft) bool { return stored.ID == d.ID && stored.Revision == d.Revision }
	if !slices.ContainsFunc(drafts, same) {
		return ErrDraftChanged
	}
	return nil
}

// DiscardDraft deletes a draft with its files.
func (s Service) DiscardDraft(ctx context.Context, key DraftKey) error {
	return s.Store.Update(ctx, func(tx *store.Tx) error {
		d, err := key.find(tx)
		tx.DeleteDraft(d.ID)
		return err
	})
}

func (key DraftKey) find(tx *store.Tx) (history.Draft, error) {
	host, title := key.Host, english.OneLine(key.Name)
	drafts := slices.DeleteFunc(tx.Drafts(host.Server, host.User.ID, host.At), func(d history.Draft) bool {
		return key.Name != "" && d.ID != key.Name && !strings.EqualFold(d.Terms.Title, title)
	})
	switch {
	case len(drafts) == 0 && key.Name == "":
		return history.Draft{}, mistake.New("you have no draft here; start one with /host create preset:custom")
	case len(drafts) == 0:
		return history.Draft{}, mistake.New("you have no such draft here; if you had, it is already published, " +
			"discarded or more than 30 days old. /contest list shows the contests, and /host draft your drafts")
	case len(drafts) > 1 && key.Name != "":
		return history.Draft{}, mistake.New("several of your drafts have that title; pick one from the list")
	}
	return tx.Draft(host.Server, host.User.ID, drafts[0].ID, host.At)
}

// saveDraft stores a draft. One that has grown must leave the server within its budget.
func saveDraft(tx *store.Tx, host play.Actor, d *history.Draft, grown bool) error {
	d.Revision, d.Expires = host.Interaction, host.At.Add(DraftLifetime)
	tx.SaveDraft(d)
	if !grown {
		return nil
	}
	return tx.CheckBudget(d.Terms.Server, 0, "discarding a draft frees what it holds")
}
