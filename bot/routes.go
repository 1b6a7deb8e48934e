package bot

import (
	"fmt"

	"github.com/gridbot/gridbot/bot/internal/discord"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/mistake"
)

// A route is a command, or an action in the shape of one.
type route struct {
	chat.Command
	// key is "/mastermind solve" for a command, and an action's own name. Logs and metrics use it.
	key string
	// family is the key of the command itself, or of the one that declares the action.
	family string
	// updates is set if the answer may change the message that was pressed.
	updates bool
	public  bool
}

type routes map[string]route

func newRoutes(commands []chat.Command) routes {
	r := routes{}
	for path, command := range chat.Leaves(commands) {
		r.add(route{Command: command, key: "/" + path, family: "/" + path})
	}
	r.addActions(commands)
	return r
}

func (r routes) addActions(commands []chat.Command) {
	for _, command := range commands {
		for _, action := range command.Actions {
			r.add(route{
				Command: chat.Command{Lane: action.Lane, Check: action.Check, Run: action.Run},
				key:     action.Name,
				family:  "/" + command.Name,
				updates: !action.NewMessage,
				public:  action.Public,
			})
		}
		r.addActions(command.Subcommands)
	}
}

func (r routes) add(added route) {
	if _, taken := r[added.key]; taken {
		panic(fmt.Sprintf("bot: %q is declared twice", added.key))
	}
	r[added.key] = added
}

// find returns an interaction's route, and completes the request with what the route decides.
func (r routes) find(in *discord.Interaction, req *chat.Request) (route, error) {
	key, call := "/"+in.Path(), chat.ParseCall(in.Data.CustomID)
	if in.Data.CustomID != "" {
		key, req.Args = call.Action, call.Args
	}
	found, ok := r[key]
	if !ok || in.Data.CustomID != "" && found.Name != "" {
		return route{key: "unknown"}, mistake.New("I no longer know that command or button; /help lists the ones I do")
	}
	// The Edit button is on a private message, but the form that it reopens is as public as it was at first.
	inherited := req.Private && call.Mark != reopenedMark
	req.Private = !found.public && (inherited || call.Private || found.Private || req.Bool(chat.PrivateOption().Name))
	switch {
	case call.Owner != "" && call.Owner != req.User.ID:
		return found, mistake.New("only the member who asked can use these buttons; run the command to get your own")
	case found.ServerOnly && req.GuildID == "":
		return found, mistake.New("this works only in a server that has added Gridbot")
	}
	return found, nil
}

func (r route) option(name string) chat.Option {
	for _, option := range r.Options {
		if option.Name == name {
			return option
		}
	}
	return chat.Option{}
}
