package task

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Slots are the keys and moves of a board on which each of several questions gets one of a few options.
// Picking an option moves on to the next open question.
type Slots struct {
	// Values holds the option picked for each slot, or "".
	Values []string
	// At is the slot that the next option goes to.
	At int
	// Short holds what a slot's key shows for an option, where that is not its first letter.
	Short          map[string]string
	names, options []string
}

// NewSlots returns empty slots with these names.
func NewSlots(names, options []string) *Slots {
	return &Slots{Values: make([]string, len(names)), names: names, options: options}
}

// Numbers returns "from", "from+1" and so on, up to and with "to".
func Numbers(from, to int) []string {
	var numbers []string
	for n := from; n <= to; n++ {
		numbers = append(numbers, strconv.Itoa(n))
	}
	return numbers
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
	if open := slices.Index(slices.Concat(s.Values[s.At:], s.Values), ""); open >= 0 {
		s.At = (s.At + open) % len(s.Values)
	}
}

// Joined returns the options with a separator between them, or "" while a slot is open.
func (s *Slots) Joined(separator string) string {
	if slices.Contains(s.Values, "") {
		return ""
	}
	return strings.Join(s.Values, separator)
}

// Agrees reports whether every option picked so far is the wanted one.
func (s *Slots) Agrees(want []string) bool {
	return slices.EqualFunc(s.Values, want, func(got, want string) bool { return got == "" || got == want })
}

// Fill returns the hint that puts an option in a slot.
func (s *Slots) Fill(slot int, option, why string) Hint {
	if slot == s.At {
		return Hint{[]string{option}, why}
	}
	return Hint{[]string{"slot" + strconv.Itoa(slot), option}, why}
}

// FillNext is [Hinter.Hint] for slots that do not depend on each other.
func (s *Slots) FillNext(want []string, why func(slot int) string) (Hint, bool) {
	slot := slices.Index(s.Values, "")
	if slot < 0 || !s.Agrees(want) {
		return Hint{}, s.Agrees(want)
	}
	return s.Fill(slot, want[slot], why(slot)), true
}
