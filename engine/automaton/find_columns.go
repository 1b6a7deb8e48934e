package automaton

import "math/bits"

// Draw an object of period P as P lines, each moved back by its share of the
// shift, so that the object stands upright and the first line follows the last.
// A column is then P bits, with line 0 the lowest. Which column may come next
// depends only on the last few: twice as many as the rule's radius.

// A window is those last columns, as a number of 128 bits. It holds line after
// line from the lowest bits up, and in each line the newest square is the lowest.
type window struct{ low, high uint64 }

const windowBits = 128

// with returns w with some bits set, from bit at upwards.
func (w window) with(set uint64, at uint) window {
	return window{w.low | set<<at, w.high | set<<(at-64) | set>>(64-at)} // A shift out of range gives 0.
}

func (w window) isBlank() bool { return w.low|w.high == 0 }

// A strip is a few successive lines of a window. It is small enough that a table
// can tell in which ways it may go on and still come to a blank end. Looking that
// far ahead spares the search nearly all of its dead ends.
const (
	maxStripLines = 5
	maxStripBits  = 20
)

// A columnRule says which columns may follow a window, for one rule, period and shift.
type columnRule struct {
	period int
	width  uint   // columns in a window
	height int    // lines in a strip
	cycle  int    // after so many lines, the lines' shares of the shift repeat
	older  window // all squares but those of the newest column
	// tables has, for the strip that starts at each line, a set of the columns that may follow it.
	tables [MaxPeriod][]uint32
}

// newColumnRule builds its tables in up to half of the memory, and returns the rest.
func newColumnRule(truth truthTable, radius, period, shift int, memory []uint32) (*columnRule, []uint32) {
	c := &columnRule{period: period, width: uint(2 * radius), height: 2, cycle: 1}
	for c.cycle*shift%period != 0 {
		c.cycle++
	}
	for height := 3; height <= min(period, maxStripLines, maxStripBits/(2*radius)); height++ {
		if tablesAndQueue := (height + 1) << (2 * radius * height); tablesAndQueue <= len(memory)/2 {
			c.height = height
		}
	}

	// On line t, an object has moved t*shift/period squares, rounded down. Adding the radius to each
	// step keeps it positive, and makes it the bit of the next line that lies below a neighbourhood.
	moved := func(t int) int { return t * (shift + radius*period) / period }
	made := map[[maxStripLines]int][]uint32{} // There are at most as many as a strip has lines.
	for t := range period {
		c.older = c.older.with(1<<c.width-2, uint(t)*c.width)
		var below [maxStripLines]int
		for i := range c.height - 1 {
			below[i] = moved(t+i+1) - moved(t+i)
		}
		if made[below] == nil {
			size := 1 << (2 * radius * c.height)
			made[below], memory = memory[:size], memory[size:]
			c.fillTable(made[below], &truth, below, memory[:0])
		}
		c.tables[t] = made[below]
	}
	return c, memory
}

// fillTable works backwards from the blank strip, to every strip that can lead to it.
func (c *columnRule) fillTable(table []uint32, truth *truthTable, below [maxStripLines]int, queue []uint32) {
	clear(table)
	table[0] = 1
	var strip, column uint32
	// extend puts a square before each line of the strip from line i up, in every way that the rule allows.
	var extend func(i int, lineBelow, earlier uint32)
	extend = func(i int, lineBelow, earlier uint32) {
		if i < 0 {
			if table[earlier] == 0 {
				queue = append(queue, earlier)
			}
			table[earlier] |= 1 << column
			return
		}
		for line := strip >> (uint(i) * c.width) & (1<<c.width - 1); line < 2<<c.width; line += 1 << c.width {
			if i == c.height-1 || uint32(truth[line]) == lineBelow>>below[i]&1 {
				extend(i-1, line, earlier<<c.width|line>>1)
			}
		}
	}
	for queue = append(queue, 0); len(queue) > 0; queue = queue[1:] {
		strip, column = queue[0], 0
		for i := range c.height {
			column |= strip >> (uint(i) * c.width) & 1 << i
		}
		extend(c.height-1, 0, 0)
	}
}

