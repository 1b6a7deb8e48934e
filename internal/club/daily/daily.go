// Package daily gives each server a puzzle a day, keeps members' streaks and servers' results, and posts the puzzle
// in the servers that ask for it. It counts calendar dates, never hours, so a clock change cannot add or drop a day.
package daily

import (
	"context"
	"log/slog"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/store"
)

// A Service keeps members' plays, and puts each day's puzzle in the outbox once
// for each server that has asked for it. Any number may work on one database.
type Service struct {
	Store    *store.Store
	Now      func() time.Time
	Log      *slog.Logger
	Template Template
}

// A Template makes the parts of a post. Recap and Card run within a transaction, so they must be quick.
type Template struct {
	// Post shows the top of today's puzzle, and the solution of yesterday's unless that is nil.
	Post func(today Puzzle, yesterday *Puzzle) (chat.Reply, error)
	// Recap tells how the day before went, at the end of a post's text.
	Recap func(Puzzle, Recap) string
	// Card tells of the post's own day, and is edited as that goes on.
	Card func(Puzzle, store.DailyTally) *chat.Card
}

// Hide keeps a member's name out of every server's posts and leaderboard, or lets it back in.
func (s Service) Hide(ctx context.Context, user string, hidden bool) error {
	return s.Store.Update(ctx, func(tx *store.Tx) error { return tx.SaveDailyHidden(user, hidden) })
}

// A Player is a member with all their plays, on the clock of the server where they act.
type Player struct {
	play.Actor
	Calendar
	Zone  *time.Location
	Today Day
	// ForgottenUntil is when a member who asked to be forgotten can be ranked again.
	ForgottenUntil time.Time
	// posted is the latest day that the server has had posted, or 0.
	posted Day
	plays  []store.DailyPlay
}

// Player returns a member as of the moment at which they act.
func (s Service) Player(ctx context.Context, by play.Actor) (Player, error) {
	return store.Get(ctx, s.Store, func(tx *store.Tx) (Player, error) { return loadPlayer(tx, by) })
}

func loadPlayer(tx *store.Tx, by play.Actor) (Player, error) {
	schedule, err := tx.DailyPost(by.Server)
	if err != nil {
		return Player{}, err
	}
	p := Player{Actor: by, Zone: schedule.Zone, Today: On(by.At, schedule.Zone)}
	if posted, ok := Parse(schedule.Posted); ok {
		p.posted = posted
	}
	if p.ForgottenUntil, err = tx.ForgottenUntil(by.User.ID); err != nil {
		return Player{}, err
	}
	p.plays, err = tx.DailyPlays(by.User.ID)
	p.Calendar = make(Calendar, len(p.plays))
	for _, progress := range p.plays {
		p.keepBest(progress)
	}
	return p, err
}

// RecentlyForgotten reports whether /me forget may have deleted a play of a puzzle that still ranks.
func (p Player) RecentlyForgotten() bool { return p.At.Before(p.ForgottenUntil) }

// CanRepairStreak reports whether yesterday's puzzle is the only gap in a streak, and can still be solved.
func (p Player) CanRepairStreak() bool {
	return !p.Calendar[p.Today-1].Finished() && p.Calendar[p.Today-2].Solved
}

// isOut reports whether a day's puzzle may be shown. One that is posted may, even if the zone has since changed.
func (p Player) isOut(day Day) bool { return day <= max(p.Today, p.posted) }

// A Calendar has a member's best play of each day, since a solve anywhere keeps a streak.
type Calendar map[Day]store.DailyPlay

// keepBest keeps a play if it got further than the day's others.
func (c Calendar) keepBest(progress store.DailyPlay) {
	day, _ := Parse(progress.Day)
	if best := c[day]; !best.Solved && (progress.Finished() || !best.Finished() && progress.Tries >= best.Tries) {
		c[day] = progress
	}
}

// StreakTo counts the solved days in a row that end with a day.
func (c Calendar) StreakTo(day Day) int {
	streak := 0
	for ; c[day].Solved; day-- {
		streak++
	}
	return streak
}

// Streak is the run that is still alive: today's puzzle need not be solved yet, but a lost game ends it.
// Tomorrow's may be finished, in a server further east.
func (c Calendar) Streak(today Day) int {
	for day := today + 1; day >= today-1; day-- {
		if c[day].Finished() {
			return c.StreakTo(day)
		}
	}
	return 0
}

// Totals sum up a calendar.
type Totals struct {
	Played, Solved, FirstTry, BestStreak int
}

// Totals sums up the calendar.
func (c Calendar) Totals() Totals {
	var totals Totals
	for day, progress := range c {
		if progress.Tries > 0 || progress.Finished() {
			totals.Played++
		}
		if !progress.Solved {
			continue
		}
		totals.Solved++
		if progress.Tries == 1 {
			totals.FirstTry++
		}
		if !c[day+1].Solved {
			totals.BestStreak = max(totals.BestStreak, c.StreakTo(day))
		}
	}
	return totals
}
