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

// A Template words the posts. All but Post run within a transaction, so they must be quick.
type Template struct {
	// Post shows today's puzzle, and has a card Below for an earlier one. That has the solution if solved is set.
	Post func(today, earlier Puzzle, solved bool) (chat.Reply, error)
	// Recap tells how the earlier puzzle went, at the top of its card.
	Recap func(Puzzle, Recap) string
	// Headline is a post's text, which is edited as its day goes on.
	Headline func(Puzzle, store.DailyTally) string
	// Corrected tells the members that a problem has changed.
	Corrected func(Puzzle, Correction) chat.Reply
	// RunningOut tells the hosts the first day that has no problem.
	RunningOut func(empty Day) chat.Reply
}

// Hide keeps a member's name out of every server's posts and leaderboard, or lets it back in.
func (s Service) Hide(ctx context.Context, user string, hidden bool) error {
	return s.Store.Write(ctx, func(tx *store.Tx) { tx.SaveDailyHidden(user, hidden) })
}

// A Player is a member with all their plays, on the clock of the server where they act.
type Player struct {
	play.Actor
	Calendar
	Today Day
	// ForgottenUntil is when a member who asked to be forgotten can be ranked again.
	ForgottenUntil time.Time
	// posted is the latest day that the server has had posted, or 0.
	posted   Day
	schedule store.DailyPost
	plays    []store.DailyPlay
}

// Player returns a member as of the moment at which they act.
func (s Service) Player(ctx context.Context, by play.Actor) (Player, error) {
	return store.Read(ctx, s.Store, func(tx *store.Tx) Player { return loadPlayer(tx, by) })
}

func loadPlayer(tx *store.Tx, by play.Actor) Player {
	schedule := tx.DailyPost(by.Server)
	p := Player{Actor: by, Today: On(by.At, schedule.Zone), schedule: schedule}
	if posted, ok := Parse(schedule.Posted); ok {
		p.posted = posted
	}
	p.ForgottenUntil = tx.ForgottenUntil(by.User.ID)
	p.plays = tx.DailyPlays(by.User.ID)
	p.Calendar = make(Calendar, len(p.plays))
	for _, progress := range p.plays {
		p.keepBest(progress)
	}
	return p
}

// RecentlyForgotten reports whether /me forget may have deleted a play of a puzzle that still ranks.
func (p Player) RecentlyForgotten() bool { return p.At.Before(p.ForgottenUntil) }

// CanRepairStreak reports whether yesterday's puzzle is the only gap in a streak, and can still be solved.
func (p Player) CanRepairStreak() bool {
	yesterday, today := p.Calendar[p.Today-1], p.Calendar[p.Today]
	lostToday := today.Finished() && !today.Solved
	return !lostToday && !yesterday.Finished() && !yesterday.Setter && p.StreakTo(p.Today-2) > 0
}

// CurrentStreak is the member's streak in a server whose day may begin with its post, and not at midnight.
func (p Player) CurrentStreak() int {
	if beforePost(p.schedule, p.Today, p.At) && !p.Calendar[p.Today+1].Finished() {
		return p.Streak(p.Today - 1)
	}
	return p.Streak(p.Today)
}

// isOut reports whether a day's puzzle may be shown. One that is posted may, even if the zone has since changed.
func (p Player) isOut(day Day) bool { return day <= max(p.Today, p.posted) }

// A Calendar has a member's best play of each day, since a solve anywhere keeps a streak.
type Calendar map[Day]store.DailyPlay

// keepBest keeps a play if it got further than the day's others.
func (c Calendar) keepBest(progress store.DailyPlay) {
	day, _ := Parse(progress.Day)
	best := c[day]
	setter := best.Setter || progress.Setter
	if !best.Solved && (progress.Finished() || !best.Finished() && progress.Tries >= best.Tries) {
		best = progress
	}
	best.Setter = setter
	c[day] = best
}

// StreakTo counts the solved days in a row that end with a day.
// A day whose problem the member set does not break the row.
func (c Calendar) StreakTo(day Day) int {
	streak := 0
	for ; c[day].Solved || c[day].Setter; day-- {
		if c[day].Solved {
			streak++
		}
	}
	return streak
}

// Streak is the run that is still alive: today's puzzle need not be solved yet, but a lost game ends it.
// Tomorrow's may be finished already, in a server whose time zone is ahead.
func (c Calendar) Streak(today Day) int {
	for day := today + 1; day >= today-1; day-- {
		if c[day].Finished() || c[day].Setter && day <= today {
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
