package daily

import (
	"context"
	"time"

	"github.com/gridbot/gridbot/internal/store"
)

// A Visit is a member who acts at a moment, in a server or else in a DM.
type Visit struct {
	User, Name, Server, Interaction string
	At                              time.Time
}

// A Player is a member's record, on the clock of the server where they act.
type Player struct {
	Visit
	Record
	Zone  *time.Location
	Today Day
	// ForgottenUntil is when a member who asked to be forgotten can be ranked again.
	ForgottenUntil time.Time
	// posted is the latest day that the server has had posted, or 0.
	posted Day
	plays  []store.DailyPlay
}

// Player returns a member's record, as of a visit.
func (s Service) Player(ctx context.Context, visit Visit) (Player, error) {
	return store.Get(ctx, s.Store, visit.loadPlayer)
}

func (v Visit) loadPlayer(tx *store.Tx) (Player, error) {
	schedule, err := tx.DailyPost(v.Server)
	if err != nil {
		return Player{}, err
	}
	p := Player{Visit: v, Zone: schedule.Zone, Today: On(v.At, schedule.Zone)}
	if posted, ok := Parse(schedule.Posted); ok {
		p.posted = posted
	}
	if p.ForgottenUntil, err = tx.ForgottenUntil(v.User); err != nil {
		return Player{}, err
	}
	p.plays, err = tx.DailyPlays(v.User)
	p.Record = make(Record, len(p.plays))
	for _, play := range p.plays {
		p.keepBest(play)
	}
	return p, err
}

// LatelyForgotten reports whether the member may have seen a puzzle that still ranks, and had that deleted.
func (p Player) LatelyForgotten() bool { return p.At.Before(p.ForgottenUntil) }

// CanMendStreak reports whether yesterday's puzzle is all that keeps a streak from going on.
func (p Player) CanMendStreak() bool {
	return !p.Record[p.Today-1].Finished() && p.Record[p.Today-2].Solved
}

// hasCome reports whether a day's puzzle may be shown. One that is posted may, even if the zone has since changed.
func (p Player) hasCome(day Day) bool { return day <= max(p.Today, p.posted) }
