package daily

import (
	"context"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/guard"
	"github.com/gridbot/gridbot/internal/job"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
)

const (
	// postLifetime keeps a channel that refuses posts from collecting a pile of them.
	postLifetime = 23 * time.Hour
	// editPace is the least time between two edits of a post.
	editPace = time.Minute
)

// Due returns the latest day whose hour has come on the server's clock, and
// whether it is still to be posted. An hour that a clock change skips has come
// as soon as the clock is past it.
func Due(schedule store.DailyPost, now time.Time) (Day, bool) {
	day := On(now, schedule.Zone)
	if hour, minute, _ := now.In(schedule.Zone).Clock(); hour*60+minute < schedule.Minute {
		day--
	}
	return day, schedule.Channel != "" && day.String() > schedule.Posted
}

// NextPost returns when the next post's hour comes.
func NextPost(schedule store.DailyPost, now time.Time) time.Time {
	day, _ := Due(schedule, now)
	posted, _ := Parse(schedule.Posted)
	return (max(day, posted) + 1).At(schedule.Minute, schedule.Zone)
}

// Run posts until ctx ends, and reads the schedules once a minute. It is a [chat.Job].
func (s Service) Run(ctx context.Context, _ chat.Channels) {
	var checked time.Time
	job.Poll(ctx, s.Log, "cannot post the daily puzzle", func(ctx context.Context) error {
		minute := s.Now().Truncate(time.Minute)
		if minute.Equal(checked) {
			return nil
		}
		checked = minute
		return s.PostDue(ctx)
	})
}

// PostDue posts for every server whose hour has come.
func (s Service) PostDue(ctx context.Context) error {
	schedules, err := store.Read(ctx, s.Store, (*store.Tx).DailyPosts)
	if err != nil {
		return err
	}
	return s.Post(ctx, schedules...)
}

// Post posts for those of the servers whose hour has come. One server's failure does not stop the others.
func (s Service) Post(ctx context.Context, schedules ...store.DailyPost) error {
	// This comes first even if nothing is due, so that an upgrade happens as the bot starts.
	if err := s.upgrade(ctx); err != nil {
		return err
	}
	for _, schedule := range schedules {
		day, due := Due(schedule, s.Now())
		if !due {
			continue
		}
		err := guard.Run(func() error { return s.post(ctx, schedule, day) })
		if ctx.Err() != nil || store.Unavailable(err) {
			return err
		}
		if err != nil {
			s.Log.Error("cannot post a server's daily puzzle", "server", schedule.Server, "error", err)
		}
	}
	return nil
}

// post draws a server's post of a day outside any transaction, and puts it in the outbox.
func (s Service) post(ctx context.Context, schedule store.DailyPost, day Day) error {
	today, err := s.Puzzle(ctx, schedule.Server, day)
	if err != nil {
		return err
	}
	if today, err = s.WithFiles(ctx, today); err != nil {
		return err
	}
	earlier, err := store.Read(ctx, s.Store, func(tx *store.Tx) Puzzle { return toRecap(tx, schedule, day) })
	if err != nil {
		return err
	}
	// A puzzle that nobody has seen needs no solution, a shared one may still rank in another server,
	// and a problem from another channel may not be for this one's readers.
	solved := earlier.stored() && !earlier.Shared() &&
		(earlier.Problem.Channel == "" || earlier.Problem.Channel == schedule.Channel)
	reply, err := s.Template.Post(today, earlier, solved)
	if err != nil {
		return err
	}
	return s.Store.Write(ctx, func(tx *store.Tx) { s.enqueue(tx, schedule, today, earlier, reply) })
}

// toRecap returns the puzzle that a day's post looks back on. That is yesterday's, unless the last post was of
// an earlier problem, whose solution is still owed.
func toRecap(tx *store.Tx, schedule store.DailyPost, day Day) Puzzle {
	if posted, ok := Parse(schedule.Posted); ok && posted < day-1 {
		if last := loadPuzzle(tx, schedule.Server, posted); last.IsProblem() {
			return last
		}
	}
	return loadPuzzle(tx, schedule.Server, day-1)
}

