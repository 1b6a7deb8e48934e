package referee

import (
	"context"
	"errors"
	"time"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

// DraftLifetime is how long a draft outlasts its latest change.
const DraftLifetime = 30 * 24 * time.Hour

// A DraftKey names one of a host's drafts. Without an ID it means the one that they changed last.
type DraftKey struct {
	Host       Actor
	Server, ID string
}

// NewDraft keeps a draft as a host's latest, and returns it with its ID.
func (r *Referee) NewDraft(ctx context.Context, host Actor, d history.Draft) (history.Draft, error) {
	d.ID, d.Host = host.Interaction, host.ID
	err := r.store.Update(ctx, func(tx *store.Tx) error { return saveDraft(tx, host, &d, d.Problems.Size()) })
	return d, err
}

// Draft returns a host's draft. It is a mistake if that is gone.
func (r *Referee) Draft(ctx context.Context, key DraftKey) (history.Draft, error) {
	return store.Get(ctx, r.store, key.find)
}

// Drafts lists a host's drafts in a server without their problems, the last changed first.
func (r *Referee) Drafts(ctx context.Context, server string, host Actor) ([]history.Draft, error) {
	return store.Get(ctx, r.store, func(tx *store.Tx) ([]history.Draft, error) {
		return tx.Drafts(server, host.ID, host.At)
	})
}

// EditDraft changes a draft, once for an interaction. What the rules or the server's budget refuse is a mistake.
func (r *Referee) EditDraft(
	ctx context.Context, key DraftKey, edit func(*history.Draft) error,
) (d history.Draft, err error) {
	err = r.store.Update(ctx, func(tx *store.Tx) error {
		d, err = key.find(tx)
		if err != nil || d.Revision == key.Host.Interaction {
			return err
		}
		before := d.Problems.Size()
		if err := edit(&d); err != nil {
			return err
		}
		return saveDraft(tx, key.Host, &d, d.Problems.Size()-before)
	})
	return d, err
}

// DiscardDraft deletes a draft with its files.
func (r *Referee) DiscardDraft(ctx context.Context, key DraftKey) error {
	return r.store.Update(ctx, func(tx *store.Tx) error {
		d, err := key.find(tx)
		if err != nil {
			return err
		}
		return tx.DeleteDraft(d.ID)
	})
}

func (key DraftKey) find(tx *store.Tx) (history.Draft, error) {
	if key.ID == "" {
		drafts, err := tx.Drafts(key.Server, key.Host.ID, key.Host.At)
		if err != nil {
			return history.Draft{}, err
		}
		if len(drafts) == 0 {
			return history.Draft{}, mistake.New("you have no draft here; start one with /host create preset:custom")
		}
		key.ID = drafts[0].ID
	}
	d, err := tx.Draft(key.Server, key.Host.ID, key.ID, key.Host.At)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return d, mistake.New("this preview is already published, discarded or more than 30 days old; " +
			"/contest list shows the contests, and /host draft your drafts")
	case err == nil && d.Host == "":
		d.Problems = contest.PresetProblems(d.Terms)
	}
	d.Problems = contest.ForDraft(d.Problems)
	return d, err
}

// saveDraft stores a draft that has grown by some bytes.
func saveDraft(tx *store.Tx, host Actor, d *history.Draft, growth int) error {
	if err := contest.CheckDraft(*d); err != nil {
		return err
	}
	if growth > 0 {
		stored, err := tx.ServerBytes(d.Terms.Server)
		if err != nil {
			return err
		}
		if contest.CheckServerBudget(stored, growth) != nil {
			return mistake.New("this server has used its %s of storage; discarding a draft frees what it holds",
				english.Bytes(contest.ServerBudget))
		}
	}
	d.Revision, d.Expires = host.Interaction, host.At.Add(DraftLifetime)
	return tx.SaveDraft(*d)
}
