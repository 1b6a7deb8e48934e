package discord

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/time/rate"

	"github.com/gridbot/gridbot/internal/chat"
)

// A post arrives soon after it is tried, so a search for it needs to read only this many messages.
const searchPages, pageSize = 10, 100

// channels makes the bot's own posts.
type channels struct {
	client         *Client
	selfID         string
	connectedSince func(server string) time.Time
	// threadRefusals limits the attempts to open a thread that fail. Discord bans an address
	// after 10,000 refusals in ten minutes.
	threadRefusals *rate.Limiter
}

// Channels returns what jobs need to post as the user selfID.
func (c *Client) Channels(selfID string, connectedSince func(server string) time.Time) chat.Channels {
	return channels{c, selfID, connectedSince, rate.NewLimiter(1, 200)}
}

func (c channels) ConnectedSince(server string) time.Time { return c.connectedSince(server) }

func (c channels) Post(ctx context.Context, post chat.Post) (string, error) {
	if post.StaffAbout != "" {
		if may, err := c.mayTellStaff(ctx, post); !may {
			return "", err
		}
	}
	reply := fitPost(post)
	content := newMessage(reply)
	content.Nonce, content.EnforceNonce = post.Key, true
	if post.PingRole != "" {
		content.AllowedMentions.Roles = []string{post.PingRole}
	}
	endpoint := discordgo.EndpointChannelMessages(post.Channel)
	id, err := c.client.create(ctx, call{url: endpoint, body: content, files: reply.Files})
	return id, channelError(err)
}

func (c channels) Edit(ctx context.Context, messageID string, post chat.Post) error {
	post.Key = "" // Only a new post is ever looked for.
	reply := fitPost(post)
	content := newMessage(reply)
	if post.Partial {
		reply.Files = nil
		content = message{AllowedMentions: content.AllowedMentions}
		if reply.Text != "" {
			content.Content = &reply.Text
		}
		if reply.Card != nil {
			content.Embeds = newMessage(reply).Embeds
		}
	}
	endpoint := discordgo.EndpointChannelMessage(post.Channel, messageID)
	err := c.client.do(ctx, call{method: http.MethodPatch, url: endpoint, body: content, files: reply.Files})
	return channelError(unlessGone(err))
}

func (c channels) OpenThread(ctx context.Context, messageID string, post chat.Post) error {
	if c.threadRefusals.Tokens() < 1 {
		return nil
	}
	endpoint := discordgo.EndpointChannelMessageThread(post.Channel, messageID)
	thread := map[string]string{"name": post.Thread}
	err := c.client.do(ctx, call{method: http.MethodPost, url: endpoint, body: thread})
	switch Status(err) {
	case http.StatusForbidden:
		c.threadRefusals.Allow()
		return nil
	case http.StatusBadRequest, http.StatusNotFound: // The message has one, cannot have one, or is gone.
		return nil
	}
	return err
}

// fitPost brings a post within Discord's limits. It leaves the key in the post, since Discord forgets a nonce:
// hidden in a button's ID if there is one, and otherwise at the end of the text.
func fitPost(post chat.Post) chat.Reply {
	if post.PingRole != "" {
		post.Reply.Text = withMention(post.Reply.Text, "<@&"+post.PingRole+">")
	}
	reply, ending := post.Reply, ""
	if post.NoFiles {
		ending = "\n" + chat.Small("Discord has limited uploads in this server, so this post lacks its files.")
	}
	if len(reply.Buttons) > 0 && len(reply.Buttons[0]) > 0 {
		reply.Buttons = slices.Clone(reply.Buttons)
		reply.Buttons[0] = slices.Clone(reply.Buttons[0])
		reply.Buttons[0][0].Call.Mark = post.Key
	} else if post.Key != "" {
		ending += "\n" + chat.Small(post.Key)
	}
	reply, _ = fit(reply, chat.MaxUploadBytes, ending)
	reply.Text = strings.TrimSpace(reply.Text)
	if post.NoFiles {
		reply.Files = nil
	}
	return reply
}

