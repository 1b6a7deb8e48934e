package play

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/gridbot/gridbot/commands/internal/ui"
	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/games"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/mastermind"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/render"
)

// A mastermindGames runs games. A button names its game, and the secret stays in the database.
type mastermindGames struct {
	games games.Service
	// books holds every strategy's games, worked out when the first game ends.
	books func() ([]*engine.Book, error)
}

// Mastermind declares /mastermind play.
func Mastermind(service games.Service) chat.Command {
	table := mastermindGames{service, sync.OnceValues(mastermindBooks)}
	return chat.Command{
		Name:        "play",
		Description: "Break a hidden code, and see how you compare with five strategies",
		Options:     []chat.Option{chat.PrivateOption()},
		Examples:    []chat.Example{{}},
		Run:         table.start,
		Actions: []chat.Action{
			{Name: "mastermind-letter", Run: table.pressLetter},
			{Name: "mastermind-erase", Run: table.erase},
			{Name: "mastermind-form", Run: table.openForm},
			{Name: "mastermind-guess", Run: table.guess, Lane: chat.Play},
			{Name: "mastermind-resign", Run: table.resign, Lane: chat.Play},
			{Name: "mastermind-new", Run: table.start, NewMessage: true},
		},
	}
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

func (t mastermindGames) start(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	game, err := t.games.Start(ctx, store.Game{ID: req.ID, Server: req.GuildID, User: req.User.ID, Started: req.Time})
	if err != nil {
		return chat.Reply{}, err
	}
	return t.show(game, req.User)
}

func (t mastermindGames) pressLetter(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	return t.editTyped(ctx, req, func(game *games.Game) error {
		if letter := req.Arg(1); !game.TypedAll() && len(letter) == 1 &&
			strings.Contains(engine.Classic().Letters(), letter) {
			game.Typed += letter
		}
		return nil
	})
}

func (t mastermindGames) erase(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	return t.editTyped(ctx, req, func(game *games.Game) error {
		game.Typed = game.Typed[:max(0, len(game.Typed)-1)]
		return nil
	})
}

// editTyped leaves the picture alone: what is typed shows on the button that plays it.
func (t mastermindGames) editTyped(
	ctx context.Context, req *chat.Request, edit func(*games.Game) error,
) (chat.Reply, error) {
	game, err := t.games.Move(ctx, req.Arg(0), req.User.ID, edit)
	if err != nil {
		return chat.Reply{}, err
	}
	if game.Over() { // The last redraw may have been lost.
		return t.redraw(game, req.User)
	}
	return chat.Reply{Update: true, ButtonsOnly: true, Buttons: mastermindButtons(game)}, nil
}

func (t mastermindGames) openForm(_ context.Context, req *chat.Request) (chat.Reply, error) {
	return chat.Reply{Form: &chat.Form{
		Title:  "Your guess",
		Call:   chat.Do("mastermind-guess", req.Arg(0), "typed").OnlyFor(req.User.ID),
		Fields: []chat.Field{{Name: "guess", Label: words.MastermindRules(engine.Classic()), Placeholder: "AABB"}},
	}}, nil
}

func (t mastermindGames) guess(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	game, err := t.games.Move(ctx, req.Arg(0), req.User.ID, func(game *games.Game) error {
		typed := game.Typed
		if req.Arg(1) == "typed" {
			typed = req.Text("guess")
		} else if !game.TypedAll() {
			return nil // pressed twice
		}
		code, err := mastermind.ParseSecret(typed, engine.Classic())
		if err != nil {
			return err
		}
		return game.Guess(code)
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return t.redraw(game, req.User)
}

func (t mastermindGames) resign(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	game, err := t.games.Move(ctx, req.Arg(0), req.User.ID, func(game *games.Game) error {
		game.Resigned = true
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return t.redraw(game, req.User)
}

func (t mastermindGames) redraw(game games.Game, player chat.User) (chat.Reply, error) {
	reply, err := t.show(game, player)
	reply.Update = true
	return reply, err
}

func (t mastermindGames) show(game games.Game, player chat.User) (chat.Reply, error) {
	rules, turns := engine.Classic(), engine.Try(game.Secret(), game.Guesses...)
	board := render.MastermindBoard{Length: rules.Length, Rows: render.MastermindRows(rules, turns)}
	name, made := chat.Escape(player.Name), english.Count(len(turns), "guess")
	board.Detail = words.MastermindRules(rules) + ", repeats allowed"

	var text string
	switch {
	case game.Won():
		board.Title, text = "Broken in "+made,
			fmt.Sprintf("%s broke the code **%s** in **%s**.", name, game.Secret(), made)
	case game.Resigned:
		board.Title, text = "Given up",
			fmt.Sprintf("%s gave up after %s. The secret was **%s**.", name, made, game.Secret())
	case game.Over():
		board.Title, text = "Out of guesses",
			fmt.Sprintf("%s ran out of guesses. The secret was **%s**.", name, game.Secret())
	case len(turns) == 0:
		text = fmt.Sprintf("%s, break my code: %s. Press four letters and then Guess, or type them.",
			name, board.Detail)
	default:
		last := turns[len(turns)-1]
		text = fmt.Sprintf("%s guessed **%s**: %d in the right place, and %d more misplaced.",
			name, last.Guess, last.Exact, last.Misplaced)
	}
	if game.Over() {
		comparison, err := t.compare(game)
		if err != nil {
			return chat.Reply{}, err
		}
		board.Secret, text = game.Secret(), text+comparison
	} else {
		board.Title = fmt.Sprintf("Guess %d of %d", len(turns)+1, games.Tries)
		board.Rows = append(board.Rows, render.MastermindRow{Marked: true})
	}
	reply := chat.Reply{Text: text, Files: []chat.File{ui.PictureFile("mastermind.png", render.Mastermind(board))}}
	reply.Buttons = mastermindButtons(game)
	return reply, nil
}

// compare ranks the player among the strategies, all against the same secret.
func (t mastermindGames) compare(game games.Game) (string, error) {
	books, err := t.books()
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
		turns, err := books[i].Play(game.Secret())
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

func mastermindButtons(game games.Game) [][]chat.Button {
	if game.Over() {
		return [][]chat.Button{{{Label: "New game", Call: chat.Do("mastermind-new"), Primary: true}}}
	}
	call := func(action string, args ...string) chat.Call {
		return chat.Do(action, append([]string{game.Record.ID}, args...)...).OnlyFor(game.Record.User)
	}
	var letters []chat.Button
	for letter := range strings.SplitSeq(engine.Classic().Letters(), "") {
		letters = append(letters, chat.Button{Label: letter, Call: call("mastermind-letter", letter)})
	}
	typed := game.Typed + strings.Repeat("·", len(game.Secret())-len(game.Typed))
	return [][]chat.Button{
		slices.Concat(letters[:3], []chat.Button{{Label: "Erase",
			Call: call("mastermind-erase"), Disabled: game.Typed == ""}}),
		letters[3:],
		{
			{Label: "Guess " + typed, Call: call("mastermind-guess"), Primary: true, Disabled: !game.TypedAll()},
			{Label: "Type", Call: call("mastermind-form")},
			{Label: "Give up", Call: call("mastermind-resign")},
		},
	}
}
