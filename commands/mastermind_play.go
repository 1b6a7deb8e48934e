package commands

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/mastermind"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/render"
)

// A mastermindTable runs games. A button names its game, and the secret stays in the database.
type mastermindTable struct {
	store *store.Store
	// books holds every strategy's games, worked out when the first game ends.
	books func() ([]*engine.Book, error)
}

func mastermindPlayCommand(env Env) chat.Command {
	table := mastermindTable{env.Store, sync.OnceValues(mastermindBooks)}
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

func (t mastermindTable) start(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	rules := engine.Classic()
	record := store.Game{ID: req.ID, Server: req.GuildID, User: req.User.ID, Started: req.Time}
	for range rules.Length {
		record.Secret += string(rules.Letters()[rand.IntN(rules.Colors)])
	}
	if err := t.store.Update(ctx, func(tx *store.Tx) error { return tx.SaveGame(record) }); err != nil {
		return chat.Reply{}, err
	}
	return t.show(loadMastermindGame(record), req.User)
}

// move changes the request's game, unless it is over, and returns it as it then stands.
func (t mastermindTable) move(ctx context.Context, req *chat.Request, change func(*mastermindGame) error) (game mastermindGame, err error) {
	err = t.store.Update(ctx, func(tx *store.Tx) error {
		record, err := tx.Game(req.Arg(0))
		if errors.Is(err, store.ErrNotFound) || err == nil && record.User != req.User.ID {
			return mistake.New("this game is no longer kept; start another with /mastermind play")
		}
		if game = loadMastermindGame(record); err != nil || game.over() {
			return err
		}
		if err := change(&game); err != nil {
			return err
		}
		return tx.SaveGame(game.stored())
	})
	return game, err
}

func (t mastermindTable) pressLetter(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	return t.editDraft(ctx, req, func(game *mastermindGame) error {
		if letter := req.Arg(1); !game.draftIsFull() && len(letter) == 1 && strings.Contains(engine.Classic().Letters(), letter) {
			game.draft += letter
		}
		return nil
	})
}

func (t mastermindTable) erase(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	return t.editDraft(ctx, req, func(game *mastermindGame) error {
		game.draft = game.draft[:max(0, len(game.draft)-1)]
		return nil
	})
}

// editDraft leaves the picture alone: the draft shows on the button that plays it.
func (t mastermindTable) editDraft(ctx context.Context, req *chat.Request, edit func(*mastermindGame) error) (chat.Reply, error) {
	game, err := t.move(ctx, req, edit)
	if err != nil {
		return chat.Reply{}, err
	}
	if game.over() { // The last redraw may have been lost.
		return t.redraw(game, req.User)
	}
	return chat.Reply{Update: true, ButtonsOnly: true, Buttons: mastermindButtons(game)}, nil
}

func (t mastermindTable) openForm(_ context.Context, req *chat.Request) (chat.Reply, error) {
	return chat.Reply{Form: &chat.Form{
		Title:  "Your guess",
		Call:   chat.Do("mastermind-guess", req.Arg(0), "typed").OnlyFor(req.User.ID),
		Fields: []chat.Field{{Name: "guess", Label: words.MastermindRules(engine.Classic()), Placeholder: "AABB"}},
	}}, nil
}

func (t mastermindTable) guess(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	game, err := t.move(ctx, req, func(game *mastermindGame) error {
		typed := game.draft
		if req.Arg(1) == "typed" {
			typed = req.Text("guess")
		} else if !game.draftIsFull() {
			return nil // pressed twice
		}
		code, err := mastermind.ParseSecret(typed, engine.Classic())
		if err != nil {
			return err
		}
		return game.guess(code)
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return t.redraw(game, req.User)
}

func (t mastermindTable) resign(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	game, err := t.move(ctx, req, func(game *mastermindGame) error {
		game.resigned = true
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return t.redraw(game, req.User)
}

func (t mastermindTable) redraw(game mastermindGame, player chat.User) (chat.Reply, error) {
	reply, err := t.show(game, player)
	reply.Update = true
	return reply, err
}

func (t mastermindTable) show(game mastermindGame, player chat.User) (chat.Reply, error) {
	rules, turns := engine.Classic(), engine.Try(game.secret(), game.guesses...)
	board := render.MastermindBoard{Length: rules.Length, Rows: render.MastermindRows(rules, turns)}
	name, made := chat.Escape(player.Name), english.Count(len(turns), "guess")
	board.Detail = words.MastermindRules(rules) + ", repeats allowed"

	var text string
	switch {
	case game.won():
		board.Title, text = "Broken in "+made, fmt.Sprintf("%s broke the code **%s** in **%s**.", name, game.secret(), made)
	case game.resigned:
		board.Title, text = "Given up", fmt.Sprintf("%s gave up after %s. The secret was **%s**.", name, made, game.secret())
	case game.over():
		board.Title, text = "Out of guesses", fmt.Sprintf("%s ran out of guesses. The secret was **%s**.", name, game.secret())
	case len(turns) == 0:
		text = fmt.Sprintf("%s, break my code: %s. Press four letters and then Guess, or type them.", name, board.Detail)
	default:
		last := turns[len(turns)-1]
		text = fmt.Sprintf("%s guessed **%s**: %d in the right place, and %d more misplaced.", name, last.Guess, last.Exact, last.Misplaced)
	}
	if game.over() {
		comparison, err := t.compare(game)
		if err != nil {
			return chat.Reply{}, err
		}
		board.Secret, text = game.secret(), text+comparison
	} else {
		board.Title = fmt.Sprintf("Guess %d of %d", len(turns)+1, mastermindTries)
		board.Rows = append(board.Rows, render.MastermindRow{Marked: true})
	}
	reply := mastermindReply(text, render.Mastermind(board))
	reply.Buttons = mastermindButtons(game)
	return reply, nil
}

// compare ranks the player among the strategies, all against the same secret.
func (t mastermindTable) compare(game mastermindGame) (string, error) {
	books, err := t.books()
	if err != nil {
		return "", err
	}
	type entry struct {
		name    string
		guesses int
	}
	var entries []entry
	if game.won() {
		entries = append(entries, entry{"you", len(game.guesses)})
	}
	beaten, tied := 0, 0
	for i, strategy := range engine.Strategies() {
		turns, err := books[i].Play(game.secret())
		if err != nil {
			return "", err
		}
		entries = append(entries, entry{string(strategy), len(turns)})
		if len(turns) > len(game.guesses) {
			beaten++
		} else if len(turns) == len(game.guesses) {
			tied++
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return a.guesses - b.guesses })

	var table strings.Builder
	for _, entry := range entries {
		fmt.Fprintf(&table, "%-8s%2d %s\n", entry.name, entry.guesses, strings.Repeat("■", entry.guesses))
	}
	verdict := " The strategies take this many guesses:"
	if game.won() {
		verdict = fmt.Sprintf(" That beats %d of the %d strategies, and ties with %d.", beaten, len(books), tied)
	}
	return verdict + "\n" + chat.Block(table.String()), nil
}

func mastermindButtons(game mastermindGame) [][]chat.Button {
	if game.over() {
		return [][]chat.Button{{{Label: "New game", Call: chat.Do("mastermind-new"), Primary: true}}}
	}
	call := func(action string, args ...string) chat.Call {
		return chat.Do(action, append([]string{game.record.ID}, args...)...).OnlyFor(game.record.User)
	}
	var letters []chat.Button
	for letter := range strings.SplitSeq(engine.Classic().Letters(), "") {
		letters = append(letters, chat.Button{Label: letter, Call: call("mastermind-letter", letter)})
	}
	draft := game.draft + strings.Repeat("·", len(game.secret())-len(game.draft))
	return [][]chat.Button{
		slices.Concat(letters[:3], []chat.Button{{Label: "Erase", Call: call("mastermind-erase"), Disabled: game.draft == ""}}),
		letters[3:],
		{
			{Label: "Guess " + draft, Call: call("mastermind-guess"), Primary: true, Disabled: !game.draftIsFull()},
			{Label: "Type", Call: call("mastermind-form")},
			{Label: "Give up", Call: call("mastermind-resign")},
		},
	}
}
