package chat

import (
	"net/url"
	"strings"
)

// Discord's limits on a message, in characters or items.
const (
	MaxText     = 2000
	MaxCardText = 4096
	MaxRows     = 5
	MaxFiles    = 10
	MaxChoices  = 25
)

// A Reply is a message, or a form to open. Should its text not fit, it is cut and the whole is attached.
// The outbox stores it, under the names in its JSON.
type Reply struct {
	// Text is markdown. Users' own text goes in through [Escape], [Code] or [Block].
	Text string `json:"text,omitzero"`
	Card *Card  `json:"card,omitzero"`
	// Below is a second card. With Card, it may have 6,000 characters in all.
	Below *Card  `json:"below,omitzero"`
	Files []File `json:"files,omitzero"`
	// Picture goes before the Files of a handler's reply. A post or a progress reply can have none.
	Picture *Picture `json:"-"`
	// Buttons holds up to five rows of five, or four rows with a Menu.
	Buttons [][]Button `json:"buttons,omitzero"`
	Menu    *Menu      `json:"menu,omitzero"`
	// Ping lists the IDs of the only members whom the message notifies, up to 100. Any that Text does not [Mention] is
	// mentioned above it. Discord notifies nobody of an update or an edit.
	Ping []string `json:"ping,omitzero"`
	// Nameless is Text without anything that a user wrote. A post that has it and meets a [Rejection], as when AutoMod
	// blocks a name, is sent with only that, its Buttons and its Ping.
	Nameless string `json:"nameless,omitzero"`

	// Private shows this reply to the asker alone, whatever the request was.
	Private bool `json:"-"`
	// Update replaces the message that held the button or the menu.
	Update bool `json:"-"`
	// ButtonsOnly, with Update, changes the buttons and the menu and leaves the rest.
	ButtonsOnly bool `json:"buttonsOnly,omitzero"`
	// Silent answers a press, and sends and changes nothing.
	Silent bool `json:"-"`
	// Form opens a form. Nothing else is sent.
	Form *Form `json:"-"`
}

// A Card is an embed: room for longer text, under a title.
type Card struct {
	Title string `json:"title,omitzero"`
	// Text is markdown.
	Text   string `json:"text,omitzero"`
	Footer string `json:"footer,omitzero"`
	// Picture names one of the reply's files, to show inside the card.
	Picture string `json:"picture,omitzero"`
}

// A File is an attachment. A picture has Alt text.
type File struct {
	Name string `json:"name,omitzero"`
	Data []byte `json:"data,omitzero"`
	Alt  string `json:"alt,omitzero"`
}

// A Picture is a file that is drawn and uploaded only if the message does not have it already.
type Picture struct {
	// Name is the file's. It must differ between any two pictures that differ.
	Name string
	Draw func() File
}

// A Button makes a call when pressed. The calls in one message must differ.
type Button struct {
	Label    string `json:"label,omitzero"`
	Call     Call   `json:"call,omitzero"`
	Primary  bool   `json:"primary,omitzero"`
	Danger   bool   `json:"danger,omitzero"`
	Disabled bool   `json:"disabled,omitzero"`
}

// A Menu makes a call with the value that was picked.
type Menu struct {
	Placeholder string   `json:"placeholder,omitzero"`
	Call        Call     `json:"call,omitzero"`
	Choices     []Choice `json:"choices,omitzero"`
}

// A Form makes a call with its fields. The answer to it is as private as the request that opened it.
// It holds at most five parts: the Text, if any, and each field.
type Form struct {
	Title string
	// Text is markdown, shown above the fields.
	Text   string
	Call   Call
	Fields []Field
}

// A FieldKind is what a field holds.
type FieldKind int

// The kinds of field.
const (
	// TextField takes up to 4,000 characters.
	TextField FieldKind = iota
	// FileField takes one file, which arrives in [Request.Files].
	FileField
	// CheckField is a checkbox, read with [Request.Bool]. It is always optional.
	CheckField
	// ChoiceField takes one of its Choices, and arrives as that choice's value.
	ChoiceField
	// UserField takes one member, and arrives as their ID.
	UserField
)

// A Field is a part of a form to fill in.
type Field struct {
	// Name has no colon.
	Name        string
	Kind        FieldKind
	Label       string
	Description string
	Placeholder string
	// Value is what the field starts with: a text, a choice's value, or "true" for a tick.
	Value     string
	Multiline bool
	Optional  bool
	// Max bounds the bytes of a file before it is downloaded. Zero stands for [MaxUploadBytes].
	Max     int64
	Choices []Choice
}

// A Call names an [Action] and its arguments. It is stored in a component's ID, so
// it outlives a restart. Anyone can read it there, and it must fit 70 characters.
type Call struct {
	Action string   `json:"action,omitzero"`
	Args   []string `json:"args,omitzero"`
	// Owner, if set, is the only user whose press counts. Others are told so privately.
	Owner string `json:"owner,omitzero"`
	// Private makes the answer private, unless it is an update.
	Private bool `json:"private,omitzero"`
	// Mark is the key of the [Post] that holds the call, or marks a reopened form. Package bot sets it.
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
	for _, arg := range c.Args {
		if strings.ContainsAny(arg, "%:@~") { // Few do, and a replacer is slow to build.
			arg = strings.NewReplacer("%", "%25", ":", "%3A", "@", "%40", "~", "%7E").Replace(arg)
		}
		id += ":" + arg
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
