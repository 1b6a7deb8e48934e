package contests

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/when"
)

// schedule gives a draft any start, duration and season that a request has.
func (h *Handlers) schedule(ctx context.Context, req *chat.Request, p *preview) (err error) {
	terms := &p.Terms
	length := terms.End.Sub(terms.Start)
	if req.Has("start") {
		if reading := when.Reading(req.Text("start")); reading != "" {
			p.notes = append(p.notes, chat.Escape("The start "+reading+"."))
		}
		terms.Start, err = readMoment(req.Text("start"), req.Time, p.settings, `, or give a start such as "in 2h"`)
		if err != nil {
			return err
		}
	}
	if terms.Series.Repeat != "" && (req.Has("start") || terms.Series.Zone == "") {
		terms.Series.Zone = when.ZoneOf(req.Text("start"), p.settings.Location()).String()
	}
	if req.Has("duration") {
		if length, err = when.Duration(req.Text("duration")); err != nil {
			return err
		}
	}
	terms.End = terms.Start.Add(length)
	season, err := h.Seasons.Joinable(ctx, req.GuildID, req.Text("season"))
	if season.Name != "" && season.ID == 0 { // It may be mistyped.
		p.notes = append(p.notes, "There is no season of that name yet, so publishing begins it.")
	}
	p.Season = cmp.Or(season.Name, p.Season)
	return err
}

// readMoment reads a time on the server's clock. If the server has not chosen one, the mistake ends with some advice.
func readMoment(typed string, now time.Time, settings store.Settings, advice string) (time.Time, error) {
	var zone *time.Location
	if settings.TimeZone != "" {
		zone = settings.Location()
	}
	at, err := when.Moment(typed, now, zone)
	if errors.Is(err, when.ErrNoZone) {
		err = mistake.New("which time zone is %q in? Tell me once with /host setup timezone%s", typed, advice)
	}
	return at, err
}

// openingForm asks for what the form of Edit has no room for: when a task opens, and a written one's solution.
func openingForm(p history.Problem) *chat.Form {
	fields := []chat.Field{{
		Name: "opens", Label: "Opens", Value: typedOpening(p.Opens), Optional: true,
		Description: "A time after the start, such as 2d, or a date and time. Leave it empty for the start",
	}}
	if p.Written() {
		fields = append(fields,
			chat.Field{Name: "solution", Label: "Worked solution", Value: p.Solution, Multiline: true, Optional: true},
			chat.Field{Name: "source", Label: "Source", Value: p.Source, Optional: true})
	}
	return &chat.Form{Fields: fields}
}

// typedOpening is what the host would type for an opening.
func typedOpening(o history.Opening) string {
	switch zone := when.ZoneOrUTC(o.Zone); {
	case !o.At.IsZero():
		return o.At.In(zone).Format("2006-01-02 15:04 ") + when.ZoneName(zone)
	case o.After > 0:
		return when.Spell(o.After)
	}
	return ""
}

// readOpeningAndSolution gives a problem the opens, solution and source of a request.
func readOpeningAndSolution(req *chat.Request, settings store.Settings, p *history.Problem) (err error) {
	p.Solution, p.Source = strings.TrimSpace(req.Text("solution")), english.OneLine(req.Text("source"))
	if typed := strings.TrimSpace(req.Text("opens")); typed != typedOpening(p.Opens) {
		p.Opens, err = readOpening(typed, req.Time, settings)
	}
	return err
}

func readOpening(typed string, now time.Time, settings store.Settings) (history.Opening, error) {
	if typed == "" {
		return history.Opening{}, nil
	}
	if after, err := when.Duration(typed); err == nil {
		return history.Opening{After: after, Zone: settings.TimeZone}, nil
	}
	at, err := readMoment(typed, now, settings, "")
	if err != nil {
		return history.Opening{}, mistake.New("in opens: %w. Or give a time after the start, such as 2d", err)
	}
	return history.Opening{At: history.Instant(at), Zone: settings.TimeZone}, nil
}
