package task

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
)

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
