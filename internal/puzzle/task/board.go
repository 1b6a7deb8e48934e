package task

import (
	"slices"
	"strconv"

	"github.com/gridbot/gridbot/render"
)

// A Board is a task as it is played with buttons. A puzzle supplies only this;
// undoing, saving and checking are written once, in [Game] and its callers.
type Board interface {
	// Keys returns up to four rows of five. Their number and places never change.
	Keys() [][]Key
	// Move makes the move of a key that is not disabled.
	Move(move string)
	// View shows the board. Unless assisted, it tells nothing of how right the entries are.
	View(assisted bool) View
	// Answer returns the entries as the task's judge reads them, or "" while they are unfinished.
	Answer() string
}

// A Key is a button of a board.
type Key struct {
	Label string
	// Move has no space or "+", and does not start with "-" or "!".
	// Boards are stored as their moves, so its meaning may never change.
	Move             string
	Chosen, Disabled bool
}

// KeysPerRow and MaxKeys are what a message has room for, above the row of Undo and Check.
const (
	KeysPerRow = 5
	MaxKeys    = 4 * KeysPerRow
)

// KeyRows sets keys in as few rows as hold them, evenly filled.
func KeyRows(keys []Key) [][]Key {
	rows := (len(keys) + KeysPerRow - 1) / KeysPerRow
	return slices.Collect(slices.Chunk(keys, (len(keys)+rows-1)/rows))
}

// NumberKeys returns rows of keys from 1 to last, each of which is its own move.
func NumberKeys(last int, chosen func(number int) bool) [][]Key {
	keys := make([]Key, last)
	for i, number := range Numbers(1, last) {
		keys[i] = Key{Label: number, Move: number, Chosen: chosen(i + 1)}
	}
	return KeyRows(keys)
}

// Numbers returns "from", "from+1" and so on, up to and with "to".
func Numbers(from, to int) []string {
	var numbers []string
	for n := from; n <= to; n++ {
		numbers = append(numbers, strconv.Itoa(n))
	}
	return numbers
}

// A View is a board's picture, which says what to do.
type View struct {
	Picture render.Picture
	// Note is plain text that answers the last move. On most boards it names an entry that breaks a rule.
	Note string
}

// A Responder is a board that responds to each try itself, so that none can be taken back.
type Responder interface {
	// Over reports whether the game has ended, and its answer is to be judged.
	Over() bool
}
