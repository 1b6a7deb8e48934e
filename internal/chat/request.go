package chat

import (
	"context"
	"strconv"
	"strings"
	"time"
)

// A Request is a command, a press of a button, a pick from a menu or a filled form.
type Request struct {
	// ID is the interaction's own: the same if Discord delivers it twice.
	ID string
	// Time is when the member acted, however long downloads and queues then took.
	Time time.Time
	User User
	// GuildID is empty in a DM, and in a server that has not installed the bot.
	GuildID   string
	ChannelID string
	// Invite is the link that adds the bot, in a server that has its commands but not its user.
	Invite string
	// Access holds, by ID, what is known of this channel and of those given as options.
	Access map[string]Access
	// MaxFileBytes is the most that one file of the reply may hold.
	MaxFileBytes int
	// Private is set when only the asker will see the reply.
	Private bool

	// Values holds a command's options, or a form's fields that are not blank, by name.
	Values map[string]string
	// Files holds the files of a command's options or a form's fields, already downloaded.
	Files map[string]Upload
	// Names holds the name of each user or role given as an option, by ID.
	Names map[string]string
	// Bots lists the IDs of those users that are bots.
	Bots []string
	// Target is the message given to a message command.
	Target Message
	// Args are those of the [Call] behind a button, a menu or a form.
	Args []string
	// Picked is the value chosen from a menu.
	Picked string

	// CommandIDs holds the ID of each slash command, by name, once they are registered.
	CommandIDs map[string]string

	// RolesOf asks Discord for the roles of any user in this server. One who has left has none.
	RolesOf func(ctx context.Context, userID string) ([]string, error)

	// Readers tells who can see a channel of this server. It seldom has to ask Discord.
	Readers func(ctx context.Context, channelID string) (Readers, error)

	// Reach asks Discord what the bot can do of a setup in this server.
	Reach func(ctx context.Context, setup Setup) (Reach, error)

	// Memory holds what the asker has typed lately.
	Memory Memory

	// Progress shows a reply until a later one takes its place. It returns at
	// once, and drops what comes faster than about once a second.
	Progress func(Reply)

	// Amend replaces the last reply, if Discord still allows that, as it does for 15 minutes.
	// It is for after the handler has returned, and does not wait.
	Amend func(Reply)
}

// A Memory keeps each of a member's texts for an hour at most, and never stores them.
type Memory interface {
	// Keep remembers a text under a key, if it fits a form's field.
	Keep(key, text string)
	// Recall returns the text that is kept under a key, or "".
	Recall(key string) string
	// Forget drops those texts, and all else that package bot holds of the member's input.
	Forget()
}

// AgainAction is the action of [Request.Again], which package bot answers.
const AgainAction = "again"

// Again returns a call that runs this request again with one option set, for a reply that asks what was meant.
// The new reply replaces the question. Only a member's latest question can be answered, and for 15 minutes.
func (r *Request) Again(option, value string) Call {
	return Do(AgainAction, r.ID, option, value).OnlyFor(r.User.ID)
}

// Access is what may keep the bot's own posts out of a channel.
type Access struct {
	// Missing names the permissions that the bot lacks there.
	Missing []string
	// MembersOnly marks a private thread. Discord does not say whether the bot is in it.
	MembersOnly bool
	// NoThreads is set where the bot lacks Create Public Threads, which no post needs.
	NoThreads bool
}

// A User is whoever acted.
type User struct {
	ID string
	// Name is what the server calls them. It is their own text, so [Escape] it.
	Name  string
	Roles []string
	// Manager is set for those with Manage Server, and ManagesRoles for those with Manage Roles.
	Manager, ManagesRoles bool
}

// An Upload is a member's file.
type Upload struct {
	Name string
	Data []byte
}

// A Message is something already posted.
type Message struct {
	// Text is its content, and then that of its embeds.
	Text string
	// Files holds the attachments that may be text, in order, up to [MaxUploadBytes] in all.
	Files []Upload
	// Unread names the others.
	Unread []string
}

// Has reports whether an option or a field was given.
func (r *Request) Has(name string) bool {
	_, value := r.Values[name]
	_, file := r.Files[name]
	return value || file
}

// Text returns an option or a field, or "".
func (r *Request) Text(name string) string { return r.Values[name] }

// Int returns a number, or fallback if none was given.
func (r *Request) Int(name string, fallback int) int {
	if n, err := strconv.Atoi(r.Values[name]); err == nil {
		return n
	}
	return fallback
}

// Bool reports whether an option was given as true, or a checkbox was ticked.
func (r *Request) Bool(name string) bool { return r.Values[name] == "true" }

// Mention names a command, such as "me stats", so that a click starts it. Before registration it is plain text.
func (r *Request) Mention(path string) string {
	name, _, _ := strings.Cut(path, " ")
	if r.CommandIDs[name] == "" {
		return "/" + path
	}
	return "</" + path + ":" + r.CommandIDs[name] + ">"
}

// Arg returns the i-th of Args, or "".
func (r *Request) Arg(i int) string {
	if i < len(r.Args) {
		return r.Args[i]
	}
	return ""
}

// IntArg returns the i-th of Args as a number, or 0.
func (r *Request) IntArg(i int) int {
	n, _ := strconv.Atoi(r.Arg(i))
	return n
}
