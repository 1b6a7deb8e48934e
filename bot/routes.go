package bot

import (
	"cmp"
	"fmt"
	"runtime"
	"time"

	"github.com/gridbot/gridbot/bot/internal/discord"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/queue"
)

// A route leads to a handler. An action is given the form of a command.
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
				Command: chat.Command{
					Lane: action.Lane, Workers: command.Workers, Check: action.Check, Run: action.Run,
				},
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

// smallUploadBytes is the most that is downloaded before a request's turn.
// Anything larger waits its turn first, which bounds the memory that uploads hold.
const smallUploadBytes = 64 << 10

// lanes holds the queues in which requests wait.
type lanes struct {
	// byName has a queue for each kind of work, and one for each command that searches, which its actions share.
	byName   map[string]*queue.Queue
	activity *queue.Activity
}

func newLanes(routes routes) lanes {
	cores, activity := runtime.GOMAXPROCS(0), new(queue.Activity)
	// Work that fills a core leaves half of the cores to the other servers, if any is active.
	half := max(1, cores/2)
	// Members who take it in turns could still keep those cores busy with large inputs.
	const longTurn = 50 * time.Millisecond
	limits := map[string]queue.Limits{
		"quick": {Total: 4000, PerServer: 3000, PerMember: 32, Workers: 32, Spare: 8},
		"large": {Total: 4000, PerServer: 3000, PerMember: 32, Workers: 32, Spare: 8, ServerWorkers: half},
		"play":  {Total: 4000, PerServer: 3000, PerMember: 10, Workers: 4 * cores, Spare: 2, ServerWorkers: half},
		"solve": {Total: 6000, PerServer: 750, PerMember: 10, Workers: 2 * cores, Spare: 1, ServerWorkers: half,
			LongTurn: longTurn},
		"file": {Total: 1000, PerServer: 750, PerMember: 10, Workers: 2 * cores, Spare: 1, ServerWorkers: half,
			LongTurn: longTurn},
		"upload": {Total: 40, PerServer: 24, PerMember: 3, Workers: max(2, half), Spare: 1, ServerWorkers: half,
			LongTurn: longTurn},
		"export": {Total: 40, PerServer: 24, PerMember: 10, Workers: 1, Spare: 1, KeepWorker: true},
		"lookup": {Total: 200, PerServer: 24, PerMember: 3, Workers: 8, Spare: 8},
	}
	byName := map[string]*queue.Queue{}
	for name, limits := range limits {
		limits.Activity = activity
		byName[name] = queue.New(limits)
	}
	searches := new(queue.Group) // A server's half of the cores is for all its searches together.
	for _, route := range routes {
		if route.Lane == chat.Search && byName[route.family] == nil {
			byName[route.family] = searches.Add(queue.Limits{
				Total: 40, PerServer: 24, PerMember: 3, Workers: cmp.Or(route.Workers, max(2, half)), Spare: 1,
				ServerWorkers: half, Activity: activity,
			})
		}
	}
	return lanes{byName, activity}
}

// admit takes a place in the lane for a request, or returns a [queue.BusyError].
func (l lanes) admit(r route, uploadBytes int, server, member string) (*queue.Ticket, error) {
	l.activity.Note(server)
	return l.byName[laneName(r, uploadBytes)].Admit(server, member)
}

func laneName(r route, uploadBytes int) string {
	switch {
	case r.Lane == chat.Quick && uploadBytes > smallUploadBytes:
		return "large"
	case r.Lane == chat.Quick:
		return "quick"
	case r.Lane == chat.Export:
		return "export"
	case r.Lane == chat.Lookup:
		return "lookup"
	case r.Lane == chat.Play:
		return "play"
	case r.Lane == chat.Search:
		return r.family
	case uploadBytes > smallUploadBytes:
		return "upload"
	case uploadBytes > 0:
		return "file" // It has fewer places, since each holds its file while it waits.
	}
	return "solve"
}
