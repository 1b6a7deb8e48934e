package standin

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// logLength bounds the lists of refusals and pings.
const logLength = 1000

// Refusal is a request that Discord would not have accepted.
type Refusal struct {
	Route   Route
	Status  int
	Code    int // Discord's own error code
	Message string
	Details []string // for an invalid body, each as "path: what is wrong"
	// Late marks a second response that came over a second after its interaction, as the backup of a slow one does.
	Late bool
}

func (r Refusal) String() string {
	return strings.TrimSpace(fmt.Sprintf("%s: %d %s (%d) %s",
		r.Route, r.Status, r.Message, r.Code, strings.Join(r.Details, "; ")))
}

// Refusals lists the latest requests that were refused. Faults made on demand
// are not among them.
func (s *Server) Refusals() []Refusal {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.refusals)
}

func listRefusals(refusals []Refusal) string {
	var text strings.Builder
	for _, r := range refusals[max(0, len(refusals)-5):] {
		fmt.Fprintf(&text, "\nrefused: %s", r)
	}
	return text.String()
}

// Discord's refusals, each with its status and error code.
var (
	errUnauthorized       = refusal(401, 0, "401: Unauthorized")
	errUnknownChannel     = refusal(404, 10003, "Unknown Channel")
	errUnknownGuild       = refusal(404, 10004, "Unknown Guild")
	errUnknownMember      = refusal(404, 10007, "Unknown Member")
	errUnknownMessage     = refusal(404, 10008, "Unknown Message")
	errUnknownRole        = refusal(404, 10011, "Unknown Role")
	errUnknownWebhook     = refusal(404, 10015, "Unknown Webhook")
	errUnknownInteraction = refusal(404, 10062, "Unknown interaction")
	errUnknownEvent       = refusal(404, 10070, "Unknown Guild Scheduled Event")
	errDailyCreations     = refusal(400, 30034, "Max number of daily command creates has been reached (200)")
	errTooManyEvents      = refusal(400, 30038, "Maximum number of uncompleted scheduled events reached (100)")
	errTooLarge           = refusal(413, 40005, "Request entity too large")
	errAcknowledged       = refusal(400, 40060, "Interaction has already been acknowledged.")
	errTooManyFollowUps   = refusal(400, 40094, "Too many follow-up messages")
	errNoAccess           = refusal(403, 50001, "Missing Access")
	errNotAuthor          = refusal(403, 50005, "Cannot edit a message authored by another user")
	errEmptyMessage       = refusal(400, 50006, "Cannot send an empty message")
	errNoPermission       = refusal(403, 50013, "Missing Permissions")
	errWrongChannelType   = refusal(400, 50024, "Cannot execute action on this channel type")
	errExpiredToken       = refusal(401, 50027, "Invalid Webhook Token")
	errInvalidBody        = refusal(400, 50035, "Invalid Form Body")
	errInvalidJSON        = refusal(400, 50109, "The request body contains invalid JSON.")
	errEntryPointRemoved  = refusal(400, 50240, "You cannot remove this app's Entry Point command")
	errHasThread          = refusal(400, 160004, "A thread has already been created for this message")
	errThreadLocked       = refusal(403, 160005, "Thread is locked")
	errEventOver          = refusal(400, 180000, "Cannot update a finished event")
	errAutoMod            = refusal(400, 200000, "Message was blocked by automatic moderation")
	errUploadsLimited     = refusal(403, 400001, "Access to file uploads has been limited for this guild")
)

func refusal(status, code int, message string) *Refusal {
	return &Refusal{Status: status, Code: code, Message: message}
}

// wire lists the details. Discord nests them by their paths, but a bot only logs them.
func (r Refusal) wire() object {
	return object{"code": r.Code, "message": r.Message, "errors": r.Details}
}

// A check collects what is wrong with a body, at a path within it.
type check struct {
	path     string
	problems *[]string
}

func newCheck() check { return check{problems: new([]string)} }

func (c check) in(key string) check {
	return check{strings.TrimPrefix(c.path+"."+key, "."), c.problems}
}

func (c check) at(index int) check { return c.in(fmt.Sprint(index)) }

func (c check) that(holds bool, otherwise string) {
	if !holds {
		*c.problems = append(*c.problems, c.path+": "+otherwise)
	}
}

func (c check) between(n, least, most int) {
	if n < least || n > most {
		c.that(false, fmt.Sprintf("must be between %d and %d, not %d", least, most, n))
	}
}

