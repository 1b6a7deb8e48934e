package contests

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/when"
)

func (h *Handlers) hostDaily() chat.Command {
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
		Run:      h.scheduleDaily,
	}
}

func timezoneOption() chat.Option {
	return chat.Option{Name: "timezone", Description: "The server's time zone, such as Europe/Berlin", Max: 60,
		Suggest: func(_ context.Context, _ *chat.Request, typed string) []chat.Choice {
			return chat.Choices(when.Zones(typed)...)
		}}
}

func (h *Handlers) scheduleDaily(ctx context.Context, req *chat.Request) (reply chat.Reply, err error) {
	if req.Bool("off") {
		reply.Text = "The daily puzzle is no longer posted. Members can still play it with /daily."
		return reply, h.Dailies.StopPosts(ctx, req.GuildID)
	}
	channel := cmp.Or(req.Text("channel"), req.ChannelID)
	if req.Invite != "" {
		return chat.Reply{Text: invitation(req)}, nil
	}
	if missing := req.Access[channel].Missing; len(missing) > 0 {
		return chat.Reply{}, mistake.New("I cannot post in that channel without %s; grant that, or name another",
			english.List(missing, "and"))
	}
	choice := daily.Choice{Server: req.GuildID, Channel: channel}
	if req.Has("timezone") {
		if choice.Zone, err = when.Zone(req.Text("timezone")); err != nil {
			return chat.Reply{}, err
		}
	}
	if req.Has("time") {
		minute, err := when.Clock(req.Text("time"))
		if err != nil {
			return chat.Reply{}, err
		}
		choice.Minute = &minute
	}
	schedule, err := h.Dailies.StartPosts(ctx, choice)
	if err != nil {
		return chat.Reply{}, err
	}
	reply.Text = describeDailyPost(schedule, h.Now())
	if req.Access[channel].NoThreads {
		reply.Text += " Grant me Create Public Threads there, and each post gets a thread for spoilers."
	}
	reply.Text += "\n" + postingWarning(req, channel)
	return reply, nil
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