func (c channels) Posted(ctx context.Context, channelID, key string, since time.Time) (string, error) {
	const discordEpoch, clockDrift = 1420070400000, time.Minute
	after := uint64(max(0, since.Add(-clockDrift).UnixMilli()-discordEpoch)) << 22
	endpoint := discordgo.EndpointChannelMessages(channelID)
	for range searchPages {
		address := fmt.Sprintf("%s?limit=%d&after=%d", endpoint, pageSize, after)
		page, err := Get[[]struct {
			ID, Content string
			Author      struct{ ID string }
			Components  json.RawMessage
		}](ctx, c.client, address)
		if err != nil {
			return "", channelError(err)
		}
		for _, m := range page {
			inButton := strings.Contains(string(m.Components), "~"+key+`"`)
			inText := strings.HasSuffix(m.Content, chat.Small(key))
			if (inButton || inText) && m.Author.ID == c.selfID {
				return m.ID, nil
			}
			id, _ := strconv.ParseUint(m.ID, 10, 64)
			after = max(after, id)
		}
		if len(page) < pageSize {
			break
		}
	}
	return "", nil
}

// Discord's codes for the refusals that discordgo does not name.
const (
	codeAutoMod        = 200000
	codeHarmfulLink    = 240000
	codeUploadsLimited = 400001
)

// channelError says what a refusal means for the hosts. The code comes first, since one status has many causes.
func channelError(err error) error {
	status, code := Status(err), Code(err)
	switch {
	case code == codeUploadsLimited:
		return chat.ErrUploadsLimited
	case code == codeAutoMod:
		return chat.Rejection{Reason: "one of this server's AutoMod rules blocked the text", Err: err}
	case code == codeHarmfulLink:
		return chat.Rejection{Reason: "the text has a link that Discord takes to be harmful", Err: err}
	case status == http.StatusNotFound:
		return chat.ErrChannelGone
	case status == http.StatusForbidden, code == discordgo.ErrCodePerformedOperationOnArchivedThread:
		return chat.ErrChannelForbidden
	case status == http.StatusRequestEntityTooLarge:
		return chat.Rejection{Reason: "the files are too large", Err: err}
	case status == http.StatusBadRequest:
		return chat.Rejection{Reason: fmt.Sprintf("it gave the error code %d", code), Err: err}
	}
	return err
}

// createEvents also lets the bot change and delete its own. discordgo lacks the bit.
var createEvents = permission{1 << 44, "Create Events"}

// codeTooManyEvents is Discord's refusal once 100 are pending in a server.
const codeTooManyEvents = 30038

func (c channels) AddEvent(ctx context.Context, event chat.ScheduledEvent, key string) (string, error) {
	readers, err := c.client.fetchAudience(ctx, event.Server, event.Channel)
	if err != nil || !readers.isEveryone() {
		return "", eventError(err)
	}
	id, err := c.client.create(ctx, call{
		url:   discordgo.EndpointGuildScheduledEvents(event.Server),
		retry: retryPolicy{once: true}, // An event has no nonce.
		body: discordgo.GuildScheduledEventParams{
			Name: event.Name, Description: event.Description + "\n\n" + key,
			ScheduledStartTime: &event.Start, ScheduledEndTime: &event.End,
			PrivacyLevel: discordgo.GuildScheduledEventPrivacyLevelGuildOnly,
			EntityType:   discordgo.GuildScheduledEventEntityTypeExternal,
			EntityMetadata: &discordgo.GuildScheduledEventEntityMetadata{
				Location: fmt.Sprintf("%s/channels/%s/%s", discordOrigin, event.Server, event.Channel),
			},
		},
	})
	return id, eventError(err)
}

func (c channels) AddedEvent(ctx context.Context, server, key string) (string, error) {
	endpoint := discordgo.EndpointGuildScheduledEvents(server)
	events, err := Get[[]struct{ ID, Description string }](ctx, c.client, endpoint)
	for _, event := range events {
		if strings.HasSuffix(event.Description, key) {
			return event.ID, nil
		}
	}
	return "", eventError(err)
}

func (c channels) MoveEvent(ctx context.Context, eventID string, event chat.ScheduledEvent) error {
	request := call{method: http.MethodDelete, url: discordgo.EndpointGuildScheduledEvent(event.Server, eventID)}
	if !event.End.IsZero() {
		request.method = http.MethodPatch
		request.body = discordgo.GuildScheduledEventParams{ScheduledEndTime: &event.End}
	}
	err := c.client.do(ctx, request)
	if Status(err) == http.StatusNotFound || Status(err) == http.StatusBadRequest { // It is gone, or over.
		return nil
	}
	return eventError(err)
}

func eventError(err error) error {
	switch {
	case Code(err) == codeTooManyEvents:
		return chat.Refusal("the server has the 100 that Discord allows")
	case isOutOfReach(err):
		return createEvents.lacking()
	}
	return channelError(err)
}
