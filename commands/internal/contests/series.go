package contests

import (
	"context"
	"fmt"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/when"
)

func repeatOption() chat.Option {
	return chat.Option{
		Name: "repeat", Description: "Plan the next when one ends, at the same time of day and with fresh tasks",
		Choices: chat.Choices(history.Daily, history.Weekly, history.Monthly),
	}
}

// requestedSeries repeats on the clock in which the request gives its start.
func requestedSeries(req *chat.Request, settings store.Settings, repeat history.Repeat) history.Series {
	if repeat == "" {
		return history.Series{}
	}
	zone := when.ZoneOf(req.Text("start"), settings.Location())
	return history.Series{Repeat: repeat, Zone: zone.String()}
}

// seriesNote tells a host when a draft will repeat.
func seriesNote(terms history.Terms) string {
	zone := store.Settings{TimeZone: terms.Series.Zone}.Location()
	start := terms.Start.In(zone)
	days := map[history.Repeat]string{
		history.Daily: "every day", history.Weekly: "every " + start.Weekday().String(),
		history.Monthly: fmt.Sprintf("on day %d of every month", start.Day()),
	}[terms.Series.Repeat]
	if terms.Series.Repeat == history.Monthly && start.Day() > 28 {
		days += ", or the last of a shorter one,"
	}
	return fmt.Sprintf("It repeats %s at %s, %s time, until /host stop.",
		days, start.Format("15:04"), chat.Escape(when.ZoneName(zone)))
}

func (h *Handlers) hostStop() chat.Command {
	which := h.contestOption()
	which.Description = "Its title, or the number of its latest contest (default: the only series)"
	return chat.Command{
		Name: "stop", Description: "Stop a series, so that no more of its contests are planned",
		Options: []chat.Option{which}, Run: h.on(toStop, h.stopSeries),
	}
}

func (h *Handlers) stopSeries(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	reply := chat.Reply{Text: fmt.Sprintf("The series %s is stopped. Its last contest is number %d",
		contestTitle(c.Terms), c.Number)}
	if c.Phase(req.Time) == history.Upcoming {
		reply.Text += ", which is already planned for " + chat.When(c.Start)
		reply.Buttons = [][]chat.Button{{
			{Label: "Cancel that one too", Call: contestCall("host-cancel", c.Terms), Danger: true},
		}}
	}
	reply.Text += "."
	return reply, h.Hosting.StopSeries(ctx, c.Terms)
}
