package play

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/gridbot/gridbot/commands/internal/ui"
	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/games"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/mastermind"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/store"
)

// mastermindGames plays on a secret that stays in the database. Its keys keep the IDs that they had in release 1.
type mastermindGames struct {
	boards *Boards
	// books holds every strategy's games, worked out when the first game ends.
	books func() ([]*engine.Book, error)
}

// Mastermind declares /mastermind play.
func Mastermind(boards *Boards) chat.Command {
	m := mastermindGames{boards, sync.OnceValues(mastermindBooks)}
	boards.Add(Mode{Name: games.Mastermind, Open: m.open, Check: m.end, Buttons: typeButton, KeyCall: mastermindCall})
	key := func(move string) chat.Handler {
		return boards.tap(func(req *chat.Request) string { return cmp.Or(move, req.Arg(1)) })
	}
	return chat.Command{
		Name:        "play",
		Description: "Break a hidden code, and see how you compare with five strategies",
		Options:     []chat.Option{chat.PrivateOption()},
		Examples:    []chat.Example{{}},
		Lane:        chat.Play,
		Run:         m.start,
		Actions: []chat.Action{
			{Name: "mastermind-letter", Run: key(""), Lane: chat.Play},
			{Name: "mastermind-erase", Run: key(mastermind.MoveErase), Lane: chat.Play},
			{Name: "mastermind-resign", Run: key(mastermind.MoveResign), Lane: chat.Play},
			{Name: "mastermind-guess", Run: m.guess, Lane: chat.Play},
			{Name: "mastermind-form", Run: guessForm},
			{Name: "mastermind-new", Run: m.start, Lane: chat.Play, NewMessage: true},
		},
	}
}

func mastermindCall(id, move string) chat.Call {
	actions := map[string]string{
		mastermind.MoveErase: "mastermind-erase", mastermind.MoveGuess: "mastermind-guess",
		mastermind.MoveResign: "mastermind-resign",
	}
	if action, ok := actions[move]; ok {
		return chat.Do(action, id)
	}
	return chat.Do("mastermind-letter", id, move)
}

func (m mastermindGames) start(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	secret := mastermind.RandomSecret(rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
	return m.boards.start(ctx, req, store.Game{
		ID: req.ID, Server: req.GuildID, User: req.User.ID, Subject: games.Mastermind, Secret: string(secret),
		Started: req.Time,
	})
}

func (mastermindGames) open(_ context.Context, req *chat.Request, game store.Game) (task.Task, error) {
	if game.Secret == "" {
		return task.Task{}, games.ErrGone
	}
	asked := mastermind.Game(engine.Code(game.Secret))
	asked.Goal = chat.Escape(req.User.Name) + ", break my code. " + asked.Goal
	return asked, nil
}

func typeButton(_ *chat.Request, stored store.Game, _ *task.Game) []chat.Button {
	return []chat.Button{{Label: "Type", Call: chat.Do("mastermind-form", stored.ID).OnlyFor(stored.User)}}
}

func guessForm(_ context.Context, req *chat.Request) (chat.Reply, error) {
	return chat.Reply{Form: &chat.Form{
		Title:  "Your guess",
		Call:   chat.Do("mastermind-guess", req.Arg(0), "typed").OnlyFor(req.User.ID),
		Fields: []chat.Field{{Name: "guess", Label: words.MastermindRules(engine.Classic()), Placeholder: "AABB"}},
	}}, nil
}

func (m mastermindGames) guess(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	return m.boards.change(ctx, req, func(_ session, game *task.Game) (string, error) {
		board, ok := game.Board.(*mastermind.GameBoard)
		if req.Arg(1) != "typed" || !ok || board.Over() {
			game.Tap(mastermind.MoveGuess)
			return "", nil
		}
		code, err := mastermind.ParseSecret(req.Text("guess"), engine.Classic())
		if err := cmp.Or(err, board.Repeats(code)); err != nil {
			return "", err
		}
		game.Step(string(code), mastermind.MoveGuess)
		return "", nil
	})
}

func (m mastermindGames) end(_ context.Context, req *chat.Request, stored store.Game) (Outcome, error) {
	game := task.Resume(mastermind.Game(engine.Code(stored.Secret)).Board, stored.Steps).Board.(*mastermind.GameBoard)
	name, made := chat.Escape(req.User.Name), english.Count(len(game.Guesses), "guess")
	text := fmt.Sprintf("%s ran out of guesses. The secret was **%s**.", name, game.Secret)
	if game.Won() {
		text = fmt.Sprintf("%s broke the code **%s** in **%s**.", name, game.Secret, made)
	} else if game.Resigned {
		text = fmt.Sprintf("%s gave up after %s. The secret was **%s**.", name, made, game.Secret)
	}
	comparison, err := m.compare(game)
	return Outcome{Done: true, Reply: chat.Reply{
		Text:    text + comparison,
		Files:   []chat.File{ui.PictureFile("mastermind.png", game.View(false).Picture)},
		Buttons: [][]chat.Button{{{Label: "New game", Call: chat.Do("mastermind-new"), Primary: true}}},
	}}, err
}

func mastermindBooks() ([]*engine.Book, error) {
	var books []*engine.Book
	for _, strategy := range engine.Strategies() {
		// All later games share the books, so no one request may cancel them.
		book, err := strategy.PlayAll(context.Background(), engine.Classic(), nil)
		if err != nil {
			return nil, err
		}
		books = append(books, book)
	}
	return books, nil
}

// compare ranks the player among the strategies, all against the same secret.
func (m mastermindGames) compare(game *mastermind.GameBoard) (string, error) {
	books, err := m.books()
	if err != nil {
		return "", err
	}
	type entry struct {
		name    string
		guesses int
	}
	var entries []entry
	if game.Won() {
		entries = append(entries, entry{"you", len(game.Guesses)})
	}
	beaten, tied := 0, 0
	for i, strategy := range engine.Strategies() {
		turns, err := books[i].Play(game.Secret)
		if err != nil {
			return "", err
		}
		entries = append(entries, entry{string(strategy), len(turns)})
		if len(turns) > len(game.Guesses) {
			beaten++
		} else if len(turns) == len(game.Guesses) {
			tied++
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return a.guesses - b.guesses })

	var table strings.Builder
	for _, entry := range entries {
		fmt.Fprintf(&table, "%-8s%2d %s\n", entry.name, entry.guesses, strings.Repeat("■", entry.guesses))
	}
	verdict := " The strategies take this many guesses:"
	if game.Won() {
		verdict = fmt.Sprintf(" That beats %d of the %d strategies, and ties with %d.", beaten, len(books), tied)
	}
	return verdict + "\n" + chat.Block(table.String()), nil
}
