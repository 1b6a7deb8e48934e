package daily

import (
	"time"

	"github.com/gridbot/gridbot/internal/store"
)

// A Record is all of one member's plays.
type Record map[Day]store.DailyPlay

func loadRecord(tx *store.Tx, user string) (Record, error) {
	plays, err := tx.DailyPlays(user)
	record := make(Record, len(plays))
	for _, play := range plays {
		if day, ok := Parse(play.Day); ok {
			record[day] = play
		}
	}
	return record, err
}

// Ended reports whether a day's puzzle is solved, or its game lost.
func (r Record) Ended(day Day) bool { return r[day].Solved || !r[day].Ended.IsZero() }

// Time returns how long a day's puzzle took, unless it has not ended or was begun under release 1.
func (r Record) Time(day Day) (took time.Duration, known bool) {
	play := r[day]
	return max(0, play.Ended.Sub(play.Opened)), !play.Opened.IsZero() && !play.Ended.IsZero()
}

// StreakTo counts the solved days in a row that end with a day.
func (r Record) StreakTo(day Day) int {
	streak := 0
	for ; r[day].Solved; day-- {
		streak++
	}
	return streak
}

// Streak is the run that is still alive: today's puzzle need not be solved yet.
// Tomorrow's may be, in a server further east.
func (r Record) Streak(today Day) int {
	for day := today + 1; day >= today-1; day-- {
		if r[day].Solved {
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
		if play.Tries > 0 || r.Ended(day) {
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
