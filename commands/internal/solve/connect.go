package solve

import (
	"context"
	"errors"
	"io"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gridbot/gridbot/commands/internal/ui"
	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/guard"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/connect"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

const (
	connectTimeLimit = 20 * time.Second
	connectShowEvery = time.Second

	connectFormAction = "connect-form"
	connectStopAction = "connect-stop"
)

func connectCommand() chat.Command {
	searches := &connectSearches{stops: map[string]context.CancelFunc{}}
	return chat.Command{
		Name:        "connect",
		Description: "Join as many pairs of letters as possible, by lines that never cross",
		Options: []chat.Option{
			{
				Name: "board", Description: "Capital letters, with . for an empty cell and / between rows, " +
					"such as A.B/.../A.B",
			},
			ui.FileOption("A text file with the board, a row on each line"),
			{
				Name: "size", Description: "Read the board as a square of this side", Type: chat.IntOption, Min: 1,
				Max: engine.MaxSide,
			},
			chat.PrivateOption(),
		},
		Examples: []chat.Example{
			{"board": "A.....B/..C...C/.B...../.D..EF./.E..F../......./G...GAD"},
			{"board": ".B.C.D./......./......./A.....A/......./......./.B.C.D."},
		},
		Lane:  chat.Search,
		Ask:   connectForm,
		Check: connectCheck,
		Run:   searches.run,
		Actions: []chat.Action{
			{Name: connectFormAction, Lane: chat.Search, NewMessage: true, Check: connectCheck, Run: searches.run},
			{Name: connectStopAction, Lane: chat.Quick, Run: searches.stop},
		},
	}
}

func connectForm(req *chat.Request) *chat.Form {
	if req.Has("board") || req.Has("file") {
		return nil
	}
	return &chat.Form{
		Title: "Connect the letters",
		Call:  chat.Do(connectFormAction, strconv.Itoa(req.Int("size", 0))),
		Fields: []chat.Field{{
			Name:        "board",
			Label:       "The board, with . for an empty cell",
			Placeholder: "A..B\n.C..\n.AB.\n...C",
			Multiline:   true,
		}},
	}
}

// connectCheck spares a mistyped board the wait for a search.
func connectCheck(req *chat.Request) error {
	_, _, err := connectBoard(req)
	return err
}

func connectBoard(req *chat.Request) (board engine.Board, notes []string, err error) {
	size := req.Int("size", req.IntArg(0))
	if !req.Has("file") {
		return connect.Parse(req.Text("board"), size)
	}
	err = ui.ReadUpload(req, func(r io.Reader) (err error) {
		board, notes, err = connect.Read(r, size)
		return err
	}, "board")
	return board, notes, err
}

// connectSearches knows the running searches, so that a button can stop one.
type connectSearches struct {
	mu    sync.Mutex
	stops map[string]context.CancelFunc // by request
}

func (c *connectSearches) run(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	board, notes, err := connectBoard(req)
	if err != nil {
		return chat.Reply{}, err
	}
	ctx, stop := context.WithTimeout(ctx, connectTimeLimit)
	defer stop()
	c.mu.Lock()
	c.stops[req.ID] = stop
	c.mu.Unlock()
	defer c.take(req.ID)

	solution, err := connectSearch(ctx, board, func(best engine.Solution) {
		req.Progress(chat.Reply{
			Text: "**" + english.Capital(words.ConnectScore(best)) +
				" so far.** Looking for more, or for proof that this is the most…" + ui.Footnotes(notes...),
			Files: []chat.File{ui.PictureFile("connect.png", render.Connect(best))},
			Buttons: [][]chat.Button{{{Label: "Stop",
				Danger: true, Call: chat.Do(connectStopAction, req.ID).OnlyFor(req.User.ID)}}},
		})
	})
	if err != nil {
		return chat.Reply{}, err
	}
	if !solution.Proven && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		notes = append(notes, "the search ran out of time; the gridbot command line can search for longer")
	}
	return chat.Reply{
		Text: connectVerdict(solution) + ui.Footnotes(notes...),
		Files: []chat.File{
			ui.PictureFile("connect.png", render.Connect(solution)),
			{Name: "solution.txt", Data: []byte(connect.Format(solution.Rows(), ' '))},
		},
	}, nil
}

// connectSearch solves on one core, and now and then shows a best so far that is new.
func connectSearch(ctx context.Context, board engine.Board, show func(engine.Solution)) (engine.Solution, error) {
	var unshown atomic.Pointer[engine.Solution]
	unshown.Store(&engine.Solution{Board: board})
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var reporter errgroup.Group
	reporter.Go(guard.Func(func() error {
		for ticks := time.Tick(connectShowEvery); ; {
			select {
			case <-ctx.Done():
				return nil
			case <-ticks:
				if best := unshown.Swap(nil); best != nil {
					show(*best)
				}
			}
		}
	}))
	solution := engine.Solve(ctx, board, engine.Options{Cores: 1, Progress: func(s engine.Solution) {
		unshown.Store(&s)
	}})
	stop()
	return solution, reporter.Wait()
}

func connectVerdict(s engine.Solution) string {
	verdict := "**" + english.Sentence(words.ConnectScore(s)) + "**"
	switch {
	case len(s.Board.Pairs()) == 0:
		return verdict + " Put each capital letter on the board twice, as in `A.B/.../A.B`."
	case len(s.Unjoined()) == 0:
		return verdict + " That is proven best: nothing is left out."
	case s.Proven:
		verdict += " It is proven that no more can be joined."
	default:
		verdict += " This is not proven: a better answer may exist."
	}
	return verdict + "\nLeft out: " + words.ConnectUnjoined(s) + "."
}

func (c *connectSearches) stop(_ context.Context, req *chat.Request) (chat.Reply, error) {
	stop := c.take(req.Arg(0))
	if stop == nil {
		return chat.Reply{}, mistake.New("this search has already ended")
	}
	stop()
	return chat.Reply{Update: true, ButtonsOnly: true}, nil
}

// take forgets a search, and returns what stops it or nil.
func (c *connectSearches) take(id string) context.CancelFunc {
	c.mu.Lock()
	defer c.mu.Unlock()
	stop := c.stops[id]
	delete(c.stops, id)
	return stop
}
