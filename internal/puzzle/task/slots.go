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
