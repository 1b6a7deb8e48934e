package task

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/render"
)

// A Board is a task as it is played with buttons. A puzzle supplies only this;
// undoing, saving and checking are written once, in [Game] and its callers.
type Board interface {
	// Keys returns up to four rows of five. Their number and places never change.
	Keys() [][]Key
	// Move makes the move of a key that is not disabled.
	Move(move string)
	// View shows the board. Unless assisted, it does not show whether the entries are right.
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

// Numbers returns "from", "from+1" and so on, up to and including "to".
func Numbers(from, to int) []string {
	var numbers []string
	for n := from; n <= to; n++ {
		numbers = append(numbers, strconv.Itoa(n))
	}
	return numbers
}

// AddOrRemove takes an entry out of a list, or appends it if it is not there, as a second tap undoes the first.
func AddOrRemove[T comparable](list []T, entry T) []T {
	if i := slices.Index(list, entry); i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return append(list, entry)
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

// Slots are the keys and moves of a board on which each of several questions gets one of a few options.
// Picking an option moves on to the next open question.
type Slots struct {
	// Values holds the option picked for each slot, or "".
	Values []string
	// At is the slot that the next option goes to.
	At int
	// Short holds what a slot's key shows for an option, where that is not its first letter.
	Short map[string]string
	// Solution holds the right option for each slot. A board without hints has none.
	Solution       []string
	names, options []string
}

// NewSlots returns empty slots with these names.
func NewSlots(names, options, solution []string) *Slots {
	return &Slots{Values: make([]string, len(names)), Solution: solution, names: names, options: options}
}

// Keys implements [Board].
func (s *Slots) Keys() [][]Key {
	var slots, options []Key
	for i, name := range s.names {
		label := name + " " + cmp.Or(s.Short[s.Values[i]], (s.Values[i] + "?")[:1])
		slots = append(slots, Key{Label: label, Move: "slot" + strconv.Itoa(i), Chosen: i == s.At})
	}
	for _, option := range s.options {
		options = append(options, Key{Label: option, Move: option})
	}
	return append(KeyRows(slots), KeyRows(options)...)
}

// Move implements [Board].
func (s *Slots) Move(move string) {
	if slot, ok := strings.CutPrefix(move, "slot"); ok {
		s.At, _ = strconv.Atoi(slot)
		return
	}
	s.Values[s.At] = move
	open := slices.Index(slices.Concat(s.Values[s.At:], s.Values), "")
	if open >= 0 {
		s.At = (s.At + open) % len(s.Values)
	}
}

// IsFull reports whether every slot has an option.
func (s *Slots) IsFull() bool { return !slices.Contains(s.Values, "") }

// Answer implements [Board], with a space between the options.
func (s *Slots) Answer() string {
	if !s.IsFull() {
		return ""
	}
	return strings.Join(s.Values, " ")
}

// Wrong implements [Hinter].
func (s *Slots) Wrong() (names []string) {
	for i, right := range s.Solution {
		if s.Values[i] != "" && s.Values[i] != right {
			names = append(names, s.names[i])
		}
	}
	return names
}

// Erase implements [Hinter].
func (s *Slots) Erase(name string) { s.Values[slices.Index(s.names, name)] = "" }

// Fill returns the hint that puts the right option in a slot.
func (s *Slots) Fill(slot int, why string) Hint {
	if slot == s.At {
		return Hint{[]string{s.Solution[slot]}, why}
	}
	return Hint{[]string{"slot" + strconv.Itoa(slot), s.Solution[slot]}, why}
}

// FillNext is [Hinter.Hint] for slots that do not depend on each other.
func (s *Slots) FillNext(why func(slot int) string) Hint {
	slot := slices.Index(s.Values, "")
	if slot < 0 {
		return Hint{}
	}
	return s.Fill(slot, why(slot))
}

// Toggles are the keys and moves of a board with a few unknowns. Each tap takes one from Open to the first of
// two values, then to the second, and then back.
type Toggles struct {
	// Values holds a character for each unknown, and Solution the right one.
	Values   []byte
	Solution string
	names    []string
	cycle    string
	labels   []rune
}

// Open is the value of a toggle that has not been set.
const Open = '?'

// NewToggles returns open toggles with these names. Values has two characters, and labels what a key shows for each.
func NewToggles(names []string, values, labels, solution string) *Toggles {
	return &Toggles{
		Values: bytes.Repeat([]byte{Open}, len(names)), Solution: solution,
		names: names, cycle: string(Open) + values, labels: []rune(string(Open) + labels),
	}
}

// tapsTo counts the taps that take an open toggle to a value.
func (t *Toggles) tapsTo(value byte) int { return strings.IndexByte(t.cycle, value) }

// Keys implements [Board].
func (t *Toggles) Keys() [][]Key {
	keys := make([]Key, len(t.Values))
	for i, value := range t.Values {
		keys[i] = Key{Label: t.names[i] + " " + string(t.labels[t.tapsTo(value)]), Move: strconv.Itoa(i + 1)}
	}
	return KeyRows(keys)
}

// Move implements [Board].
func (t *Toggles) Move(move string) {
	number, _ := strconv.Atoi(move)
	t.Values[number-1] = t.cycle[(t.tapsTo(t.Values[number-1])+1)%len(t.cycle)]
}

// Answer implements [Board].
func (t *Toggles) Answer() string {
	if slices.Contains(t.Values, Open) {
		return ""
	}
	return string(t.Values)
}

// Wrong implements [Hinter].
func (t *Toggles) Wrong() (names []string) {
	for i, value := range t.Values {
		if value != Open && value != t.Solution[i] {
			names = append(names, t.names[i])
		}
	}
	return names
}

// Erase implements [Hinter].
func (t *Toggles) Erase(name string) { t.Values[slices.Index(t.names, name)] = Open }

// Set returns the hint that gives an open toggle its right value.
func (t *Toggles) Set(i int, why string) Hint {
	return Hint{slices.Repeat([]string{strconv.Itoa(i + 1)}, t.tapsTo(t.Solution[i])), why}
}
