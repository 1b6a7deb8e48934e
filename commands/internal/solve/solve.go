// Package solve holds the commands that solve a member's own puzzle, each with its declaration beside its handlers.
package solve

import (
	"bytes"
	"context"
	"io"
	"strconv"
	"time"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/solo"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/mistake"
)

// Commands lists the solvers. Two of them lead to a board: Tinker, and the game of Mastermind.
// What they keep of a member's input for their buttons is in caches of the group.
func Commands(b *boards.Boards, kept *cache.Group) []chat.Command {
	b.Add(Tinker, boards.View{Buttons: postButton})
	return append(classifyCommands(b, kept),
		censusCommand(kept),
		rotateCommand(kept),
		voronoiCommand(kept),
		solitaireCommand(),
		mastermindCommand(solo.Mastermind(b)),
		connectCommand(kept),
	)
}

// A keeper keeps what a command has worked out, for the buttons under its reply.
type keeper[T any] struct {
	*cache.Cache[string, T]
	expired error
}

func newKeeper[T any](kept *cache.Group, command string, maxBytes int, lifetime time.Duration) keeper[T] {
	return keeper[T]{cache.NewIn[string, T](kept, maxBytes, lifetime), ui.Expired(command)}
}

// with gives a handler the value whose key is the button's first argument.
func (k keeper[T]) with(run func(context.Context, *chat.Request, T) (chat.Reply, error)) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		kept, ok := k.Get(req.Arg(0))
		if !ok {
			return chat.Reply{}, k.expired
		}
		return run(ctx, req, kept)
	}
}

// pageCall names a kept value by its key, and one of its items by an index.
func pageCall(action, key string, index int) chat.Call {
	return chat.Do(action, key, strconv.Itoa(index))
}

// indexArg returns the index of a [pageCall], which it keeps among so many items.
func indexArg(req *chat.Request, items int) int { return max(0, min(req.IntArg(1), items-1)) }

func textFile(name, content string) chat.File { return chat.File{Name: name, Data: []byte(content)} }

// ruleTableBytes is the memory of a rule other than the puzzle's own.
const ruleTableBytes = 16 << 10

func intOption(name string, least, most int64, description string) chat.Option {
	return chat.Option{Name: name, Description: description, Type: chat.IntOption, Min: least, Max: most}
}

// maxSeed is the largest whole number that Discord takes.
const maxSeed = 1<<53 - 1

// readUpload reads the option "file", and names the file in any mistake.
// It refuses a request that also has the option which the file replaces.
func readUpload[T any](req *chat.Request, replaced string, read func(io.Reader) (T, error)) (value T, err error) {
	if req.Has(replaced) {
		return value, mistake.New("give either %s or file, not both", replaced)
	}
	upload := req.Files["file"]
	value, err = read(bytes.NewReader(upload.Data))
	return value, mistake.In("in "+upload.Name, err)
}

func tooMuchWork(remedy string) error {
	return mistake.New("that is too much work for chat: try %s, or the command line", remedy)
}

// causeOf tells why the context ended, if that is what err is about.
func causeOf(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}
