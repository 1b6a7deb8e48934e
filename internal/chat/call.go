package chat

import (
	"net/url"
	"strings"
)

// A Call names an [Action] and its arguments. It rides in a component's ID, so
// it outlives a restart. Anyone can read it there, and it must fit 70 characters.
type Call struct {
	Action string   `json:"action,omitzero"`
	Args   []string `json:"args,omitzero"`
	// Owner, if set, is the only user whose press counts. Others are told so privately.
	Owner string `json:"owner,omitzero"`
	// Private makes the answer private, unless it is an update.
	Private bool `json:"private,omitzero"`
	// Mark is the key of the [Post] that holds the call, or tells a reopened form. Package bot sets it.
	Mark string `json:"-"`
}

// Do returns a call that anyone may make.
func Do(action string, args ...string) Call { return Call{Action: action, Args: args} }

// OnlyFor returns the call, reserved for one user.
func (c Call) OnlyFor(userID string) Call {
	c.Owner = userID
	return c
}

// Privately returns the call, with a private answer.
func (c Call) Privately() Call {
	c.Private = true
	return c
}

// ID writes the call as "[!]action[:arg]…[@owner][~mark]". Posted buttons hold this, so it may never change.
func (c Call) ID() string {
	id := c.Action
	if c.Private {
		id = "!" + id
	}
	escaper := strings.NewReplacer("%", "%25", ":", "%3A", "@", "%40", "~", "%7E")
	for _, arg := range c.Args {
		id += ":" + escaper.Replace(arg)
	}
	if c.Owner != "" {
		id += "@" + c.Owner
	}
	if c.Mark != "" {
		id += "~" + c.Mark
	}
	return id
}

// ParseCall reads an ID. It ignores whatever follows a second "~", which only tells one form from another.
func ParseCall(id string) (c Call) {
	id, c.Mark, _ = strings.Cut(id, "~")
	c.Mark, _, _ = strings.Cut(c.Mark, "~")
	id, c.Owner, _ = strings.Cut(id, "@")
	id, c.Private = strings.CutPrefix(id, "!")
	parts := strings.Split(id, ":")
	c.Action = parts[0]
	for _, part := range parts[1:] {
		arg, _ := url.PathUnescape(part) // An ID that is not ours yields "", as a missing argument does.
		c.Args = append(c.Args, arg)
	}
	return c
}
