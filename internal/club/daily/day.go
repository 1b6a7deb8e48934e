package daily

import (
	"cmp"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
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

// Month writes the day's month as 2026-03.
func (d Day) Month() string { return d.Format("2006-01") }

// At returns the moment at which a clock in the zone shows so many minutes past midnight on the day.
func (d Day) At(minute int, zone *time.Location) time.Time {
	return time.Date(1970, time.January, 1+int(d), 0, minute, 0, 0, zone)
}

// weekday counts from 0 for Monday to 6 for Sunday. Weeks begin on Mondays.
func (d Day) weekday() (weekday, week int) {
	const thursday = 3 // as was 1 January 1970
	return (int(d) + thursday) % 7, (int(d) + thursday) / 7
}

// Read reads a date as a member types it. A weekday, or a date without its year, is the latest such day.
func Read(typed string, today Day) (Day, error) {
	if day, ok := read(typed, today, today-365); ok {
		return day, nil
	}
	return 0, mistake.New("I cannot read %.40q as a date since 1970; write it as %s, %s or yesterday",
		typed, today-2, (today - 2).Format("2 January"))
}

// ReadComing is like [Read], but a weekday, or a date without its year, is the next such day. One that was
// in the last two months needs its year, since it is more likely a slip than meant for next year.
func ReadComing(typed string, today Day) (Day, error) {
	if day, ok := read(typed, today, today+305); ok {
		return day, nil
	}
	return 0, mistake.New("I cannot tell which coming day %.40q is; write it with its year, as in %s", typed, today+1)
}

// read looks for a date without its year from today on, in the direction of limit and no further.
func read(typed string, today, limit Day) (Day, bool) {
	text := strings.Join(strings.Fields(strings.ReplaceAll(strings.ToLower(typed), ",", " ")), " ")
	text = ordinal().ReplaceAllString(text, "$1")
	if ahead, ok := map[string]Day{"yesterday": -1, "today": 0, "tomorrow": 1}[text]; ok {
		return today + ahead, true
	}
	withYear := []string{"2006-1-2", "2.1.2006", "2 January 2006", "2 Jan 2006", "January 2 2006", "Jan 2 2006"}
	for _, layout := range withYear {
		date, err := time.Parse(layout, text)
		if err == nil && date.Unix() >= 0 {
			return On(date, time.UTC), true
		}
	}
	withoutYear := []string{"Monday", "Mon", "Monday 2 January", "2 January", "2 Jan", "January 2", "Jan 2"}
	step := Day(cmp.Compare(limit, today))
	for day := today; day != limit+step; day += step {
		for _, layout := range withoutYear {
			if strings.EqualFold(day.Format(layout), text) {
				return day, true
			}
		}
	}
	return 0, false
}

var ordinal = lazy.MustCompile(`(\d)(?:st|nd|rd|th)\b`)
