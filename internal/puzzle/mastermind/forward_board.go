package mastermind

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// A scoringBoard has two slots for each guess: its letters in place, and those misplaced.
type scoringBoard struct {
	*task.Slots
	secret engine.Code
	turns  []engine.Turn
}

func newScoringBoard(secret engine.Code, turns []engine.Turn) task.Board {
	var names []string
	for _, number := range task.Numbers(1, len(turns)) {
		names = append(names, number+"●", number+"○")
	}
	return scoringBoard{task.NewSlots(names, task.Numbers(0, len(secret))), secret, turns}
}

func (b scoringBoard) Answer() string { return b.Joined(" ") }

func (b scoringBoard) View(bool) task.View {
	board := render.MastermindBoard{
		Title: fmt.Sprintf("Guess %d: how many %s?",
			b.At/2+1, [...]string{"are in place", "more are misplaced"}[b.At%2]),
		Detail: "Each letter of the secret counts once at most",
		Length: len(b.secret), Secret: b.secret,
	}
	for i, turn := range b.turns {
		turn.Exact, _ = strconv.Atoi(b.Values[2*i])
		turn.Misplaced, _ = strconv.Atoi(b.Values[2*i+1])
		board.Rows = append(board.Rows, render.MastermindRow{
			Turn: turn, Unanswered: b.Values[2*i] == "", Marked: i == b.At/2,
		})
	}
	return task.View{Picture: render.Mastermind(board)}
}

func (b scoringBoard) Hint() (task.Hint, bool) {
	var want []string
	for _, turn := range b.turns {
		want = append(want, strconv.Itoa(turn.Exact), strconv.Itoa(turn.Misplaced))
	}
	return b.FillNext(want, func(slot int) string {
		guess := b.turns[slot/2].Guess
		var exact, misplaced, spare []string
		for i := range guess {
			if guess[i] != b.secret[i] {
				spare = append(spare, string(b.secret[i]))
			}
		}
		for i, letter := range strings.Split(string(guess), "") {
			if guess[i] == b.secret[i] {
				exact = append(exact, letter)
			} else if at := slices.Index(spare, letter); at >= 0 {
				misplaced, spare = append(misplaced, letter), slices.Delete(spare, at, at+1)
			}
		}
		letters := cmp.Or(english.List([...][]string{exact, misplaced}[slot%2], "and"), "nothing")
		return fmt.Sprintf("Guess %d has %s %s.", slot/2+1, letters, [...]string{"in place", "misplaced"}[slot%2])
	})
}