// text checks a length in characters. Blank text counts as none.
func (c check) text(text string, least, most int) {
	n := utf8.RuneCountInString(text)
	if strings.TrimSpace(text) == "" {
		n = 0
	}
	if n < least || n > most {
		c.that(false, fmt.Sprintf("must be between %d and %d in length, not %d", least, most, n))
	}
}

func (c check) unique(seen map[string]bool, name string) {
	c.that(!seen[name], "is used twice")
	seen[name] = true
}

func (c check) refusal() *Refusal {
	if len(*c.problems) == 0 {
		return nil
	}
	return invalid(*c.problems...)
}

func invalid(details ...string) *Refusal {
	r := *errInvalidBody
	r.Details = details
	return &r
}

const inputLength = 4000

func (c check) message(m Message) {
	c.in("content").text(m.Content, 0, 2000)
	c.in("embeds").embeds(m.Embeds)
	c.in("components").rows(m.Components)
	c.in("attachments").between(len(m.Attachments), 0, 10)
	for i, file := range m.Attachments {
		c.in("attachments").at(i).in("description").text(file.Description, 0, 1024)
	}
}

func (c check) embeds(embeds []Embed) {
	c.between(len(embeds), 0, 10)
	total := 0
	for i, e := range embeds {
		c := c.at(i)
		characters := utf8.RuneCountInString(strings.Join(e.texts(), ""))
		total += characters
		c.that(characters > 0 || e.Image.URL != "", "is empty")
		c.in("title").text(e.Title, 0, 256)
		c.in("description").text(e.Description, 0, 4096)
		c.in("footer.text").text(e.Footer.Text, 0, 2048)
		c.in("image.url").that(e.Image.URL == "" || strings.HasPrefix(e.Image.URL, "http"),
			"must be a web address, or name a picture attached to the message")
	}
	c.in("characters").between(total, 0, 6000)
}

func (c check) rows(rows []Component) {
	c.between(len(rows), 0, 5)
	ids := map[string]bool{}
	for i, row := range rows {
		c.at(i).that(row.Type == componentRow, "must be an action row")
		c := c.at(i).in("components")
		c.between(len(row.Components), 1, 5)
		for j, held := range row.Components {
			c.at(j).customID(held.CustomID, ids)
			switch held.Type {
			case componentButton:
				c.at(j).in("label").text(held.Label, 1, 80)
				c.at(j).in("style").between(held.Style, 1, 4) // The others take no custom ID.
			case componentSelect:
				c.that(len(row.Components) == 1, "a select needs a row to itself")
				c.at(j).menu(held)
			default:
				c.at(j).that(false, "must be a button or a select")
			}
		}
	}
}

func (c check) customID(id string, ids map[string]bool) {
	c.in("custom_id").text(id, 1, 100)
	c.in("custom_id").unique(ids, id)
}

func (c check) menu(menu Component) {
	c.in("placeholder").text(menu.Placeholder, 0, 150)
	c.in("options").between(len(menu.Options), 1, 25)
	values := map[string]bool{}
	for i, option := range menu.Options {
		c := c.in("options").at(i)
		c.in("label").text(option.Label, 1, 100)
		c.in("value").text(option.Value, 1, 100)
		c.in("value").unique(values, option.Value)
	}
}

func (c check) form(form Form) {
	c.in("custom_id").text(form.CustomID, 1, 100)
	c.in("title").text(form.Title, 1, 45)
	c = c.in("components")
	c.between(len(form.Components), 1, 5)
	ids := map[string]bool{}
	for i, row := range form.Components {
		c := c.at(i)
		switch row.Type {
		case componentText:
			c.in("content").text(row.Content, 1, inputLength)
		case componentLabel:
			c.that(row.Component != nil && row.Component.Label == "", "must hold an input with no label of its own")
		default:
			c.that(false, "must be a label or a text display")
		}
		c.in("description").text(row.Description, 0, 100)
		for field := range leaves([]Component{row}) {
			c.field(field, ids)
		}
	}
}

func (c check) field(field Component, ids map[string]bool) {
	c.in("label").text(field.Label, 1, 45)
	c.customID(field.CustomID, ids)
	c.that(!field.Disabled, "nothing in a form may be disabled")
	switch field.Type {
	case componentUpload, componentUser:
	case componentSelect:
		c.menu(field)
	case componentCheckbox:
		c.that(field.Required == nil, "a checkbox cannot be required")
	case componentInput:
		c.in("placeholder").text(field.Placeholder, 0, 100)
		c.in("value").text(field.Value, 0, inputLength)
	default:
		c.that(false, "must be a text input, a select, a checkbox or a file upload")
	}
}
