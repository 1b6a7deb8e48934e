package daily

import (
	"context"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/job"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
)

const (
	// tick is how often the clock is looked at. The schedules are read once a minute.
	tick = 250 * time.Millisecond
	// postLifetime keeps a channel that refuses posts from collecting a pile of them.
	postLifetime = 23 * time.Hour
	// editPace is the least time between two edits of a post.
	editPace = time.Minute
	// serversPerUpdate lets submissions in while many servers share an hour.
	serversPerUpdate = 50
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

// Run posts until ctx ends. It is a [chat.Job].
func (s Service) Run(ctx context.Context, _ chat.Channels) {
	var checked time.Time
	job.Repeat(ctx, tick, s.Log, "cannot post the daily puzzle", func(ctx context.Context) error {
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
	schedules, err := store.Get(ctx, s.Store, (*store.Tx).DailyPosts)
	if err != nil {
		return err
	}
	return s.Post(ctx, schedules...)
}

// Post posts for those of the servers whose hour has come.
func (s Service) Post(ctx context.Context, schedules ...store.DailyPost) error {
	// This comes first even if nothing is due, so that an upgraded bot fixes its calendar as it starts.
	calendar, err := s.Calendar(ctx)
	if err != nil {
		return err
	}
	now := s.Now()
	serversByDay := map[Day][]string{}
	for _, schedule := range schedules {
		if day, due := Due(schedule, now); due {
			serversByDay[day] = append(serversByDay[day], schedule.Server)
		}
	}
	for day, servers := range serversByDay {
		reply, err := s.Wording.Post(calendar, day)
		if err != nil {
			return err
		}
		for batch := range slices.Chunk(servers, serversPerUpdate) {
			if err := s.Store.Update(ctx, func(tx *store.Tx) error {
				return s.enqueue(tx, batch, calendar, day, reply, now)
			}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s Service) enqueue(
	tx *store.Tx, servers []string, calendar Calendar, day Day, shared chat.Reply, now time.Time,
) error {
	for _, server := range servers {
		schedule, err := tx.DailyPost(server) // a host or another process may have come between
		if err != nil {
			return err
		}
		if dueDay, due := Due(schedule, now); !due || dueDay != day {
			continue
		}
		schedule.Posted = day.String()
		if err := tx.SaveDailyPost(schedule); err != nil {
			return err
		}
		reply, err := s.complete(tx, server, calendar, day, shared)
		if err != nil {
			return err
		}
		post := chat.Post{
			Server: server, Channel: schedule.Channel, Reply: reply, Routine: true, Lifetime: postLifetime,
			Name: postName(day), Thread: "Spoilers for " + day.Format("Monday 2 January"),
		}
		if err := outbox.Enqueue(tx, now, post); err != nil {
			return err
		}
	}
	return nil
}

func postName(day Day) string { return "daily " + day.String() }

// complete adds a server's own figures to a day's post.
func (s Service) complete(
	tx *store.Tx, server string, calendar Calendar, day Day, reply chat.Reply,
) (chat.Reply, error) {
	recap, err := loadRecap(tx, server, day-1)
	if err != nil {
		return reply, err
	}
	tally, err := tx.DailyTally(server, int(day))
	reply.Text += s.Wording.Recap(calendar, day-1, recap)
	reply.Card = s.Wording.Card(calendar, day, tally)
	return reply, err
}

// editPost brings a server's post of a day up to date, if it has one.
func (s Service) editPost(tx *store.Tx, server string, calendar Calendar, day Day) error {
	tally, err := tx.DailyTally(server, int(day))
	if err != nil {
		return err
	}
	return outbox.Enqueue(tx, s.Now(), chat.Post{
		Server: server, Name: postName(day), Reply: chat.Reply{Card: s.Wording.Card(calendar, day, tally)},
		Edit: true, CardOnly: true, Pace: editPace, Lifetime: postLifetime,
	})
}
