package discord

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/internal/chat"
)

// createEvents also lets the bot change and delete its own. discordgo lacks the bit.
var createEvents = permission{1 << 44, "Create Events"}

// codeTooManyEvents is Discord's refusal once 100 are pending in a server.
const codeTooManyEvents = 30038

func (c channels) AddEvent(ctx context.Context, event chat.ScheduledEvent, key string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, postTime)
	defer cancel()
	readers, err := c.client.fetchAudience(ctx, event.Server, event.Channel)
	if err != nil || !readers.isEveryone() {
		return "", eventError(err)
	}
	answer, err := c.client.do(ctx, call{
		method: http.MethodPost, url: discordgo.EndpointGuildScheduledEvents(event.Server),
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
	if err != nil {
		return "", eventError(err)
	}
	var added struct{ ID string }
	err = json.Unmarshal(answer, &added)
	return added.ID, err
}

func (c channels) AddedEvent(ctx context.Context, server, key string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, postTime)
	defer cancel()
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
	ctx, cancel := context.WithTimeout(ctx, postTime)
	defer cancel()
	request := call{method: http.MethodDelete, url: discordgo.EndpointGuildScheduledEvent(event.Server, eventID)}
	if !event.End.IsZero() {
		request.method = http.MethodPatch
		request.body = discordgo.GuildScheduledEventParams{ScheduledEndTime: &event.End}
	}
	_, err := c.client.do(ctx, request)
	if Status(err) == http.StatusNotFound || Status(err) == http.StatusBadRequest { // It is gone, or over.
		return nil
	}
	return eventError(err)
}

func eventError(err error) error {
	switch {
	case Code(err) == codeTooManyEvents:
		return chat.Refusal("the server has the 100 that Discord allows")
	case Status(err) == http.StatusForbidden, Status(err) == http.StatusNotFound:
		return createEvents.lacking()
	}
	return channelError(err)
}
