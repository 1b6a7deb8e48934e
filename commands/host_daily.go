package commands

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/daily"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/when"
)

const defaultDailyMinute = 9 * 60

func dailyPoster(env Env) daily.Poster {
	return daily.Poster{Store: env.Store, Now: env.Now, Log: env.Log, Announce: dailyQuestion}
}

func hostDaily(env Env) chat.Command {
	return chat.Command{
		Name:        "daily",
		Description: "Have the daily puzzle posted in a channel",
		Options: []chat.Option{
			{Name: "time", Description: "When, on the server's clock, such as 18:00 or 7am (default: 09:00)", Max: 40},
			{Name: "channel", Description: "Where (default: here)", Type: chat.ChannelOption},
			timezoneOption(),
			{Name: "off", Description: "Stop the posts", Type: chat.BoolOption},
		},
		Examples: []chat.Example{{"time": "9am", "timezone": "Europe/Helsinki"}},
		Private:  true,
		Run: func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
			if req.Bool("off") {
				return stopDailyPosts(ctx, env, req)
			}
			return startDailyPosts(ctx, env, req)
		},
	}
}

func timezoneOption() chat.Option {
	return chat.Option{Name: "timezone", Description: "The server's time zone, such as Europe/Berlin", Max: 60,
		Suggest: func(_ context.Context, _ *chat.Request, typed string) []chat.Choice {
			return chat.Choices(when.Zones(typed)...)
		}}
}

func stopDailyPosts(ctx context.Context, env Env, req *chat.Request) (chat.Reply, error) {
	return chat.Reply{Text: "The daily puzzle is no longer posted. Members can still play it with /daily."},
		env.Store.Update(ctx, func(tx *store.Tx) error {
			schedule, err := tx.DailyPost(req.GuildID)
			if err != nil {
				return err
			}
			if err := tx.DeleteRoutinePosts(req.GuildID); err != nil {
				return err
			}
			schedule.Channel = ""
			return tx.SaveDailyPost(schedule)
		})
}

func startDailyPosts(ctx context.Context, env Env, req *chat.Request) (chat.Reply, error) {
	channel := cmp.Or(req.Text("channel"), req.ChannelID)
	if req.Invite != "" {
		return chat.Reply{Text: invitation(req)}, nil
	}
	if missing := req.Access[channel].Missing; len(missing) > 0 {
		return chat.Reply{}, mistake.New("I cannot post in that channel without %s; grant that, or name another",
			english.List(missing, "and"))
	}
	now := env.Now()
	var schedule store.DailyPost
	err := env.Store.Update(ctx, func(tx *store.Tx) (err error) {
		if schedule, err = chosenDailyPost(tx, req); err != nil {
			return err
		}
		// A schedule starts today: it owes nothing for yesterday.
		schedule.Channel, schedule.Posted = channel, max(schedule.Posted, (daily.On(now, schedule.Zone)-1).String())
		if err := tx.RetryPosts(channel, now); err != nil {
			return err
		}
		return tx.SaveDailyPost(schedule)
	})
	if err != nil {
		return chat.Reply{}, err
	}
	if err := dailyPoster(env).Post(ctx, schedule); err != nil {
		env.Log.Warn("left the daily puzzle to the timer", "error", err) // the schedule is saved all the same
	}
	return chat.Reply{Text: describeDailyPost(schedule, now) + "\n" + postingWarning(req, channel)}, nil
}

// chosenDailyPost saves the time zone, if one is given, and returns the schedule at the chosen hour.
func chosenDailyPost(tx *store.Tx, req *chat.Request) (store.DailyPost, error) {
	settings, err := tx.Settings(req.GuildID)
	if err != nil {
		return store.DailyPost{}, err
	}
	if req.Has("timezone") {
		zone, err := when.Zone(req.Text("timezone"))
		if err != nil {
			return store.DailyPost{}, err
		}
		settings.TimeZone = zone.String()
		if err := tx.SaveSettings(req.GuildID, settings); err != nil {
			return store.DailyPost{}, err
		}
	}
	schedule, err := tx.DailyPost(req.GuildID)
	switch {
	case err != nil:
	case req.Has("time") && settings.TimeZone == "":
		err = mistake.New("which time zone is that in? Add timezone, such as Europe/Berlin, and I will remember it for this server")
	case req.Has("time"):
		schedule.Minute, err = when.Clock(req.Text("time"))
	case schedule.Posted == "":
		schedule.Minute = defaultDailyMinute
	}
	return schedule, err
}

func describeDailyPost(schedule store.DailyPost, now time.Time) string {
	text := fmt.Sprintf("The daily puzzle goes to <#%s> at %02d:%02d, %s time. ",
		schedule.Channel, schedule.Minute/60, schedule.Minute%60, chat.Escape(when.ZoneName(schedule.Zone)))
	day, due := daily.Due(schedule, now)
	if due {
		text += "Today's is on its way. "
	}
	posted, _ := daily.Parse(schedule.Posted)
	return text + "The next comes " + chat.FromNow((max(day, posted)+1).At(schedule.Minute, schedule.Zone)) + "."
}
