// Package chat defines what handlers work with: a [Request] in, a [Reply] or an error out.
//
// Handlers never see the session. Deadlines, queues, downloads, Discord's limits,
// mentions and retries are dealt with once, in package bot.
package chat

import (
	"context"
	"iter"
	"slices"
	"strings"
)

// A Handler answers a request. An error from package mistake is told to the
// asker privately, and any other is logged and apologised for.
type Handler func(ctx context.Context, req *Request) (Reply, error)

// A Lane is a queue with its own workers, so that one kind of work never holds up another.
type Lane int

// The lanes.
const (
	// Quick is for a few milliseconds of work or a visit to the database.
	// Only here may a handler reply with a [Form].
	Quick Lane = iota
	// Solve is for solving and drawing, up to about a second.
	Solve
	// Search is for long work on one core, which reports through [Request.Progress].
	Search
	// Play is for making and drawing tasks and boards, whose cost no member's input can raise.
	Play
	// Export is for replies of many megabytes, of which at most two are in memory at a time.
	Export
	// Lookup is for asking Discord about many members, which takes long but fills no core.
	Lookup
)

// A Command is a slash command, a subcommand or a message command.
type Command struct {
	Name        string
	Description string
	Options     []Option
	Subcommands []Command
	// Examples are shown by /help and offered by the demo page.
	Examples []Example

	// OnMessage makes this a command on a posted message, which arrives as [Request.Target].
	OnMessage bool
	// ServerOnly keeps a top-level command out of DMs and of servers that lack the bot.
	ServerOnly bool
	// ForManagers gives a top-level command to those with Manage Server, until admins say otherwise.
	ForManagers bool
	// Private makes every reply private. It must be declared, since a slow
	// reply is acknowledged before the handler returns.
	Private bool

	Lane Lane
	// Workers, if set, replaces the number of workers in a [Search] lane, which otherwise
	// grows with the cores. It bounds the memory of a command whose searches need much.
	Workers int
	// Ask may return a form to open instead of running. It comes before any queue, as forms cannot wait.
	Ask func(ctx context.Context, req *Request) *Form
	// Check may refuse a request cheaply before it waits in a slow queue. Run must
	// not rely on it, since a request with a large file goes straight to its turn.
	Check func(req *Request) error
	Run   Handler
	// Actions answer the buttons, menus and forms that this command shows.
	Actions []Action
}

// An Action answers a button, a menu or a form. Its name is unique among all commands.
type Action struct {
	Name string
	Lane Lane
	// NewMessage promises that the answer is never an update, so that a slow
	// one can show "thinking…" and be sent again safely.
	NewMessage bool
	// Public shows the answer to all, even when the button is on a private message.
	Public bool
	// Check is like that of a [Command].
	Check func(req *Request) error
	Run   Handler
}

// An Example is a value for some of a command's options, by name.
type Example map[string]string

// Usage writes an example as it is typed, given the command's path, such as "mastermind solve".
func (c Command) Usage(path string, example Example) string {
	parts := []string{"/" + path}
	for _, option := range c.Options {
		if value, ok := example[option.Name]; ok {
			parts = append(parts, option.Name+":"+value)
		}
	}
	return strings.Join(parts, " ")
}

// Usages writes the examples that can be typed whole, which are those that attach no file.
func (c Command) Usages(path string) (lines []string) {
	for _, example := range c.Examples {
		attached := func(o Option) bool { return o.Type == FileOption && example[o.Name] != "" }
		if !slices.ContainsFunc(c.Options, attached) {
			lines = append(lines, c.Usage(path, example))
		}
	}
	return lines
}

// Leaves yields everything that can be run, with its path, such as "mastermind solve".
// A subcommand inherits who may use it and whether it is private.
func Leaves(commands []Command) iter.Seq2[string, Command] {
	return func(yield func(string, Command) bool) {
		for _, command := range commands {
			if len(command.Subcommands) == 0 && !yield(command.Name, command) {
				return
			}
			for path, leaf := range Leaves(command.Subcommands) {
				leaf.ServerOnly, leaf.ForManagers = command.ServerOnly, command.ForManagers
				leaf.Private = leaf.Private || command.Private
				if !yield(command.Name+" "+path, leaf) {
					return
				}
			}
		}
	}
}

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
	// Suggest completes what has been typed so far. The member may still type anything else.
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
