package automaton

import (
	"cmp"
	"slices"
)

// An Object is an oscillator or a glider that has no independent parts.
type Object struct {
	Shape   Row `json:"shape"` // its smallest phase
	Period  int `json:"period"`
	Shift   int `json:"shift"`   // squares moved in one period, positive to the right
	Count   int `json:"count"`   // how many rows of the census end as it, alone or beside others
	Example Row `json:"example"` // of those rows, the one with the fewest filled squares
}

// compareRows puts the narrower row first, and then the emptier one.
func compareRows(a, b Row) int {
	if a.width != b.width {
		return cmp.Compare(a.width, b.width)
	}
	return cmp.Or(cmp.Compare(a.Count(), b.Count()), slices.Compare(a.words, b.words))
}

// identify follows a shape that is known to come back.
func (r Rule) identify(shape Row) Object {
	o, line := Object{Shape: shape}, shape.Line()
	for o.Period == 0 || !line.Shape.Equal(shape) {
		r.advance(&line)
		o.Period++
		if compareRows(line.Shape, o.Shape) < 0 {
			o.Shape = line.Shape.Line().Shape
		}
	}
	o.Shape, o.Shift = o.Shape.Line().Shape, line.Left
	return o
}

// split cuts a shape that is known to come back into two that would each do
// the same alone, if it can.
func (r Rule) split(shape Row) (left, right Row, ok bool) {
	for cut := 1; cut < shape.width; cut++ {
		if shape.Filled(cut-1) && !shape.Filled(cut) {
			a, b := shape.Slice(0, cut).Line(), shape.Slice(cut, shape.width).Line()
			b.Left += cut
			if r.independent(shape, a, b) {
				return a.Shape, b.Shape, true
			}
		}
	}
	return Row{}, Row{}, false
}

// independent reports whether a and b, run apart, keep a gap between them and
// add up to shape on every line of its period.
func (r Rule) independent(shape Row, a, b Line) bool {
	whole, first := shape.Line(), a.Shape
	a, b = a.clone(), b.clone()
	for {
		near := b.Left-a.Right() < 2*r.Radius() // Otherwise no square can see both.
		r.advance(&whole)
		r.advance(&a)
		r.advance(&b)
		if a.Shape.width == 0 || b.Shape.width == 0 || a.Right() >= b.Left {
			return false
		}
		if near {
			if sum := overlay([]Line{a, b}); sum.Left != whole.Left || !sum.Shape.Equal(whole.Shape) {
				return false
			}
		}
		if whole.Shape.Equal(shape) {
			return a.Shape.Equal(first)
		}
	}
}
