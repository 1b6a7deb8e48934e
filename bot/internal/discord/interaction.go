package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
)

// InteractionLifetime is how long Discord honours an interaction's token.
const InteractionLifetime = 15 * time.Minute

// An Interaction is decoded here because discordgo's own lacks several of these
// fields, and fails on a message with components that it does not know.
type Interaction struct {
	ID            string
	Token         string
	Type          discordgo.InteractionType
	ApplicationID string `json:"application_id"`
	GuildID       string `json:"guild_id"`
	ChannelID     string `json:"channel_id"`
	Channel       channel
	Member        *discordgo.Member
	User          discordgo.User
	// Message holds the button or the menu, also for a form that one of them opened.
	Message        *pressedMessage
	AppPermissions *int64         `json:"app_permissions,string"`
	FileLimit      int            `json:"attachment_size_limit"`
	Installs       map[int]string `json:"authorizing_integration_owners"`
	Data           struct {
		Name     string
		Options  []givenOption
		TargetID string `json:"target_id"`
		Resolved struct {
			Users       map[string]discordgo.User
			Members     map[string]discordgo.Member
			Roles       map[string]struct{ Name string }
			Channels    map[string]channel
			Attachments map[string]*discordgo.MessageAttachment
			Messages    map[string]postedMessage
		}
		CustomID   string `json:"custom_id"`
		Values     []string
		Components []filledPart
	}
}

type pressedMessage struct {
	ID          string
	Flags       discordgo.MessageFlags
	Attachments []struct{ Filename string }
}

// FromPrivateMessage reports whether the interaction has a Message, which only the member can see.
func (in *Interaction) FromPrivateMessage() bool {
	return in.Message != nil && in.Message.Flags&discordgo.MessageFlagsEphemeral != 0
}

// Filenames lists the files that the interaction's Message had when it was pressed.
func (in *Interaction) Filenames() (names []string) {
	for _, file := range in.Message.Attachments {
		names = append(names, file.Filename)
	}
	return names
}

type givenOption struct {
	Name    string
	Type    discordgo.ApplicationCommandOptionType
	Value   scalar
	Focused bool
	Options []givenOption
}

// A scalar is a string's content, or a number or a boolean as it was written.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(s)) != nil {
		*s = scalar(data)
	}
	return nil
}

type postedMessage struct {
	Content     string
	Embeds      []discordgo.MessageEmbed
	Attachments []*discordgo.MessageAttachment
	Forwarded   []struct{ Message postedMessage } `json:"message_snapshots"`
}

// Path returns the command that was run, such as "mastermind solve".
func (in *Interaction) Path() string {
	path, _ := in.command()
	return path
}

// Focused returns the option that an autocomplete is for, and what has been typed in it.
func (in *Interaction) Focused() (name, typed string) {
	_, options := in.command()
	for _, option := range options {
		if option.Focused {
			return option.Name, string(option.Value)
		}
	}
	return "", ""
}

// command returns the path of the command that was run, and its options.
func (in *Interaction) command() (path string, options []givenOption) {
	path, options = in.Data.Name, in.Data.Options
	if len(options) == 1 && options[0].Type == discordgo.ApplicationCommandOptionSubCommand {
		return path + " " + options[0].Name, options[0].Options
	}
	return path, options
}

// Request converts the interaction for a handler. Its files are downloaded later.
func (in *Interaction) Request(now time.Time) *chat.Request {
	req := &chat.Request{
		ID:           in.ID,
		Time:         now,
		User:         chat.User{ID: in.User.ID, Name: displayName("", in.User)},
		ChannelID:    in.ChannelID,
		MaxFileBytes: cmp.Or(in.FileLimit, chat.MaxUploadBytes),
		Private:      in.FromPrivateMessage(),
		Values:       map[string]string{},
		Files:        map[string]chat.Upload{},
		Names:        map[string]string{},
		Access:       map[string]chat.Access{},
		Progress:     func(chat.Reply) {},
	}
	// The ID holds the time, which a live interaction cannot have far from ours.
	sent, err := discordgo.SnowflakeTimestamp(in.ID)
	if err == nil && now.Sub(sent).Abs() < InteractionLifetime {
		req.Time = sent
	}
	if m := in.Member; m != nil && m.User != nil {
		manager := allows(m.Permissions, discordgo.PermissionManageServer)
		req.User = chat.User{ID: m.User.ID, Name: displayName(m.Nick, *m.User), Roles: m.Roles, Manager: manager}
		req.User.ManagesRoles = allows(m.Permissions, manageRoles.bit)
	}
	_, installed := in.Installs[ServerInstall]
	if installed || len(in.Installs) == 0 {
		req.GuildID = in.GuildID
	}
	for id, chosen := range in.Data.Resolved.Channels {
		req.Access[id] = chosen.access()
	}
	here := in.Channel
	here.Granted = in.AppPermissions
	req.Access[in.ChannelID] = here.access()
	in.fillValues(req)
	return req
}

func (in *Interaction) fillValues(req *chat.Request) {
	data := in.Data
	_, options := in.command()
	for _, option := range options {
		req.Values[option.Name] = string(option.Value)
	}
	for _, input := range in.inputs() {
		name, _ := input.field()
		if strings.TrimSpace(input.text()) != "" {
			req.Values[name] = input.text()
		}
	}
	for id, user := range data.Resolved.Users {
		req.Names[id] = displayName(data.Resolved.Members[id].Nick, user)
		if user.Bot {
			req.Bots = append(req.Bots, id)
		}
	}
	for id, role := range data.Resolved.Roles {
		req.Names[id] = role.Name
	}
	if len(data.Values) > 0 {
		req.Picked = data.Values[0]
	}
	req.Target.Text = in.target().text()
	_, req.Target.Unread = in.target().files()
}

