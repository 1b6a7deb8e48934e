package mastermind

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/render"
)

// Tries is how many guesses a game allows.
const Tries = 10

// The moves of a game, beside its letters.
const (
	MoveErase = "erase"
	MoveGuess = "guess"
)

// RandomSecret draws a code under the classic rules.
func RandomSecret(random *rand.Rand) engine.Code { return randomCode(random, engine.Classic()) }

// Game returns the task of breaking a secret under the classic rules. Its answer is the guesses that were made.
func Game(secret engine.Code) task.Task {
	rules := engine.Classic()
	return task.Task{
		Title:     "Break the code",
		Statement: rule(rules) + fmt.Sprintf("Find the secret in %d guesses.", Tries),
		Goal:      fmt.Sprintf("Find the secret in %d guesses. Tap four letters, and then Guess.", Tries),
		Solution:  string(secret),
		Picture:   (&GameBoard{Secret: secret}).draw,
		Board:     func() task.Board { return &GameBoard{Secret: secret} },
		Judge: func(answer []byte) (task.Verdict, error) {
			guesses, err := ReadGuesses(bytes.NewReader(answer), rules)
			game := &GameBoard{Secret: secret, Guesses: Codes(guesses), Resigned: true}
			return task.Right("", game.draw).Scoring(len(guesses), "").
				Unless(!game.Won(), "The secret was %s.", secret), err
		},
	}
}

// A GameBoard is a keypad, above which each guess is answered.
type GameBoard struct {
	Secret  engine.Code
	Guesses []engine.Code
	// Typed holds the letters of the next guess.
	Typed    string
	Resigned bool
}

// Won reports whether the secret was guessed.
func (b *GameBoard) Won() bool { return slices.Contains(b.Guesses, b.Secret) }

// Over implements [task.Responder].
func (b *GameBoard) Over() bool { return b.Won() || b.Resigned || len(b.Guesses) >= Tries }

// Repeats returns a mistake if a code was guessed before. That would tell nothing, so it costs no turn.
func (b *GameBoard) Repeats(code engine.Code) error {
	if earlier := slices.Index(b.Guesses, code); earlier >= 0 {
		return mistake.New("%s was your guess %d already", code, earlier+1)
	}
	return nil
}

// Keys implements [task.Board].
func (b *GameBoard) Keys() [][]task.Key {
	key := func(label, move string, enabled bool) task.Key {
		return task.Key{Label: label, Move: move, Chosen: move == MoveGuess, Disabled: !enabled || b.Over()}
	}
	var letters []task.Key
	for letter := range strings.SplitSeq(engine.Classic().Letters(), "") {
		letters = append(letters, key(peg(letter), letter, true))
	}
	missing := len(b.Secret) - len(b.Typed)
	canGuess := missing == 0 && b.Repeats(engine.Code(b.Typed)) == nil
	rows := task.KeyRows(letters)
	return [][]task.Key{
		append(rows[0], key("Erase", MoveErase, b.Typed != "")),
		// Guess grows with its label, so nothing stands after it.
		append(rows[1], key("Guess "+b.Typed+strings.Repeat("·", missing), MoveGuess, canGuess)),
	}
}

// Move implements [task.Board]. A whole code replaces what was typed.
func (b *GameBoard) Move(move string) {
	switch {
	case move == MoveErase:
		b.Typed = b.Typed[:len(b.Typed)-1]
	case move == MoveGuess:
		b.Guesses, b.Typed = append(b.Guesses, engine.Code(b.Typed)), ""
	case move == task.GiveUp:
		b.Typed, b.Resigned = "", true
	case len(move) == len(b.Secret):
		b.Typed = move
	case len(b.Typed) < len(b.Secret):
		b.Typed += move
	}
}

// Answer implements [task.Board].
func (b *GameBoard) Answer() string { return slice.Join(b.Guesses, " ") }

// View implements [task.Board].
func (b *GameBoard) View(bool) task.View {
	typed := engine.Code(b.Typed + strings.Repeat("?", len(b.Secret)-len(b.Typed)))
	next := pegLine(task.Number(len(b.Guesses)), typed, "**"+english.Count(Tries-len(b.Guesses), "try")+" left**")
	view := task.View{Text: turnLines(engine.Try(b.Secret, b.Guesses...)) + next + marksLegend, Snapshot: b.draw}
	if err := b.Repeats(engine.Code(b.Typed)); err != nil {
		view.Note = english.Sentence(err.Error())
	}
	return view
}

func (b *GameBoard) draw() render.Picture {
	rules, turns := engine.Classic(), engine.Try(b.Secret, b.Guesses...)
	board := render.MastermindBoard{
		Detail: words.MastermindRules(rules) + ", repeats allowed",
		Length: rules.Length, Secret: b.Secret, Rows: render.MastermindRows(rules, turns),
	}
	switch {
	case b.Won():
		board.Title = "Broken in " + english.Count(len(turns), "guess")
	case len(turns) >= Tries:
		board.Title = "Out of guesses"
	case b.Resigned:
		board.Title = "Given up"
	default:
		board.Title, board.Secret = fmt.Sprintf("Guess %d of %d", len(turns)+1, Tries), ""
		board.Rows = append(board.Rows, make([]render.MastermindRow, Tries-len(turns))...)
	}
	return render.Mastermind(board)
}
