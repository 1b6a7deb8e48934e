package solitaire

import (
	"fmt"
	"image"
	"slices"
	"strconv"

	"github.com/gridbot/gridbot/internal/english"
)

// A table is the positions of consecutive steps, with 0 for a heap whose size is not known.
type table [][]int

func (t table) clone() table {
	clone := make(table, len(t))
	for step := range t {
		clone[step] = slices.Clone(t[step])
	}
	return clone
}

// written returns each size as text, with ? for one not known.
func (t table) written() [][]string {
	written := make([][]string, len(t))
	for step, heaps := range t {
		written[step] = slices.Repeat([]string{"?"}, len(heaps))
		for i, size := range heaps {
			if size > 0 {
				written[step][i] = strconv.Itoa(size)
			}
		}
	}
	return written
}

// A deduction is the size of a heap, from two neighbouring steps.
type deduction struct {
	at   image.Point // its heap and its step
	size int
	from int // the earlier step
}

// suppose fills in what follows for two steps if the new heap stands at a place, or returns nil if it cannot.
func (t table) suppose(place int) table {
	t = t.clone()
	before, after := t[0], t[1]
	if after[place] != 0 && after[place] != len(before) {
		return nil
	}
	after[place] = len(before)
	for old := range before {
		now := old
		if old >= place {
			now++
		}
		switch {
		case now >= len(after):
			before[old] = 1
		case before[old] == 0 && after[now] == 0:
		case before[old] == 0:
			before[old] = after[now] + 1
		case after[now] == 0:
			after[now] = before[old] - 1
		case after[now] != before[old]-1:
			return nil
		}
	}
	known := slices.DeleteFunc(slices.Clone(after), func(size int) bool { return size == 0 })
	if !slices.IsSortedFunc(known, func(a, b int) int { return b - a }) {
		return nil
	}
	return t
}

// deductions returns the sizes that are the same wherever the new heap of a step stands.
func (t table) deductions() (found []deduction) {
	for from := range len(t) - 1 {
		var ways []table
		for place := range t[from+1] {
			way := t[from : from+2].suppose(place)
			if way != nil {
				ways = append(ways, way)
			}
		}
		for y, heaps := range ways[0] {
			for x, size := range heaps {
				differs := func(way table) bool { return way[y][x] != size }
				if size > 0 && t[from+y][x] == 0 && !slices.ContainsFunc(ways, differs) {
					found = append(found, deduction{image.Pt(x, from+y), size, from})
				}
			}
		}
	}
	return found
}

func (t table) isDeducible() bool {
	t = t.clone()
	for found := t.deductions(); len(found) > 0; found = t.deductions() {
		for _, d := range found {
			t[d.at.Y][d.at.X] = d.size
		}
	}
	return !slices.Contains(slices.Concat(t...), 0)
}

// reason says why a deduction holds.
func (t table) reason(d deduction) string {
	before, after := len(t[d.from]), len(t[d.from+1])
	switch {
	case d.at.Y == d.from && d.size == 1:
		return fmt.Sprintf("%d heaps and a new one would make %d, but step %d has %d, so %s ran out",
			before, before+1, d.from+1, after, english.Count(before+1-after, "heap"))
	case d.at.Y == d.from:
		return fmt.Sprintf("leave out step %d's new heap of %d, and this heap has become its %d",
			d.from+1, before, d.size-1)
	case d.size == before:
		return fmt.Sprintf("step %d has %d heaps, so the new heap has %[2]d stones, and the order puts it here",
			d.from, before)
	}
	return fmt.Sprintf("the %d of step %d loses a stone, and with the new heap of %d in order, it comes here",
		d.size+1, d.from, before)
}
