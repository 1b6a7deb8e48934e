package daily

import "github.com/gridbot/gridbot/internal/store"

// A Record is all of one member's plays.
type Record map[Day]store.DailyPlay

// Load reads a member's record.
func Load(tx *store.Tx, user string) (Record, error) {
	plays, err := tx.DailyPlays(user)
	record := make(Record, len(plays))
	for _, play := range plays {
		if day, ok := Parse(play.Day); ok {
			record[day] = play
		}
	}
	return record, err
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
	for day := today + 1; day.Counts(today); day-- {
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
	totals := Totals{Played: len(r)}
	for day, play := range r {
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
