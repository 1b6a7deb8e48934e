package chat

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
