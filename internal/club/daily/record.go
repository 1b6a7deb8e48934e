package daily

import "github.com/gridbot/gridbot/internal/store"

// A Record has a member's best play of each day, since a solve anywhere keeps a streak.
type Record map[Day]store.DailyPlay

// keepBest keeps a play if it got further than the day's others.
func (r Record) keepBest(play store.DailyPlay) {
	day, _ := Parse(play.Day)
	if best := r[day]; !best.Solved && (play.Finished() || !best.Finished() && play.Tries >= best.Tries) {
		r[day] = play
	}
}

// StreakTo counts the solved days in a row that end with a day.
func (r Record) StreakTo(day Day) int {
	streak := 0
	for ; r[day].Solved; day-- {
		streak++
	}
	return streak
}

// Streak is the run that is still alive: today's puzzle need not be solved yet, but a lost game ends it.
// Tomorrow's may be finished, in a server further east.
func (r Record) Streak(today Day) int {
	for day := today + 1; day >= today-1; day-- {
		if r[day].Finished() {
			return r.StreakTo(day)
		}
	}
	return 0
}

// Totals sum up a record.
type Totals struct {
	Played, Solved, FirstTry, BestStreak int
}

// Totals sums up the record.
func (r Record) Totals() Totals {
	var totals Totals
	for day, play := range r {
		if play.Tries > 0 || play.Finished() {
			totals.Played++
		}
		if !play.Solved {
			continue
		}
		totals.Solved++
		if play.Tries == 1 {
			totals.FirstTry++
		}
		if !r[day+1].Solved {
			totals.BestStreak = max(totals.BestStreak, r.StreakTo(day))
		}
	}
	return totals
}
