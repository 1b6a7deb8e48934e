package standin

import (
	"bytes"
	"encoding/json"
	"iter"
	"slices"
	"strings"
	"time"
)

// Message is a snapshot of a message, in the form that Discord sends.
type Message struct {
	ID              string       `json:"id"`
	ChannelID       string       `json:"channel_id"`
	Author          *User        `json:"author"`
	Content         string       `json:"content"`
	Timestamp       time.Time    `json:"timestamp"`
	Edited          *time.Time   `json:"edited_timestamp"`
	Flags           int          `json:"flags"`
	Embeds          []Embed      `json:"embeds"`
	Attachments     []Attachment `json:"attachments"`
	Components      []Component  `json:"components"`
	Mentions        []*User      `json:"mentions,omitempty"`
	Nonce           string       `json:"nonce,omitempty"`
	WebhookID       string       `json:"webhook_id,omitempty"`
	Cause           *Cause       `json:"interaction,omitempty"`
	Forwarded       []Forwarded  `json:"message_snapshots,omitempty"`
	Thread          *Channel     `json:"thread,omitempty"`
	readerID        string       // who alone sees it, if it is private
	deleted         bool
	nonceValidUntil time.Time
}

// Message flags.
const (
	flagPrivate  = 1 << 6
	flagThinking = 1 << 7
)

// Private reports whether only the asker sees the message.
func (m Message) Private() bool { return m.Flags&flagPrivate != 0 }

// Thinking reports whether the message is still the placeholder of a deferred reply.
func (m Message) Thinking() bool { return m.Flags&flagThinking != 0 }

// Text is all that a reader sees written in the content and the embeds, a part a line.
func (m Message) Text() string {
	var parts []string
	if m.Content != "" {
		parts = append(parts, m.Content)
	}
	for _, embed := range m.Embeds {
		parts = append(parts, embed.texts()...)
	}
	return strings.Join(parts, "\n")
}

// File finds an attachment by name.
func (m Message) File(name string) (Attachment, bool) {
	file := find(m.Attachments, func(a Attachment) bool { return a.Filename == name })
	return file, file.ID != ""
}

// Buttons lists the labels of the buttons that can be pressed.
func (m Message) Buttons() []string {
	var labels []string
	for c := range leaves(m.Components) {
		if c.Type == componentButton && !c.Disabled {
			labels = append(labels, c.Label)
		}
	}
	return labels
}

// WithButton is the message as on a screen that still shows a button, whether or not the bot has since removed it.
func (m Message) WithButton(customID string) Message {
	m.Components = []Component{{Type: componentRow,
		Components: []Component{{Type: componentButton, CustomID: customID}}}}
	return m
}

// Cause says which interaction a message answers.
type Cause struct {
	ID   string `json:"id"`
	Type int    `json:"type"`
	Name string `json:"name"`
	User *User  `json:"user"`
}

// Forwarded holds the message that another one forwards.
type Forwarded struct {
	Message Message `json:"message"`
}

// Attachment is a file on a message or in an option.
type Attachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"` // the alt text
	ContentType string `json:"content_type,omitempty"`
	Size        int    `json:"size"`
	Width       int    `json:"width,omitempty"`
	Height      int    `json:"height,omitempty"`
	URL         string `json:"url"`
	ProxyURL    string `json:"proxy_url"`
	Data        []byte `json:"-"`
}

// Embed is a card under a message's content.
type Embed struct {
	Title       string      `json:"title,omitempty"`
	Description string      `json:"description,omitempty"`
	Color       int         `json:"color,omitempty"`
	Image       EmbedImage  `json:"image,omitzero"`
	Footer      EmbedFooter `json:"footer,omitzero"`
}

func (e Embed) texts() []string {
	texts := []string{e.Title, e.Description, e.Footer.Text}
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

// EmbedImage is a picture in an embed.
type EmbedImage struct {
	URL string `json:"url"`
}

// EmbedFooter is the last line of an embed.
type EmbedFooter struct {
	Text string `json:"text"`
}

// Component is a row, a button, a select, or a part of a form.
type Component struct {
	Type        int            `json:"type"`
	CustomID    string         `json:"custom_id,omitempty"`
	Label       string         `json:"label,omitempty"`
	Description string         `json:"description,omitempty"`
	Style       int            `json:"style,omitempty"`
	Disabled    bool           `json:"disabled,omitempty"`
	Placeholder string         `json:"placeholder,omitempty"`
	Options     []SelectOption `json:"options,omitempty"`
	Required    *bool          `json:"required,omitempty"`
	Value       string         `json:"value,omitempty"`
	Default     bool           `json:"default,omitempty"`    // of a checkbox
	Content     string         `json:"content,omitempty"`    // of a text display
	Components  []Component    `json:"components,omitempty"` // of a row
	Component   *Component     `json:"component,omitempty"`  // of a label
}

// Component types.
const (
	componentRow      = 1
	componentButton   = 2
	componentSelect   = 3
	componentInput    = 4
	componentUser     = 5
	componentText     = 10
	componentLabel    = 18
	componentUpload   = 19
	componentCheckbox = 23
)

// leaves yields what the rows hold. A labelled input takes on its label.
func leaves(rows []Component) iter.Seq[Component] {
	return func(yield func(Component) bool) {
		for _, row := range rows {
			held := row.Components
			if row.Component != nil {
				held = []Component{*row.Component}
				held[0].Label = row.Label
			}
			for _, c := range held {
				if !yield(c) {
					return
				}
			}
		}
	}
}

// SelectOption is an entry of a select.
type SelectOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Default     bool   `json:"default,omitempty"`
}

// object is a JSON object that is only ever sent.
type object map[string]any

func encode(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // Only this package's own types come here.
	}
	return data
}

// decode refuses unknown keys: a misspelling, which Discord would ignore, or a feature that the stand-in lacks.
func decode(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

// An optional tells a key that is absent from one that is null or empty.
type optional[T any] struct {
	value T
	given bool
}

func (o *optional[T]) UnmarshalJSON(data []byte) error {
	o.given = true
	return decode(data, &o.value)
}

func (o optional[T]) or(fallback T) T {
	if o.given {
		return o.value
	}
	return fallback
}

// list keeps an empty slice from being sent as null.
func list[T any](items []T) []T { return append([]T{}, items...) }
