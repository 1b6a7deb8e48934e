package contests

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/when"
)

// openOpeningForm asks for what the form of Edit has no room for: when a task opens, and a written one's solution.
func (h *Handlers) openOpeningForm(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	d, number, err := h.calledDraft(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	p := d.Problems[number-1]
	fields := []chat.Field{{
		Name: "opens", Label: "Opens", Value: typedOpening(p.Opens), Optional: true,
		Description: "A time after the start, such as 2d, or a date and time. Leave it empty for the start",
	}}
	if p.Written() {
		fields = append(fields,
			chat.Field{Name: "solution", Label: "Worked solution", Value: p.Solution, Multiline: true, Optional: true},
			chat.Field{Name: "source", Label: "Source", Value: p.Source, Optional: true})
	}
	call := taskCall("host-change", d, number, "opening")
	return chat.Reply{Form: &chat.Form{Title: fmt.Sprintf("Task %d", number), Call: call, Fields: fields}}, nil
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

// withOpeningAndSolution returns a problem with the opens, solution and source of a request.
func (h *Handlers) withOpeningAndSolution(
	ctx context.Context, req *chat.Request, p history.Problem,
) (history.Problem, error) {
	p.Solution, p.Source = strings.TrimSpace(req.Text("solution")), english.OneLine(req.Text("source"))
	typed := strings.TrimSpace(req.Text("opens"))
	if typed == typedOpening(p.Opens) {
		return p, nil
	}
	settings, err := h.Servers.Settings(ctx, req.GuildID)
	if err != nil {
		return p, err
	}
	p.Opens, err = readOpening(typed, req.Time, settings)
	return p, err
}

func readOpening(typed string, now time.Time, settings store.Settings) (history.Opening, error) {
	if typed == "" {
		return history.Opening{}, nil
	}
	if after, err := when.Duration(typed); err == nil {
		return history.Opening{After: after, Zone: settings.TimeZone}, nil
	}
	at, err := when.Moment(typed, now, chosenZone(settings))
	if errors.Is(err, when.ErrNoZone) {
		err = mistake.New("which time zone is %q in? Tell me once with /host setup timezone", typed)
	}
	if err != nil {
		return history.Opening{}, mistake.New("in opens: %w. Or give a time after the start, such as 2d", err)
	}
	return history.Opening{At: history.Instant(at), Zone: settings.TimeZone}, nil
}

func (h *Handlers) spaceByDays(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	settings, err := h.Servers.Settings(ctx, req.GuildID)
	if err != nil {
		return chat.Reply{}, err
	}
	return h.editDraft(ctx, req, draftKey(req), 1, nil, func(d *history.Draft) error {
		contest.SpaceByDays(d, settings.Location())
		return nil
	})
}
