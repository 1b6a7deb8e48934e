package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/gridbot/gridbot/commands/internal/ui"
	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/connect"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

const (
	connectFormAction = "connect-form"
	connectPageAction = "connect-board"

	connectTimeLimit = 20 * time.Second
	connectShowEvery = time.Second
)

type connectHandlers struct {
	collections keeper[connectPage]
}

func connectCommand(kept *cache.Group) chat.Command {
	h := connectHandlers{newKeeper[connectPage](kept, "connect", 16<<20, time.Hour)}
	return chat.Command{
		Name:        "connect",
		Description: "Join as many pairs of letters as possible, by lines that never cross",
		Options: []chat.Option{
			{Name: "board", Description: "Rows of letters or digits and dots, such as A.B/.../A.B, or a puzz.link"},
			ui.FileOption("A text or CSV file with a board, or a collection of them"),
			{
				Name: "fill", Description: "Use every cell, with no line alongside itself, as in Flow",
				Type: chat.BoolOption,
			},
			intOption("number", 1, connect.MaxBoards, "The board of a collection to start with"),
			intOption("size", 1, connect.MaxSize, "Read the board as a square of this side"),
			chat.PrivateOption(),
		},
		Examples: []chat.Example{
			{"board": "A.....B/..C...C/.B...../.D..EF./.E..F../......./G...GAD"},
			{"board": ".B.C.D./......./......./A.....A/......./......./.B.C.D."},
		},
		Lane:  chat.Search,
		Ask:   connectForm,
		Check: connectCheck,
		Run:   h.run,
		Actions: []chat.Action{
			{Name: connectFormAction, Lane: chat.Search, NewMessage: true, Check: connectCheck, Run: h.run},
			{Name: connectPageAction, Lane: chat.Search, Run: h.collections.with(turnCollection)},
		},
	}
}

func connectForm(_ context.Context, req *chat.Request) *chat.Form {
	if req.Has("board") || req.Has("file") {
		return nil
	}
	return &chat.Form{
		Title: "Connect the letters",
		Call:  chat.Do(connectFormAction, strconv.Itoa(req.Int("size", 0)), req.Text("fill"), req.Text("number")),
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
	_, err := readConnectPage(req)
	return err
}

// A connectPage is one board of what a member gave.
type connectPage struct {
	entries []connect.Entry
	index   int
	fill    bool
	key     string // in the cache
}

func readConnectPage(req *chat.Request) (page connectPage, err error) {
	page = connectPage{fill: req.Bool("fill") || req.Arg(1) == "true", key: req.ID}
	size, err := connect.ParseSize(cmp.Or(req.Text("size"), strings.TrimPrefix(req.Arg(0), "0")))
	if err != nil {
		return page, err
	}
	if req.Has("file") {
		page.entries, err = readUpload(req, "board", func(r io.Reader) ([]connect.Entry, error) {
			return connect.Read(r, size)
		})
	} else {
		page.entries, err = connect.Parse(req.Text("board"), size)
	}
	if number := req.Int("number", req.IntArg(2)); err == nil && number > 0 {
		page.index = number - 1
		_, err = connect.Pick(page.entries, number)
	}
	return page, err
}

func (h connectHandlers) run(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	page, err := readConnectPage(req)
	if err != nil {
		return chat.Reply{}, err
	}
	if len(page.entries) > 1 {
		bytes := 0
		for _, entry := range page.entries {
			bytes += 512 + 128*len(entry.Board.Pairs())
		}
		h.collections.PutFor(req.User.ID, page.key, page, bytes)
	}
	return solveConnect(ctx, req, page, false)
}

// turnCollection solves another board of a collection, in the message's place.
func turnCollection(ctx context.Context, req *chat.Request, page connectPage) (chat.Reply, error) {
	page.index = indexArg(req, len(page.entries))
	return solveConnect(ctx, req, page, true)
}

func solveConnect(ctx context.Context, req *chat.Request, page connectPage, update bool) (chat.Reply, error) {
	entry, reply := page.entries[page.index], chat.Reply{Update: update}
	if len(page.entries) > 1 {
		reply.Text = fmt.Sprintf("Board %d of %d\n", page.index+1, len(page.entries))
		reply.Buttons = [][]chat.Button{ui.PageButtons(page.index, 1, len(page.entries), func(index int) chat.Call {
			return pageCall(connectPageAction, page.key, index).OnlyFor(req.User.ID)
		})}
	}
	if entry.Err == nil {
		entry.Err = entry.Settle(ctx, page.fill)
	}
	if entry.Err != nil && len(page.entries) == 1 {
		return chat.Reply{}, entry.Err
	}
	if entry.Err != nil {
		reply.Text += "**This board cannot be read.** " + chat.Escape(english.Sentence(entry.Err.Error()))
		return reply, nil
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeLimit)
	defer cancel()
	shown := -1
	search := connect.Search{Fill: page.fill, Cores: 1, ShowEvery: connectShowEvery}
	result, err := search.Solve(ctx, entry.Board, func(best engine.Solution) {
		if len(best.Lines) == shown {
			return
		}
		shown = len(best.Lines)
		req.Progress(chat.Reply{
			Text: reply.Text + "**" + english.Capital(words.ConnectScore(best)) +
				" so far.** Looking for more, or for proof that this is the most…" + ui.Footnotes(entry.Notes...),
			Files:  []chat.File{ui.PictureFile("connect.png", render.Connect(best))},
			Update: update,
		})
	})
	if err != nil {
		return chat.Reply{}, err
	}
	reply.Text += connectVerdict(result) + ui.Footnotes(entry.Notes...)
	if !result.Proven && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		reply.Text += ui.Footnotes("the search ran out of time; the gridbot command line can search for longer")
	}
	reply.Files = []chat.File{
		ui.PictureFile("connect.png", render.Connect(result.Solution)),
		textFile("solution.txt", connect.Format(result.Rows(), ' ')),
	}
	return reply, nil
}

func connectVerdict(result connect.Result) string {
	s := result.Solution
	verdict := "**" + english.Sentence(words.ConnectScore(s)) + "**"
	if result.Unfilled != "" {
		verdict = "**" + english.Sentence(result.Unfilled) + "**\n" + english.Sentence(words.ConnectScore(s))
	}
	switch {
	case len(s.Board.Pairs()) == 0:
		return verdict + " Put each letter on the board twice, as in `A.B/.../A.B`."
	case result.Filled:
		return verdict + " The lines fill the board."
	case len(s.Unjoined()) == 0 && result.Unfilled != "":
		return verdict + " This is the answer without `fill`."
	case len(s.Unjoined()) == 0:
		return verdict + " That is proven best: nothing is left out."
	case s.Proven:
		verdict += " It is proven that no more can be joined."
	default:
		verdict += " This is not proven: a better answer may exist."
	}
	return verdict + "\nLeft out: " + chat.Escape(english.Shorten(words.ConnectUnjoined(s), 500)) + "."
}
