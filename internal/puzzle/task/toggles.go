package task

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
)

// Toggles are the keys and moves of a board with numbered unknowns. Each is
// Open at first, and then takes two values by turns.
type Toggles struct {
	// Values holds a character for each unknown.
	Values []byte
	values string
	labels map[byte]string
}

// Open is the value of a toggle that has not been set.
const Open = '?'

// NewToggles returns n open toggles. A key shows the label of its value.
func NewToggles(n int, values string, labels ...string) *Toggles {
	return &Toggles{
		Values: bytes.Repeat([]byte{Open}, n),
		values: values + string(Open),
		labels: map[byte]string{values[0]: labels[0], values[1]: labels[1], Open: string(Open)},
	}
}

// Keys implements [Board].
func (t *Toggles) Keys() [][]Key {
	keys := make([]Key, len(t.Values))
	for i, value := range t.Values {
		number := strconv.Itoa(i + 1)
		keys[i] = Key{Label: number + " " + t.labels[value], Move: number}
	}
	return KeyRows(keys)
}

// Move implements [Board].
func (t *Toggles) Move(move string) {
	number, _ := strconv.Atoi(move)
	t.Values[number-1] = t.values[(strings.IndexByte(t.values, t.Values[number-1])+1)%len(t.values)]
}

// Answer implements [Board].
func (t *Toggles) Answer() string {
	if slices.Contains(t.Values, Open) {
		return ""
	}
	return string(t.Values)
}

// Agrees reports whether every toggle that is set has the wanted value.
func (t *Toggles) Agrees(want []byte) bool {
	return slices.EqualFunc(t.Values, want, func(got, want byte) bool { return got == Open || got == want })
}

// Set returns the hint that gives an open toggle a value.
func (t *Toggles) Set(i int, value byte, why string) Hint {
	return Hint{slices.Repeat([]string{strconv.Itoa(i + 1)}, strings.IndexByte(t.values, value)+1), why}
}
