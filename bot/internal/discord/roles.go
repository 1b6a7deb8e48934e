package discord

import (
	"context"
	"net/http"

	"github.com/bwmarrin/discordgo"
)

// RolesIn returns a way to ask for one member's roles, which unlike a list of members needs no privileged intent.
func (c *Client) RolesIn(guildID string) func(ctx context.Context, userID string) ([]string, error) {
	return func(ctx context.Context, userID string) ([]string, error) {
		ctx, cancel := context.WithTimeout(ctx, postTime)
		defer cancel()
		member, err := Get[struct{ Roles []string }](ctx, c, discordgo.EndpointGuildMember(guildID, userID))
		if Status(err) == http.StatusNotFound || Status(err) == http.StatusForbidden {
			return nil, nil // The member has left, or the bot has.
		}
		return member.Roles, err
	}
}
