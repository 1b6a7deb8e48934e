package chat

import "context"

// An OptionType is what an option holds. The zero value is text.
type OptionType int

// The types of option. A user, a channel or a role arrives as its ID.
const (
	TextOption OptionType = iota
	IntOption
	BoolOption
	UserOption
	ChannelOption
	RoleOption
	FileOption
)

// MaxUploadBytes bounds any file that a member sends.
const MaxUploadBytes = 10 << 20

// An Option is an argument of a command.
type Option struct {
	Name        string
	Description string
	Type        OptionType
	Required    bool
	// Min and Max, where Max is set, bound a number. Max alone bounds the
	// characters of a text, or the bytes of a file before it is downloaded.
	Min, Max int64
	Choices  []Choice
	// Suggest completes what has been typed so far. Its suggestions bind nobody.
	Suggest func(ctx context.Context, req *Request, typed string) []Choice
}

// A Choice is a value with the label under which it is offered.
type Choice struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// Choices offers values under their own names.
func Choices[S ~string](values ...S) []Choice {
	choices := make([]Choice, len(values))
	for i, value := range values {
		choices[i] = Choice{string(value), string(value)}
	}
	return choices
}

// PrivateOption is the option that every solver command takes. Package bot acts on it.
func PrivateOption() Option {
	return Option{Name: "private", Description: "Show the reply only to you", Type: BoolOption}
}
