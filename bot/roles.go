package bot

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/bwmarrin/discordgo"
)

// A server answers questions about its members.
type server struct {
	api *api
	id  string
}

// rolesOf asks for one member, which unlike a list of them needs no privileged intent.
func (s server) rolesOf(ctx context.Context, userID string) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, postTime)
	defer cancel()
	endpoint := discordgo.EndpointGuildMember(s.id, userID)
	answer, err := s.api.do(ctx, call{method: http.MethodGet, url: endpoint})
	status, _ := refusal(err)
	if status == http.StatusNotFound || status == http.StatusForbidden {
		return nil, nil // the member has left, or the bot has
	}
	if err != nil {
		return nil, err
	}
	var member struct{ Roles []string }
	err = json.Unmarshal(answer, &member)
	return member.Roles, err
}
