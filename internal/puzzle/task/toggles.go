package task

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
)

// Toggles are the keys and moves of a board with a few unknowns, each of which has one of two values.
//
// If there is room, an unknown has a key for each value, which sets that value or takes it away. If not, it has
// one key, which takes it from Open to the value of the brush, then to the other value, and then back.
// The moves are an unknown's number with a value, its number alone, and a value alone to pick the brush.
type Toggles struct {
	// Values holds a character for each unknown, and Solution the right one.
	Values   []byte
	Solution string
	Brush    byte
	names    []string
	choices  [2]Choice
}

// A Choice is one of the two values of a toggle.
type Choice struct {
	Value byte
	// Offer follows an unknown's name on the key that would set the value, and Set on a key that shows it.
	Offer, Set string
	// Brush is the label of the key that picks its brush.
	Brush string
}

// Open is the value of a toggle that has not been set.
const Open = '?'

// NewToggles returns open toggles with these names.
func NewToggles(names []string, first, second Choice, solution string) *Toggles {
	return &Toggles{bytes.Repeat([]byte{Open}, len(names)), solution, first.Value, names, [2]Choice{first, second}}
}

func (t *Toggles) hasPairs() bool { return 2*len(t.Values) <= MaxKeys }

// Keys implements [Board].
func (t *Toggles) Keys() (rows [][]Key) {
	if !t.hasPairs() {
		return t.brushKeys()
	}
	for from := 0; from < len(t.Values); from += KeysPerRow {
		rows = append(rows, t.PairKeys(from, min(from+KeysPerRow, len(t.Values)))...)
	}
	return rows
}

// PairKeys returns a row of keys for each value of some unknowns.
func (t *Toggles) PairKeys(from, to int) [][]Key {
	rows := make([][]Key, len(t.choices))
	for row, choice := range t.choices {
		for i := from; i < to; i++ {
			key := Key{Label: t.names[i] + choice.Offer, Move: Number(i) + string(choice.Value)}
			if t.Values[i] == choice.Value {
				key.Label, key.Chosen = t.names[i]+choice.Set, true
			}
			rows[row] = append(rows[row], key)
		}
	}
	return rows
}

func (t *Toggles) brushKeys() [][]Key {
	var unknowns, brushes []Key
	shown := map[byte]string{Open: " ?"}
	for _, choice := range t.choices {
		key := Key{Label: choice.Brush, Move: string(choice.Value)}
		if choice.Value == t.Brush {
			key.Label, key.Chosen = "▸"+key.Label, true
		}
		brushes, shown[choice.Value] = append(brushes, key), choice.Set
	}
	for i, value := range t.Values {
		unknowns = append(unknowns, Key{Label: t.names[i] + shown[value], Move: Number(i)})
	}
	if len(unknowns) > MaxKeys-KeysPerRow { // The brushes can have no row of their own.
		return KeyRows(append(unknowns, brushes...))
	}
	return append(KeyRows(unknowns), brushes)
}

// Move implements [Board].
func (t *Toggles) Move(move string) {
	named := strings.TrimLeft(move, "0123456789")
	if named == move {
		t.Brush = move[0]
		return
	}
	number, _ := strconv.Atoi(strings.TrimSuffix(move, named))
	cycle := []byte{Open, t.choices[0].Value, t.choices[1].Value}
	switch {
	case named != "":
		cycle = []byte{Open, named[0]}
	case t.Brush != cycle[1]:
		slices.Reverse(cycle[1:])
	}
	at := max(0, slices.Index(cycle, t.Values[number-1]))
	t.Values[number-1] = cycle[(at+1)%len(cycle)]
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
	number, value := Number(i), t.Solution[i:i+1]
	switch {
	case t.hasPairs():
		return Hint{[]string{number + value}, why}
	case value[0] == t.Brush:
		return Hint{[]string{number}, why}
	}
	return Hint{[]string{value, number}, why}
}
