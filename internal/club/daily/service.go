package daily

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/store"
)

// A Service keeps members' plays, and puts each day's puzzle in the outbox once
// for each server that has asked for it. Any number may work on one database.
type Service struct {
	Store *store.Store
	Now   func() time.Time
	Log   *slog.Logger
	// Announce makes the post for a day.
	Announce func(Day) (chat.Reply, error)
}

// A Player is a member's record, on the calendar of the server where they act.
type Player struct {
	Record
	Zone  *time.Location
	Today Day
}

func loadPlayer(tx *store.Tx, user, server string, now time.Time) (Player, error) {
	settings, err := tx.Settings(server)
	if err != nil {
		return Player{}, err
	}
	record, err := Load(tx, user)
	zone := settings.Location()
	return Player{record, zone, On(now, zone)}, err
}

// Player returns a user's record, as of a moment in a server.
func (s Service) Player(ctx context.Context, user, server string, now time.Time) (Player, error) {
	return store.Get(ctx, s.Store, func(tx *store.Tx) (Player, error) { return loadPlayer(tx, user, server, now) })
}

// A Try is a judged answer to a day's puzzle.
type Try struct {
	User, Server, Interaction string
	At                        time.Time
	Day                       Day
	Right                     bool
}

// The reasons for which a try does not count.
var (
	ErrDayOver = errors.New("that day is over, so this is practice; /daily has today's puzzle")
	ErrSolved  = errors.New("you had solved this one already, and that result stands")
)

// Count records a try and returns the player after it, or returns [ErrDayOver] or [ErrSolved].
func (s Service) Count(ctx context.Context, try Try) (player Player, err error) {
	err = s.Store.Update(ctx, func(tx *store.Tx) error {
		before, err := loadPlayer(tx, try.User, try.Server, try.At)
		switch {
		case err != nil:
			return err
		case !try.Day.Counts(before.Today):
			return ErrDayOver
		case before.Record[try.Day].Solved:
			return ErrSolved
		}
		if err := tx.CountDailyTry(try.User, try.Day.String(), try.Interaction, try.Right); err != nil {
			return err
		}
		player, err = loadPlayer(tx, try.User, try.Server, try.At)
		return err
	})
	return player, err
}
