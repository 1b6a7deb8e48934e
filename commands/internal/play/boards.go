package play

import (
	"context"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/games"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
)

// Boards plays any task on one message, which changes with each tap.
type Boards struct {
	games games.Service
	modes map[string]Mode
	// tasks holds the task of each game in play, since making one can take longer than a tap may.
	tasks *cache.Cache[string, task.Task]
}

// taskBytes is a generous guess at the memory of a task that has a board.
const taskBytes = 16 << 10

// NewBoards returns boards that know no mode yet.
func NewBoards(service games.Service) *Boards {
	return &Boards{service, map[string]Mode{}, cache.New[string, task.Task](16<<20, time.Hour)}
}

// Add makes a mode playable. It is called only while commands are declared.
func (b *Boards) Add(mode Mode) { b.modes[mode.Name] = mode }

// Actions answer the buttons of every board.
func (b *Boards) Actions() []chat.Action {
	return []chat.Action{
		{Name: "board-open", Lane: chat.Play, NewMessage: true, Run: b.open},
		{Name: "board-rule", Lane: chat.Play, NewMessage: true, Run: b.showRule},
		{Name: "board-key", Lane: chat.Play, Run: b.tap(func(req *chat.Request) string { return req.Arg(1) })},
		{Name: "board-undo", Lane: chat.Play, Run: b.takeBack((*task.Game).Undo)},
		{Name: "board-reset", Lane: chat.Play, Run: b.takeBack((*task.Game).Reset)},
		{Name: "board-hint", Lane: chat.Play, Run: b.hint},
		{Name: "board-check", Lane: chat.Play, Run: b.check},
	}
}

// A session is a stored game with its mode and its task.
type session struct {
	Mode
	stored store.Game
	task   task.Task
	// req is the member's request, with the mode's arguments.
	req *chat.Request
}

func (b *Boards) session(ctx context.Context, req *chat.Request, stored store.Game) (session, error) {
	subject, inMode := chat.ParseCall(stored.Subject), *req
	inMode.Args = subject.Args
	mode, known := b.modes[subject.Action]
	if !known {
		return session{}, games.ErrGone
	}
	key := strings.Join([]string{stored.User, stored.Server, stored.Subject, stored.Secret}, "/")
	asked, cached := b.tasks.Get(key)
	if !cached {
		var err error
		if asked, err = mode.Open(ctx, &inMode, stored); err != nil {
			return session{}, err
		}
		if asked.Board == nil {
			return session{}, mistake.New("this task is too large for a board; press Answer")
		}
		b.tasks.Put(key, asked, taskBytes)
	}
	return session{mode, stored, asked, &inMode}, nil
}

// resume finds the game that a board's button names.
func (b *Boards) resume(ctx context.Context, req *chat.Request) (session, error) {
	stored, err := b.games.Find(ctx, req.User.ID, req.Arg(0))
	if err != nil {
		return session{}, err
	}
	return b.session(ctx, req, stored)
}

// fresh returns the game that a [modeCall] would start.
func (b *Boards) fresh(req *chat.Request) store.Game {
	game := store.Game{ID: req.ID, User: req.User.ID, Started: req.Time}
	game.Subject = chat.Do(req.Arg(0), req.Args[min(1, len(req.Args)):]...).ID()
	if b.modes[req.Arg(0)].InServer {
		game.Server = req.GuildID
	}
	return game
}

func (b *Boards) open(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	return b.start(ctx, req, b.fresh(req))
}

// start shows the member's game about a subject where they left it, or else the fresh one.
func (b *Boards) start(ctx context.Context, req *chat.Request, fresh store.Game) (chat.Reply, error) {
	s, err := b.session(ctx, req, fresh)
	if err != nil {
		return chat.Reply{}, err
	}
	if s.stored, err = b.games.Open(ctx, fresh); err != nil {
		return chat.Reply{}, err
	}
	return s.show(ctx, task.Resume(s.task.Board, s.stored.Steps), "")
}

// showRule offers the board again, since the rule pushes it off the screen.
func (b *Boards) showRule(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	s, err := b.session(ctx, req, b.fresh(req))
	if err != nil {
		return chat.Reply{}, err
	}
	return chat.Reply{
		Card:    &chat.Card{Title: s.task.Title, Text: s.task.Statement},
		Buttons: [][]chat.Button{{OpenButton(s.Name, s.req.Args...)}},
	}, nil
}

// change applies a button to the game as it is stored, however old the message that was pressed, and redraws that.
func (b *Boards) change(
	ctx context.Context, req *chat.Request, apply func(session, *task.Game) (note string, err error),
) (chat.Reply, error) {
	s, err := b.resume(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	closed, err := s.closed(ctx)
	if err != nil || closed.Done {
		return closed.Reply, err
	}
	var note string
	game, err := b.games.Change(ctx, s.stored, s.task.Board, req.Time, func(game *task.Game) (err error) {
		note, err = apply(s, game)
		return err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	reply, err := s.show(ctx, game, chat.Escape(note))
	reply.Update = true
	return reply, err
}

func (b *Boards) tap(moveOf func(*chat.Request) string) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		return b.change(ctx, req, func(_ session, game *task.Game) (string, error) {
			game.Tap(moveOf(req))
			return "", nil
		})
	}
}

func (b *Boards) takeBack(steps func(*task.Game)) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		return b.change(ctx, req, func(_ session, game *task.Game) (string, error) {
			if !game.Responds() {
				steps(game)
			}
			return "", nil
		})
	}
}

func (b *Boards) hint(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	return b.change(ctx, req, func(s session, game *task.Game) (string, error) {
		if !s.Assisted || !game.HasHints() {
			return "", nil
		}
		return s.task.Hint(game), nil
	})
}

func (b *Boards) check(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	s, err := b.resume(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	closed, err := s.closed(ctx)
	if err != nil || closed.Done {
		return closed.Reply, err
	}
	game := task.Resume(s.task.Board, s.stored.Steps)
	var reply chat.Reply
	switch {
	case game.Responds() || s.Check == nil:
		reply, err = s.show(ctx, game, "")
	case game.Answer() == "":
		reply = s.draw(game, "The board is not finished yet, so that cost nothing.")
	default:
		reply, err = s.judge(ctx, game)
	}
	reply.Update = true
	return reply, err
}
