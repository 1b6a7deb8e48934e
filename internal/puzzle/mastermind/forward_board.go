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
	var names, solution []string
	for i, number := range task.Numbers(1, len(turns)) {
		names = append(names, number+"●", number+"○")
		solution = append(solution, strconv.Itoa(turns[i].Exact), strconv.Itoa(turns[i].Misplaced))
	}
	return scoringBoard{task.NewSlots(names, task.Numbers(0, len(secret)), solution), secret, turns}
}

// Keys offers no count that would give a guess more marks than letters.
func (b scoringBoard) Keys() [][]task.Key {
	rows := b.Slots.Keys()
	other, _ := strconv.Atoi(b.Values[b.At^1])
	for _, row := range rows {
		for i, key := range row {
			count, err := strconv.Atoi(key.Move)
			row[i].Disabled = err == nil && count+other > len(b.secret)
		}
	}
	return rows
}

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

func (b scoringBoard) Hint() task.Hint {
	return b.FillNext(func(slot int) string {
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
