package daily

import (
	"cmp"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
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
func FirstFreeDay(tx *store.Tx, server string, now time.Time) Day {
	return max(On(now, tx.DailyPost(server).Zone), Day(tx.LastDailyDay(server))+1)
}

// latestPost is how late a post may be, past midnight, and still have a problem. A later one would leave members
// little time before the next post gives the solution.
const latestPost = 6 * time.Hour

// nextProblem returns the problem that a day without a puzzle gets, or the zero value. A day that is over gets none.
func nextProblem(tx *store.Tx, schedule store.DailyPost, day Day, now time.Time) store.ProblemEntry {
	dueDay, due := Due(schedule, now)
	justLate := due && dueDay == day && now.Sub(day.At(schedule.Minute, schedule.Zone)) < latestPost
	if schedule.Server == "" || day != On(now, schedule.Zone) && !justLate {
		return store.ProblemEntry{}
	}
	plan := Plan(tx.ProblemEntries(schedule.Server, store.ProblemWaiting), day)
	if len(plan) == 0 || plan[0].Day != day || Day(tx.LastDailyDay(schedule.Server)) >= day {
		return store.ProblemEntry{}
	}
	return plan[0].Problem
}

// beforePost reports whether the hour of a day's post is still to come.
func beforePost(schedule store.DailyPost, day Day, now time.Time) bool {
	dueDay, _ := Due(schedule, now)
	return schedule.Channel != "" && day > dueDay
}

// The hosts are warned warningDays ahead, and not again within warningPause unless the queue has grown.
const (
	warningDays  = 3
	warningPause = 7
)

// warnHosts tells the hosts if the queue is running out after a day's problem: in the staff channel, or else in
// the daily's. A queue that has a problem only now and then is running out when few are left.
func (s Service) warnHosts(tx *store.Tx, schedule store.DailyPost, day Day) {
	waiting := tx.ProblemEntries(schedule.Server, store.ProblemWaiting)
	empty := day + 1
	for _, slot := range Plan(waiting, empty) {
		if slot.Day == empty {
			empty++
		}
	}
	switch covered := empty - day - 1; {
	case covered > warningDays:
		schedule.Warned = 0
		tx.SaveDailyPost(schedule)
		return
	case covered < warningDays && len(waiting) > warningDays, day < Day(schedule.Warned)+warningPause:
		return
	}
	channel := cmp.Or(tx.Settings(schedule.Server).StaffChannel, schedule.Channel)
	if channel == "" {
		return
	}
	schedule.Warned = int(day)
	tx.SaveDailyPost(schedule)
	outbox.Enqueue(tx, s.Now(), chat.Post{
		Server: schedule.Server, Channel: channel, Reply: s.Template.RunningOut(empty),
		Routine: true, Lifetime: postLifetime,
	})
}
