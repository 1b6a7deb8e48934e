package standin

import (
	"fmt"
	"net/http"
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

// Discord's error codes.
const (
	codeUnauthorized       = 0
	codeUnknownChannel     = 10003
	codeUnknownGuild       = 10004
	codeUnknownMember      = 10007
	codeUnknownMessage     = 10008
	codeUnknownRole        = 10011
	codeUnknownWebhook     = 10015
	codeUnknownInteraction = 10062
	codeUnknownEvent       = 10070
	codeDailyCreations     = 30034
	codeTooManyEvents      = 30038
	codeTooLarge           = 40005
	codeAcknowledged       = 40060
	codeTooManyFollowUps   = 40094
	codeNoAccess           = 50001
	codeNotAuthor          = 50005
	codeEmptyMessage       = 50006
	codeNoPermission       = 50013
	codeWrongChannelType   = 50024
	codeExpiredToken       = 50027
	codeInvalidBody        = 50035
	codeInvalidJSON        = 50109
	codeEntryPointRemoved  = 50240
	codeHasThread          = 160004
	codeThreadLocked       = 160005
	codeEventOver          = 180000
	codeAutoMod            = 200000
	codeUploadsLimited     = 400001
)

func refuse(code int) *Refusal {
	known := map[int]struct {
		status  int
		message string
	}{
		codeUnauthorized:       {http.StatusUnauthorized, "401: Unauthorized"},
		codeUnknownChannel:     {http.StatusNotFound, "Unknown Channel"},
		codeUnknownGuild:       {http.StatusNotFound, "Unknown Guild"},
		codeUnknownMember:      {http.StatusNotFound, "Unknown Member"},
		codeUnknownMessage:     {http.StatusNotFound, "Unknown Message"},
		codeUnknownWebhook:     {http.StatusNotFound, "Unknown Webhook"},
		codeUnknownInteraction: {http.StatusNotFound, "Unknown interaction"},
		codeDailyCreations: {http.StatusBadRequest,
			"Max number of daily application command creates has been reached (200)"},
		codeTooLarge:          {http.StatusRequestEntityTooLarge, "Request entity too large"},
		codeAcknowledged:      {http.StatusBadRequest, "Interaction has already been acknowledged."},
		codeTooManyFollowUps:  {http.StatusBadRequest, "Too many follow-up messages"},
		codeNoAccess:          {http.StatusForbidden, "Missing Access"},
		codeNotAuthor:         {http.StatusForbidden, "Cannot edit a message authored by another user"},
		codeEmptyMessage:      {http.StatusBadRequest, "Cannot send an empty message"},
		codeNoPermission:      {http.StatusForbidden, "Missing Permissions"},
		codeExpiredToken:      {http.StatusUnauthorized, "Invalid Webhook Token"},
		codeInvalidBody:       {http.StatusBadRequest, "Invalid Form Body"},
		codeInvalidJSON:       {http.StatusBadRequest, "The request body contains invalid JSON."},
		codeWrongChannelType:  {http.StatusBadRequest, "Cannot execute action on this channel type"},
		codeHasThread:         {http.StatusBadRequest, "A thread has already been created for this message"},
		codeThreadLocked:      {http.StatusForbidden, "Thread is locked"},
		codeUnknownRole:       {http.StatusNotFound, "Unknown Role"},
		codeUnknownEvent:      {http.StatusNotFound, "Unknown Guild Scheduled Event"},
		codeTooManyEvents:     {http.StatusBadRequest, "Maximum number of uncompleted scheduled events reached (100)"},
		codeEventOver:         {http.StatusBadRequest, "Cannot update a finished event"},
		codeEntryPointRemoved: {http.StatusBadRequest, "You cannot remove this app's Entry Point command"},
		codeAutoMod:           {http.StatusBadRequest, "Message was blocked by automatic moderation"},
		codeUploadsLimited:    {http.StatusForbidden, "Access to file uploads has been limited for this guild"},
	}[code]
	return &Refusal{Status: known.status, Code: code, Message: known.message}
}

// wire nests the details by their paths, as Discord does.
func (r Refusal) wire() object {
	wire := object{"code": r.Code, "message": r.Message}
	for _, detail := range r.Details {
		path, message, _ := strings.Cut(detail, ": ")
		node := wire
		for key := range strings.SplitSeq("errors."+path, ".") {
			child, ok := node[key].(object)
			if !ok {
				child = object{}
				node[key] = child
			}
			node = child
		}
		earlier, _ := node["_errors"].([]object)
		node["_errors"] = append(earlier, object{"code": "INVALID", "message": message})
	}
	return wire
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
	r := refuse(codeInvalidBody)
	r.Details = details
	return r
}