// text leaves out the embeds that Discord makes of links, which are no part of what was posted.
func (m postedMessage) text() string {
	parts := []string{m.Content}
	for _, embed := range m.Embeds {
		if embed.Type != "" && embed.Type != discordgo.EmbedTypeRich {
			continue
		}
		parts = append(parts, embed.Title, embed.Description)
		for _, field := range embed.Fields {
			parts = append(parts, field.Name, field.Value)
		}
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}

// files returns the attachments that may be text and fit one upload's limit together, and names the rest.
func (m postedMessage) files() (read []*discordgo.MessageAttachment, unread []string) {
	room := chat.MaxUploadBytes
	for _, file := range m.Attachments {
		if isMedia(file) || file.Size > room {
			unread = append(unread, file.Filename)
			continue
		}
		read, room = append(read, file), room-file.Size
	}
	return read, unread
}

// target returns the message given to a message command, or the one that it forwards.
func (in *Interaction) target() postedMessage {
	message := in.Data.Resolved.Messages[in.Data.TargetID]
	if len(message.Forwarded) > 0 {
		return message.Forwarded[0].Message
	}
	return message
}

// An Attachment is a file to download: that of an option or a field or, with no name, of a message command's target.
type Attachment struct {
	Name string
	// Limit is the most bytes that a form's field allows, or 0.
	Limit int64
	*discordgo.MessageAttachment
}

// Attachments returns the files to download.
func (in *Interaction) Attachments() (files []Attachment) {
	_, options := in.command()
	for _, option := range options {
		file := in.Data.Resolved.Attachments[string(option.Value)]
		if option.Type == discordgo.ApplicationCommandOptionAttachment && file != nil {
			files = append(files, Attachment{option.Name, 0, file})
		}
	}
	for _, input := range in.inputs() {
		name, limit := input.field()
		file := in.Data.Resolved.Attachments[input.text()]
		if input.Type == uploadComponent && file != nil {
			files = append(files, Attachment{name, limit, file})
		}
	}
	posted, _ := in.target().files()
	for _, file := range posted {
		files = append(files, Attachment{MessageAttachment: file})
	}
	return files
}

func isMedia(file *discordgo.MessageAttachment) bool {
	return strings.HasPrefix(file.ContentType, "image/") || strings.HasPrefix(file.ContentType, "video/")
}

func displayName(nick string, user discordgo.User) string {
	return cmp.Or(english.OneLine(nick), english.OneLine(user.GlobalName), user.Username)
}

const (
	// downloadTime bounds a download and its retries, since it may be holding a worker.
	downloadTime = time.Minute
	// stallTime is how long a download may go without a byte once it has begun.
	stallTime = 8 * time.Second
)

// A DownloadError says in plain words why a member's file did not arrive.
type DownloadError struct{ Name, Reason string }

func (e DownloadError) Error() string { return "a download failed: " + e.Reason }

// Download fetches an attachment, without the token and without following a redirect.
func (c *Client) Download(ctx context.Context, file *discordgo.MessageAttachment) ([]byte, error) {
	failed := func(reason string) error {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return DownloadError{file.Filename, reason}
	}
	address, err := url.Parse(file.URL)
	if err != nil || !c.hostsAttachments(address) {
		return nil, failed("it is not on Discord's own servers")
	}

	transfer, giveUp := context.WithTimeout(ctx, downloadTime)
	defer giveUp()
	req, err := http.NewRequestWithContext(transfer, http.MethodGet, file.URL, nil)
	if err != nil {
		return nil, redacted(err)
	}
	req.Header.Set("User-Agent", c.session.UserAgent)
	res, err := c.client(retryPolicy{stream: true}).Do(req)
	if err != nil {
		return nil, failed("Discord did not send it")
	}
	defer res.Body.Close()
	if res.StatusCode != http.StatusOK {
		return nil, failed(fmt.Sprintf("Discord answered with status %d", res.StatusCode))
	}

	stalled := time.AfterFunc(stallTime, giveUp)
	defer stalled.Stop()
	// Discord rewrites pictures, so only another file must have the size that was declared.
	isPicture, limit := strings.HasPrefix(file.ContentType, "image/"), file.Size
	if isPicture {
		limit = max(limit, chat.MaxUploadBytes)
	}
	body := io.LimitReader(res.Body, int64(limit)+1) // The spare byte reveals a file that is too long.
	data := make([]byte, 0, max(0, file.Size)+1)
	for err == nil {
		var n int
		data = slices.Grow(data, 1)
		n, err = body.Read(data[len(data):cap(data)])
		data = data[:len(data)+n]
		stalled.Reset(stallTime)
	}
	switch {
	case transfer.Err() != nil:
		return nil, failed("it stalled")
	case !errors.Is(err, io.EOF):
		return nil, failed("it was cut short")
	case len(data) > limit, len(data) < limit && !isPicture:
		return nil, failed("its size is not what Discord declared")
	}
	return data, nil
}

func (c *Client) hostsAttachments(address *url.URL) bool {
	origins := []string{"https://cdn.discordapp.com", "https://media.discordapp.net", Origin(&c.standIn)}
	return address.User == nil && address.Host != "" && slices.Contains(origins, Origin(address))
}
