package solo

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/ui"
	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/mastermind"
	"github.com/gridbot/gridbot/internal/puzzle/words"
)

type mastermindView struct {
	// books holds every strategy's games, worked out while the first game is played.
	books func() ([]*engine.Book, error)
}

// Mastermind declares /mastermind play.
func Mastermind(b *boards.Boards) chat.Command {
	m := mastermindView{sync.OnceValues(mastermindBooks)}
	prepare := sync.OnceFunc(func() { go func() { _, _ = m.books() }() }) // The game's end reports any error.
	goal := func(req *chat.Request, s play.State) string {
		prepare()
		return chat.Escape(req.User.Name) + ", break my code. " + s.Task.Goal
	}
	stake := func(play.State) string { return "That ends the game, and shows the secret." }
	b.Add(play.Mastermind, boards.View{Goal: goal, Buttons: typeButton, Stake: stake, Verdict: m.end})
	start := func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		return b.Start(ctx, req, play.NewMastermind(req.GuildID))
	}
	guess := func(ctx context.Context, req *chat.Request) (play.State, error) {
		return b.Guess(ctx, boards.Actor(req), req.Arg(0), req.Text("guess"))
	}
	return chat.Command{
		Name:        "play",
		Description: "Break a hidden code, and see how you compare with five strategies",
		Options:     []chat.Option{chat.PrivateOption()},
		Examples:    []chat.Example{{}},
		Lane:        chat.Play,
		Run:         start,
		Actions: []chat.Action{
			{Name: "mastermind-form", Run: guessForm},
			{Name: "mastermind-typed", Run: b.Updating(guess), Lane: chat.Play},
			{Name: "mastermind-new", Run: start, Lane: chat.Play, NewMessage: true},
		},
	}
}

func typeButton(req *chat.Request, s play.State) []chat.Button {
	return []chat.Button{{Label: "Type", Call: chat.Do("mastermind-form", s.Board).OnlyFor(req.User.ID)}}
}

func guessForm(_ context.Context, req *chat.Request) (chat.Reply, error) {
	return chat.Reply{Form: &chat.Form{
		Title:  "Your guess",
		Call:   chat.Do("mastermind-typed", req.Arg(0)).OnlyFor(req.User.ID),
		Fields: []chat.Field{{Name: "guess", Label: words.MastermindRules(engine.Classic()), Placeholder: "AABB"}},
	}}, nil
}

func (m mastermindView) end(_ context.Context, req *chat.Request, s play.State) (chat.Reply, error) {
	game := s.Game.Board.(*mastermind.GameBoard)
	name, made := chat.Escape(req.User.Name), english.Count(len(game.Guesses), "guess")
	text := fmt.Sprintf("%s ran out of guesses. The secret was **%s**.", name, game.Secret)
	if game.Won() {
		text = fmt.Sprintf("%s broke the code **%s** in **%s**.", name, game.Secret, made) + boards.Effort(s)
	} else if game.Resigned {
		text = fmt.Sprintf("%s gave up after %s. The secret was **%s**.", name, made, game.Secret)
	}
	comparison, err := m.compare(game)
	return chat.Reply{
		Text:    text + comparison,
		Files:   []chat.File{ui.PictureFile("mastermind.png", s.Game.Snapshot())},
		Buttons: [][]chat.Button{{{Label: "New game", Call: chat.Do("mastermind-new"), Primary: true}}},
	}, err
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
func (m mastermindView) compare(game *mastermind.GameBoard) (string, error) {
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
