// Package daily gives each date its puzzle, counts streaks, and has the puzzle
// posted in the servers that ask for it. It reckons in calendar dates, never in
// hours, so a clock change cannot add or drop a day.
package daily

import (
	"time"

	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// A Day is a calendar date, counted from 1 January 1970.
type Day int

const secondsPerDay = 24 * 60 * 60

// On returns the date that a calendar in the zone shows at a moment.
func On(moment time.Time, zone *time.Location) Day {
	year, month, day := moment.In(zone).Date()
	return Day(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// Parse reads what [Day.String] writes.
func Parse(date string) (Day, bool) {
	midnight, err := time.Parse(time.DateOnly, date)
	day := On(midnight, time.UTC)
	return day, err == nil && day >= 0
}

// String writes the day as 2026-03-29, which sorts as the days do.
func (d Day) String() string { return d.Format(time.DateOnly) }

// Format writes the day in a layout of package time.
func (d Day) Format(layout string) string {
	return time.Unix(int64(d)*secondsPerDay, 0).UTC().Format(layout)
}

// At returns the moment at which a clock in the zone shows so many minutes past midnight on the day.
func (d Day) At(minute int, zone *time.Location) time.Time {
	return time.Date(1970, time.January, 1+int(d), 0, minute, 0, 0, zone)
}

// Counts reports whether an answer to the day's puzzle still counts for a
// streak. A day either way allows for an evening's post that is answered next
// morning, and for a server that changes its zone.
func (d Day) Counts(today Day) bool { return today-1 <= d && d <= today+1 }

// Spec names the day's task, which is the same for everyone. The puzzles take
// turns, and each is forward and inverse by turns.
func (d Day) Spec() task.Spec {
	// This list is the daily's own, so that a new puzzle changes no date's task.
	puzzles := []string{"classify", "rotate", "voronoi", "solitaire", "mastermind", "connect"}
	round, turn := int(d)/len(puzzles), int(d)%len(puzzles)
	kinds := []task.Kind{task.Forward, task.Inverse}
	return task.Spec{
		Puzzle: puzzles[turn],
		Kind:   kinds[(round+turn)%len(kinds)],
		Level:  task.Easy,
		Seed:   d.String(),
	}
}
