package daily

import (
	"context"
	"time"

	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

const defaultMinute = 9 * 60

// A Choice is where and when a host wants the puzzle posted. What is nil stays as it was.
type Choice struct {
	Server, Channel string
	Zone            *time.Location
	Minute          *int // after midnight
}

// StartPosts saves a server's schedule, and posts today's puzzle if its hour has come.
// An hour for a server that has no time zone is a mistake.
func (s Service) StartPosts(ctx context.Context, choice Choice) (schedule store.DailyPost, err error) {
	err = s.Store.Update(ctx, func(tx *store.Tx) (err error) {
		if err := saveZone(tx, choice); err != nil {
			return err
		}
		if schedule, err = tx.DailyPost(choice.Server); err != nil {
			return err
		}
		if choice.Minute != nil {
			schedule.Minute = *choice.Minute
		} else if schedule.Posted == "" {
			schedule.Minute = defaultMinute
		}
		// A schedule starts today: it owes nothing for yesterday.
		schedule.Channel, schedule.Posted = choice.Channel,
			max(schedule.Posted, (On(s.Now(), schedule.Zone)-1).String())
		if err := tx.RetryRefused(choice.Channel, s.Now()); err != nil {
			return err
		}
		return tx.SaveDailyPost(schedule)
	})
	if err != nil {
		return schedule, err
	}
	if err := s.Post(ctx, schedule); err != nil {
		s.Log.Warn("left the daily puzzle to the timer", "error", err) // the schedule is saved all the same
	}
	return schedule, nil
}

func saveZone(tx *store.Tx, choice Choice) error {
	settings, err := tx.Settings(choice.Server)
	switch {
	case err != nil:
		return err
	case choice.Zone != nil:
		settings.TimeZone = choice.Zone.String()
		return tx.SaveSettings(choice.Server, settings)
	case choice.Minute != nil && settings.TimeZone == "":
		return mistake.New("which time zone is that in? Add timezone, such as Europe/Berlin, " +
			"and I will remember it for this server")
	}
	return nil
}

// StopPosts ends a server's posts, and withdraws one that waits.
func (s Service) StopPosts(ctx context.Context, server string) error {
	return s.Store.Update(ctx, func(tx *store.Tx) error {
		schedule, err := tx.DailyPost(server)
		if err != nil {
			return err
		}
		if err := tx.DeleteRoutinePosts(server); err != nil {
			return err
		}
		schedule.Channel = ""
		return tx.SaveDailyPost(schedule)
	})
}
