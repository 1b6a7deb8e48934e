package daily

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/store"
)

// The rotas of releases 1 and 2, each from 1 January 1970 until it repeats. An entry is a puzzle, a kind and a level.
const (
	firstRota = `classify forward easy, rotate inverse easy, voronoi forward easy,
		solitaire inverse easy, mastermind forward easy, connect inverse easy,
		classify inverse easy, rotate forward easy, voronoi inverse easy,
		solitaire forward easy, mastermind inverse easy, connect forward easy`
	secondRota = `classify logic easy, voronoi logic medium, solitaire logic medium, connect inverse medium,
		voronoi logic easy, solitaire logic easy, mastermind game easy,
		connect inverse easy, rotate logic medium, mastermind logic medium, classify logic medium,
		mastermind inverse easy, voronoi inverse easy, mastermind game easy,
		rotate inverse easy, solitaire logic medium, connect forward medium, voronoi inverse medium,
		rotate logic easy, connect forward easy, mastermind game easy`
)

// upgrade stores the puzzles of a database from release 1 or 2, which worked them out from the date.
// It keeps every date that a member may have opened. That happens once, and before any other puzzle is stored.
func (s Service) upgrade(ctx context.Context) error {
	_, err := store.Get(ctx, s.Store, (*store.Tx).OldCalendar)
	if err == nil {
		err = s.Store.Update(ctx, func(tx *store.Tx) error { return storeOldPuzzles(tx, s.Now()) })
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}

func storeOldPuzzles(tx *store.Tx, now time.Time) error {
	old, err := tx.OldCalendar()
	if err != nil {
		return err
	}
	second := Day(old.FirstDay)
	if old.Secret == "" {
		// Release 1 stored nothing when a puzzle was opened, so every date stays that has come in any zone.
		const furthestEast = 15 * time.Hour
		second = On(now.Add(furthestEast), time.UTC) + 1
	}
	// Release 2 stored the opening of a puzzle that counted, but not of one that was over.
	last := On(now, time.UTC) - 2
	if seen, ok := Parse(max(old.LastOpened, old.LastPosted)); ok {
		last = max(last, seen)
	}
	storeRota(tx, firstRota, "", 0, second-1, now)
	storeRota(tx, secondRota, "/"+old.Secret, second, last, now)
	tx.DeleteOldCalendar()
	return nil
}

func storeRota(tx *store.Tx, rota, salt string, first, last Day, now time.Time) {
	entries := strings.Split(rota, ",")
	for day := int(first); day < int(first)+len(entries); day++ {
		entry := strings.Fields(entries[day%len(entries)])
		p := store.DailyPuzzle{Day: day, Puzzle: entry[0], Kind: entry[1], Level: entry[2], Salt: salt, Shown: now}
		tx.AddOldDailyPuzzles(p, len(entries), int(last))
	}
}
