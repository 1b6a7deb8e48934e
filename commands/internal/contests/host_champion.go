package contests

import (
	"context"
	"fmt"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

// checkReach refuses a champion's role or a staff channel that a request names, if it is unsafe.
// Otherwise it says what is amiss with the settings, and asks for the permissions that they need and the bot lacks.
func checkReach(ctx context.Context, req *chat.Request, settings store.Settings) (string, error) {
	setup := chat.Setup{
		ChampionRole: settings.ChampionRole, StaffChannel: settings.StaffChannel, ListsEvents: settings.ListsEvents,
	}
	champion, staff := req.Has("champion"), req.Has("staff")
	switch {
	case champion && !req.User.ManagesRoles:
		return "", mistake.New("only a host who has Manage Roles may name the champion's role")
	case (champion || staff) && req.Invite != "":
		return "", mistake.New("for that I must be a member of this server; /host setup alone has the link to add me")
	case setup == chat.Setup{} || req.Invite != "":
		return "", nil
	}
	reach, err := req.Reach(ctx, setup)
	switch {
	case err != nil:
		return "", err
	case staff && reach.StaffFault != "":
		return "", mistake.New("that cannot be the staff channel: %s", reach.StaffFault)
	case staff && !champion && reach.RoleFault == chat.ErrOpensStaff:
		return "", mistake.New("that cannot be the staff channel: the champion's role opens it")
	case champion && reach.RoleFault != "":
		return "", mistake.New("that cannot be the champion's: %s", reach.RoleFault)
	case champion && reach.AboveAsker:
		return "", mistake.New("the champion's role must be below your own highest, " +
			"as one that you could give yourself")
	}
	var text string
	if reach.StaffFault != "" {
		text = "\n**I post nothing in the staff channel**: " + string(reach.StaffFault) + "."
	}
	if reach.RoleFault != "" {
		text += roleTrouble(string(reach.RoleFault))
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
