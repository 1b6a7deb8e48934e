package contests

import (
	"context"
	"fmt"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

// checkChampion says why a host may not name the champion's role that they gave, if they gave one.
func checkChampion(ctx context.Context, req *chat.Request) error {
	switch {
	case !req.Has("champion"):
		return nil
	case !req.User.ManagesRoles:
		return mistake.New("only a host who has Manage Roles may name the champion's role")
	case req.Text("champion") == req.GuildID:
		return nil // @everyone, which is refused as for any role
	case req.Invite != "":
		return mistake.New("I give roles only as a member of this server; /host setup alone has the link to add me")
	}
	reach, err := req.Reach(ctx, req.Text("champion"), false)
	switch {
	case err != nil:
		return err
	case reach.RoleFault != "":
		return mistake.New("that cannot be the champion's: %s", reach.RoleFault)
	case reach.AboveAsker:
		return mistake.New("the champion's role must be below your own highest, as one that you could give yourself")
	}
	return nil
}

// checkReach asks for the permissions that a server's settings need and the bot lacks.
func (h *Handlers) checkReach(ctx context.Context, req *chat.Request, settings store.Settings) (string, error) {
	if settings.ChampionRole == "" && !settings.ListsEvents || req.Invite != "" {
		return "", nil
	}
	reach, err := req.Reach(ctx, settings.ChampionRole, settings.ListsEvents)
	if err != nil {
		return "", err
	}
	var text string
	if reach.RoleFault != "" {
		text = roleTrouble(string(reach.RoleFault))
	}
	if len(reach.Missing) > 0 {
		text += fmt.Sprintf("\n**For that I also need %s.** Grant it with <%s>, then run /host setup again. "+
			"Contests and results go on without it.", english.List(reach.Missing, "and"), reach.Link)
	}
	return text, nil
}

func roleTrouble(reason string) string {
	return "\n**I cannot move the champion's role**: " + reason + "."
}
