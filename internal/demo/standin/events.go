package standin

import (
	"cmp"
	"net/http"
	"slices"
	"time"
)

// maxEvents is how many scheduled events a server can have that are not over.
const maxEvents = 100

// Event is a scheduled event outside any voice channel, which starts and ends by itself.
type Event struct {
	ID          string    `json:"id"`
	Name        string    `json:"name"`
	Description string    `json:"description"`
	Start       time.Time `json:"scheduled_start_time"`
	End         time.Time `json:"scheduled_end_time"`
	Metadata    struct {
		Location string `json:"location"`
	} `json:"entity_metadata"`
}

// Events lists the server's scheduled events that are not over, oldest first.
func (g *Guild) Events() []Event {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	return g.pendingEvents()
}

func (g *Guild) pendingEvents() []Event {
	return slices.DeleteFunc(list(g.events), func(e Event) bool { return !e.End.After(g.server.Now()) })
}

func (g *Guild) listEvents(call) ([]byte, *Refusal) { return encode(g.pendingEvents()), nil }

func (g *Guild) createEvent(c call) ([]byte, *Refusal) {
	var body struct {
		Event
		Channel *string `json:"channel_id"`
		Privacy int     `json:"privacy_level"`
		Type    int     `json:"entity_type"`
	}
	refusal, problems := parse(c.body, &body), newCheck()
	problems.in("name").text(body.Name, 1, 100)
	problems.in("description").text(body.Description, 0, 1000)
	problems.in("entity_metadata.location").text(body.Metadata.Location, 1, 100)
	switch refusal = cmp.Or(refusal, problems.refusal()); {
	case refusal != nil:
		return nil, refusal
	case !g.BotRole.Permissions.allow(CreateEvents):
		return nil, errNoPermission
	case body.Privacy != 2 || body.Type != 3 || body.Channel != nil:
		return nil, invalid("entity_type: the stand-in has only external events, for members")
	case body.Start.Before(g.server.Now()):
		return nil, invalid("scheduled_start_time: cannot be in the past")
	case !body.End.After(body.Start):
		return nil, invalid("scheduled_end_time: must follow the start")
	case len(g.pendingEvents()) >= maxEvents:
		return nil, errTooManyEvents
	}
	body.ID = g.server.newID()
	g.events = append(g.events, body.Event)
	return encode(body.Event), nil
}

// changeEvent edits an event with PATCH, and removes it with DELETE.
func (g *Guild) changeEvent(c call) ([]byte, *Refusal) {
	i := slices.IndexFunc(g.events, func(e Event) bool { return e.ID == c.PathValue("event") })
	switch {
	case i < 0:
		return nil, errUnknownEvent
	case !g.BotRole.Permissions.allow(CreateEvents):
		return nil, errNoPermission
	case c.Method == http.MethodDelete:
		g.events = slices.Delete(g.events, i, i+1)
		return nil, nil
	case !g.events[i].End.After(g.server.Now()):
		return nil, errEventOver
	}
	event := g.events[i]
	if refusal := parse(c.body, &event); refusal != nil {
		return nil, refusal
	}
	if !event.End.After(event.Start) || event.End.Before(g.server.Now()) {
		return nil, invalid("scheduled_end_time: must follow the start, and cannot be in the past")
	}
	g.events[i] = event
	return encode(event), nil
}
