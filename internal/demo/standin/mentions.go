package standin

import (
	"regexp"
	"slices"
)

// Ping is a mention that would have notified someone.
type Ping struct {
	MessageID string
	Mention   string // as written: <@user>, <@&role>, @everyone or @here
}

// Pings lists the latest mentions by the bot that were allowed to notify.
func (s *Server) Pings() []Ping {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.pings)
}

type allowedMentions struct {
	Parse       []string `json:"parse"`
	Users       []string `json:"users"`
	Roles       []string `json:"roles"`
	RepliedUser bool     `json:"replied_user"`
}

func (c check) mentions(allowed *allowedMentions) {
	if allowed == nil {
		return
	}
	for _, kind := range allowed.Parse {
		c.in("parse").that(kind == "users" || kind == "roles" || kind == "everyone", "must be users, roles or everyone")
		c.that((kind != "users" || len(allowed.Users) == 0) && (kind != "roles" || len(allowed.Roles) == 0),
			"cannot both parse and list "+kind)
	}
	c.in("users").between(len(allowed.Users), 0, 100)
	c.in("roles").between(len(allowed.Roles), 0, 100)
}

var mention = regexp.MustCompile(`<@!?(\d+)>|<@&(\d+)>|@everyone|@here`)

func (s *Server) ping(m *Message, allowed *allowedMentions) {
	switch {
	case allowed != nil:
	case m.WebhookID != "":
		allowed = &allowedMentions{Parse: []string{"users"}}
	default:
		allowed = &allowedMentions{Parse: []string{"users", "roles", "everyone"}}
	}
	for _, match := range mention.FindAllStringSubmatch(m.Content, -1) {
		kind, listed := "everyone", false
		if user := match[1]; user != "" {
			kind, listed = "users", slices.Contains(allowed.Users, user)
		} else if role := match[2]; role != "" {
			kind, listed = "roles", slices.Contains(allowed.Roles, role)
		}
		if listed || slices.Contains(allowed.Parse, kind) {
			s.pings = keepLast(s.pings, Ping{m.ID, match[0]}, logLength, nil)
		}
	}
}
