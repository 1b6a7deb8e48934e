package daily

import (
	"context"
	"time"

	"github.com/gridbot/gridbot/internal/mistake"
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
	Calendar
	Zone  *time.Location
	Today Day
	// posted is the latest day that the server has had posted, or 0.
	posted Day
}

// Player returns a member's record, as of a visit.
func (s Service) Player(ctx context.Context, visit Visit) (Player, error) {
	calendar, err := s.Calendar(ctx)
	if err != nil {
		return Player{}, err
	}
	return store.Get(ctx, s.Store, Player{Visit: visit, Calendar: calendar}.reload)
}

func (p Player) reload(tx *store.Tx) (Player, error) {
	schedule, err := tx.DailyPost(p.Server)
	if err != nil {
		return p, err
	}
	p.Zone, p.Today = schedule.Zone, On(p.At, schedule.Zone)
	if posted, ok := Parse(schedule.Posted); ok {
		p.posted = posted
	}
	p.Record, err = loadRecord(tx, p.User)
	return p, err
}

// MaySee returns a mistake for a day that has not come. One that is posted has, even if the zone has since changed.
func (p Player) MaySee(day Day) error {
	if day > max(p.Today, p.posted) {
		return mistake.New("the puzzle for %s is not out yet; today's is for %s", day, p.Today)
	}
	return nil
}

// Counts reports whether an answer to a day's puzzle still counts for a streak.
// Yesterday's does, since an evening's post may be answered next morning.
func (p Player) Counts(day Day) bool { return day >= p.Today-1 && p.MaySee(day) == nil }

// OverEverywhere reports whether a day no longer counts, here or further west.
// Until then a hint, its solution or a second game would help the member elsewhere.
func (p Player) OverEverywhere(day Day) bool {
	const furthestWest = 12 * time.Hour
	return day < min(p.Today, On(p.At.Add(-furthestWest), time.UTC))-1
}

// Ranks reports whether solving a day's puzzle is a result in the server. It is not once the next post has shown
// the solution, nor if the member began under release 1, when all play was private.
func (p Player) Ranks(day Day) bool {
	return p.Server != "" && day >= p.posted && !p.Record[day].Opened.IsZero()
}

// change lets edit change a day's play as it is stored now, and saves that.
func (s Service) change(
	ctx context.Context, p Player, day Day, edit func(*store.Tx, Player, *store.DailyPlay) error,
) (Player, error) {
	err := s.Store.Update(ctx, func(tx *store.Tx) (err error) {
		if p, err = p.reload(tx); err != nil {
			return err
		}
		play := p.Record[day]
		if err := edit(tx, p, &play); err != nil || play == p.Record[day] {
			return err
		}
		play.Day = day.String()
		p.Record[day] = play
		return tx.SaveDailyPlay(p.User, play)
	})
	return p, err
}

// Open starts a player's clock for a day that counts anywhere, unless they have seen its puzzle before.
func (s Service) Open(ctx context.Context, p Player, day Day) error {
	if _, seen := p.Record[day]; seen || p.OverEverywhere(day) {
		return nil
	}
	_, err := s.change(ctx, p, day, func(_ *store.Tx, p Player, play *store.DailyPlay) error {
		if play.Day == "" {
			play.Opened = p.At
		}
		return nil
	})
	return err
}

// Share reports whether this visit is the one that may post a day's result. Before that has ended, it is a mistake.
func (s Service) Share(ctx context.Context, p Player, day Day) (bool, error) {
	p, err := s.change(ctx, p, day, func(_ *store.Tx, p Player, play *store.DailyPlay) error {
		if !p.Ended(day) {
			return mistake.New("solve that day's puzzle first, and then share it")
		}
		if play.SharedBy == "" {
			play.SharedBy = p.Interaction
		}
		return nil
	})
	return p.Record[day].SharedBy == p.Interaction, err
}