// enqueue adds the server's figures to a post, and ends the ranking of the earlier puzzle, whose solution it shows.
func (s Service) enqueue(tx *store.Tx, planned store.DailyPost, today, earlier Puzzle, reply chat.Reply) {
	schedule := tx.DailyPost(planned.Server) // A host or another process may have changed it meanwhile.
	day, due := Due(schedule, s.Now())
	if !due || day != today.Day || schedule.Channel != planned.Channel {
		return
	}
	schedule.Posted = day.String()
	tx.SaveDailyPost(schedule)
	recap := loadRecap(tx, schedule.Server, int(earlier.Day))
	tally := tx.DailyTally(schedule.Server, int(day))
	reply.Text = s.Template.Headline(today, tally)
	reply.Below.Text = strings.TrimSpace(s.Template.Recap(earlier, recap) + reply.Below.Text)
	if reply.Below.Text == "" {
		reply.Below = nil
	}
	outbox.Enqueue(tx, s.Now(), chat.Post{
		Server: schedule.Server, Channel: schedule.Channel, Reply: reply, PingRole: schedule.Ping, Routine: true,
		Lifetime: postLifetime, Name: postName(day), Thread: "Spoilers for " + day.Format("Monday 2 January"),
	})
	if today.IsProblem() {
		s.warnHosts(tx, schedule, day)
	}
}

func postName(day Day) string { return "daily " + day.String() }

// editPost brings a server's post of a day up to date, if it has one.
func (s Service) editPost(tx *store.Tx, schedule store.DailyPost, p Puzzle) {
	tally := tx.DailyTally(schedule.Server, int(p.Day))
	outbox.Enqueue(tx, s.Now(), chat.Post{
		Server: schedule.Server, Name: postName(p.Day), Reply: chat.Reply{Text: s.Template.Headline(p, tally)},
		PingRole: schedule.Ping, Edit: true, Partial: true, Pace: editPace, Lifetime: postLifetime,
	})
}

const defaultMinute = 9 * 60

// A Choice is where and when a host wants the puzzle posted. What is nil stays as it was.
type Choice struct {
	Server, Channel string
	Zone            *time.Location
	Minute          *int    // after midnight
	Ping            *string // a role, or empty for none
}

// Schedule returns where and when a server has its puzzle posted.
func (s Service) Schedule(ctx context.Context, server string) (store.DailyPost, error) {
	return store.Read(ctx, s.Store, func(tx *store.Tx) store.DailyPost { return tx.DailyPost(server) })
}

// StartPosts saves a server's schedule, and posts today's puzzle if its hour has come.
// An hour for a server that has no time zone is a mistake.
func (s Service) StartPosts(ctx context.Context, choice Choice) (schedule store.DailyPost, err error) {
	err = s.Store.Update(ctx, func(tx *store.Tx) error {
		settings := tx.Settings(choice.Server)
		if choice.Zone != nil {
			settings.TimeZone = choice.Zone.String()
			tx.SaveSettings(choice.Server, settings)
		} else if choice.Minute != nil && settings.TimeZone == "" {
			return mistake.New("which time zone is that in? Add timezone, such as Europe/Berlin, " +
				"and I will remember it for this server")
		}
		schedule = tx.DailyPost(choice.Server)
		if choice.Minute != nil {
			schedule.Minute = *choice.Minute
		} else if schedule.Posted == "" {
			schedule.Minute = defaultMinute
		}
		if choice.Ping != nil {
			schedule.Ping = *choice.Ping
		}
		// A new schedule starts today, so yesterday's puzzle is not posted.
		schedule.Channel, schedule.Posted = choice.Channel,
			max(schedule.Posted, (On(s.Now(), schedule.Zone)-1).String())
		tx.RetryRefused(choice.Channel, s.Now())
		tx.SaveDailyPost(schedule)
		return nil
	})
	if err != nil {
		return schedule, err
	}
	if err := s.Post(ctx, schedule); err != nil {
		s.Log.Warn("left the daily puzzle to the timer", "error", err) // the schedule is saved all the same
	}
	return schedule, nil
}

// StopPosts ends a server's posts, and withdraws one that waits.
func (s Service) StopPosts(ctx context.Context, server string) error {
	return s.Store.Write(ctx, func(tx *store.Tx) {
		schedule := tx.DailyPost(server)
		tx.DeleteRoutinePosts(server)
		schedule.Channel = ""
		tx.SaveDailyPost(schedule)
	})
}
