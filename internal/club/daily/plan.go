package daily

import (
	"cmp"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/store"
)

// A Slot is a waiting problem and the day that it will take.
type Slot struct {
	Day     Day
	Problem store.ProblemEntry
}

// Plan gives each waiting problem a day from first on, and returns them by day. The problems come in their order.
// One with a date takes that date. The free days go first to those whose date has passed or is taken, though never
// before that date, and then to those without one.
func Plan(waiting []store.ProblemEntry, first Day) []Slot {
	var dated, undated, late []store.ProblemEntry
	for _, p := range waiting {
		if p.Day == 0 {
			undated = append(undated, p)
		} else {
			dated = append(dated, p)
		}
	}
	slices.SortStableFunc(dated, func(a, b store.ProblemEntry) int { return cmp.Compare(a.Day, b.Day) })
	slots := make([]Slot, 0, len(waiting))
	for day := first; len(slots) < len(waiting); day++ {
		for len(dated) > 0 && Day(dated[0].Day) < day {
			late, dated = append(late, dated[0]), dated[1:]
		}
		var next store.ProblemEntry
		switch {
		case len(dated) > 0 && Day(dated[0].Day) == day:
			next, dated = dated[0], dated[1:]
		case len(late) > 0:
			next, late = late[0], late[1:]
		case len(undated) > 0:
			next, undated = undated[0], undated[1:]
		default:
			day = Day(dated[0].Day) - 1
			continue
		}
		slots = append(slots, Slot{day, next})
	}
	return slots
}

// FirstFreeDay returns the first day that a waiting problem can take: the server's today, unless that day or a later
// one has been opened or posted.
func FirstFreeDay(tx *store.Tx, server string, now time.Time) (Day, error) {
	schedule, err := tx.DailyPost(server)
	if err != nil {
		return 0, err
	}
	last, err := tx.LastDailyDay(server)
	return max(On(now, schedule.Zone), Day(last)+1), err
}
