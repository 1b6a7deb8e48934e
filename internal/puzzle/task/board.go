package task

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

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
		keys[i] = Key{Label: number, Move: number}
		if chosen(i + 1) {
			keys[i].Label, keys[i].Chosen = number+"✓", true
		}
	}
	return KeyRows(keys)
}

// SlotKey returns the key of a place for an entry. It shows that entry, and points at it if it is chosen.
func SlotKey(name, entry, move string, chosen bool) Key {
	gap := ""
	if chosen {
		gap = "▸"
	} else if utf8.RuneCountInString(entry) <= 1 { // With more, five keys would not fit across a phone.
		gap = " "
	}
	return Key{Label: name + gap + cmp.Or(entry, "?"), Move: move, Chosen: chosen}
}

// Numbers returns "from", "from+1" and so on, up to and including "to".
func Numbers(from, to int) []string {
	var numbers []string
	for n := from; n <= to; n++ {
		numbers = append(numbers, strconv.Itoa(n))
	}
	return numbers
}

// Number is how people know the item at an index.
func Number(index int) string { return strconv.Itoa(index + 1) }

// A View is what a message shows of a board, above its keys. A new picture is slow to reach a player, so entries
// go in the Text, or only on the keys, wherever they can be read as well there. Draw it before the next move.
type View struct {
	// Note is plain text that answers the last move. On most boards it names an entry that breaks a rule.
	Note string
	// Text is a few lines of markdown.
	Text string
	// Picture is nil on a board that is all text.
	Picture func() render.Picture
	// Shows is whatever the Picture takes from the moves. It is drawn again only when this changes,
	// and so never if it shows only the question.
	Shows string
	// Snapshot draws the entries too, if the Picture does not.
	Snapshot func() render.Picture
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
	// Labels holds the label of an option's key, and Short what a slot's key shows for that option.
	// By default, they are the option and its first letter.
	Labels, Short map[string]string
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
		shown := cmp.Or(s.Short[s.Values[i]], s.Values[i][:min(1, len(s.Values[i]))])
		slots = append(slots, SlotKey(name, shown, "slot"+strconv.Itoa(i), i == s.At))
	}
	for _, option := range s.options {
		options = append(options, Key{Label: cmp.Or(s.Labels[option], option), Move: option})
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