// rotate returns the window as it is a line later: line 0 goes to the end.
func (c *columnRule) rotate(w window) window {
	rest := window{w.low>>c.width | w.high<<(64-c.width), w.high >> c.width}
	return rest.with(w.low&(1<<c.width-1), uint(c.period-1)*c.width)
}

// nextPhase returns the next rotation of a window that has the same future.
func (c *columnRule) nextPhase(w window) window {
	for range c.cycle {
		w = c.rotate(w)
	}
	return w
}

// leastPhase returns the one window that stands for all phases of w.
func (c *columnRule) leastPhase(w window) window {
	least := w
	for t := c.cycle; t < c.period; t += c.cycle {
		if w = c.nextPhase(w); w.high < least.high || w.high == least.high && w.low < least.low {
			least = w
		}
	}
	return least
}

// add returns the window after one more column.
func (c *columnRule) add(w window, column uint32) window {
	w = window{w.low << 1 & c.older.low, (w.high<<1 | w.low>>63) & c.older.high}
	for ; column != 0; column &= column - 1 {
		w = w.with(1, uint(bits.TrailingZeros32(column))*c.width)
	}
	return w
}

// newest returns the last column of a window.
func (c *columnRule) newest(w window) (column uint32) {
	for t := range c.period {
		column |= uint32(w.low&1) << t
		w = c.rotate(w)
	}
	return column
}

// choices holds, for each strip of a window, its entry in the table.
type choices [MaxPeriod]uint32

func (c *columnRule) choicesAfter(w window) (after choices) {
	if c.period == 1 {
		w = w.with(w.low, c.width) // The strip is the only line, twice.
	}
	for t, table := range c.tables[:c.period] {
		after[t] = table[w.low&uint64(len(table)-1)]
		w = c.rotate(w)
	}
	return after
}

// allows reports whether a column suits the strips that start at line from or later.
func (c *columnRule) allows(after *choices, column uint32, from int) bool {
	twice := uint64(column) | uint64(column)<<c.period
	for t := from; t < c.period; t++ {
		if after[t]>>(twice>>t&(1<<c.height-1))&1 == 0 {
			return false
		}
	}
	return true
}

// eachColumn calls visit with every column that may follow a window, until it returns false.
func (c *columnRule) eachColumn(w window, visit func(column uint32) bool) {
	after := c.choicesAfter(w)
	// A partial column suits the strips before line next, and has only their squares.
	type partial struct{ column, next uint32 }
	var stack [1<<maxStripLines + MaxPeriod]partial
	n := 0
	for set := after[0]; set != 0; set &= set - 1 {
		stack[n] = partial{uint32(bits.TrailingZeros32(set)), 1}
		n++
	}
	newSquare := uint32(1) << (c.height - 1)
	for n > 0 {
		n--
		p := stack[n]
		if int(p.next)+c.height > c.period { // The remaining strips wrap round to line 0.
			if column := p.column & (1<<c.period - 1); c.allows(&after, column, int(p.next)-1) && !visit(column) {
				return
			}
			continue
		}
		set := after[p.next] >> (p.column >> p.next)
		stack[n] = partial{p.column, p.next + 1}
		n += int(set & 1)
		stack[n] = partial{p.column | newSquare<<p.next, p.next + 1}
		n += int(set >> newSquare & 1)
	}
}

// firstLine returns line 0 of the pattern that passes through these windows, each given in any phase.
func (c *columnRule) firstLine(path []window) Row {
	var filled []bool
	var w window
	for _, next := range path {
		after := c.choicesAfter(w)
		for c.add(w, c.newest(next)) != next || !c.allows(&after, c.newest(next), 0) {
			next = c.nextPhase(next)
		}
		w, filled = next, append(filled, next.low&1 == 1)
	}
	return NewRow(filled)
}
