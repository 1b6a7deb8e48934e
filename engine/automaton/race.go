package automaton

import "math/bits"

// A race classifies many rows of the puzzle side by side, one in each lane.
// All lanes go through a round of lines together, which vector instructions do
// four at a time. Between rounds, rows that are done give way to new ones.
const (
	lanes      = 32
	roundLines = 11
	rounds     = (DefaultLines - 1) / roundLines // a whole number: 9 rounds end on line 100
	maxWords   = 4                               // in the widest lanes
	headroom   = 3                               // blank bits at the top of a lane that a step needs
	lag        = 6                               // nearly every period divides it

	// batchRows is how many rows race between looks at the context.
	batchRows = 1 << 14
)

// A stripe holds one word of the line in every lane.
type stripe [lanes]uint64

// A laneSet has a bit for each lane.
type laneSet = uint32

// A batch is rows and room for what becomes of them.
type batch struct {
	rows     []Row
	verdicts []Verdict
	ends     []uint64 // if not nil: a line that the row repeats, or 0 if that is over a word wide
}

func (b *batch) noteEnd(i int32, words []uint64) {
	if b.ends != nil {
		if b.ends[i] = 0; len(words) == 1 {
			b.ends[i] = words[0]
		}
	}
}

// race decides the rows listed in waiting, and returns those that it could
// not: the rows too wide for any lane and, if deeper is set, those that are
// still running on line 100. It overwrites waiting.
func (b *batch) race(waiting []int32, deeper bool) (undecided []int32) {
	var memory [DefaultLines * maxWords]stripe
	clear(b.verdicts) // to Other
	for words := 1; words <= maxWords && len(waiting) > 0; words++ {
		h := heat{batch: b, waiting: waiting, tooWide: waiting[:0], now: memory[:words], trail: memory[words:]}
		h.run()
		waiting = h.tooWide
	}
	if deeper {
		waiting = waiting[:0]
		for i, verdict := range b.verdicts {
			if verdict == Other {
				waiting = append(waiting, int32(i))
			}
		}
	}
	return waiting
}

// A heat is a race in lanes of one width. Rows that outgrow it start again in the next.
type heat struct {
	*batch
	waiting, tooWide []int32
	row              [lanes]int32   // which row is in each lane
	now              []stripe       // the current line
	trail            []stripe       // the 99 lines before it, as a ring
	tops             [rounds]stripe // for each round of the ring, a bound on the last word of its lines
}

func (h *heat) run() {
	var (
		entered [rounds]laneSet // the lanes whose rows began with each round of the ring
		busy    laneSet
		shifts  stripe
	)
	for r := 0; ; r = (r + 1) % rounds {
		entered[r] = h.fill(^busy)
		if busy |= entered[r]; busy == 0 {
			return
		}
		repeated, overflowed := runRound(h.now, h.round(r), &h.tops[r], &shifts)
		overflowed &= busy
		repeated &= busy &^ overflowed
		expired := entered[(r+1)%rounds] &^ (overflowed | repeated)

		for set := overflowed; set != 0; set &= set - 1 {
			h.tooWide = append(h.tooWide, h.row[firstLane(set)])
		}
		for set := repeated; set != 0; set &= set - 1 {
			h.settle(firstLane(set), shifts[firstLane(set)] != 0)
		}
		for set := expired; set != 0; set &= set - 1 {
			h.expire(firstLane(set))
		}
		busy &^= overflowed | repeated | expired
		for i := range entered {
			entered[i] &= busy
		}
	}
}

func firstLane(set laneSet) int { return bits.TrailingZeros32(set) % lanes }

// fill puts waiting rows in free lanes, and returns the lanes that got one.
func (h *heat) fill(free laneSet) (filled laneSet) {
	now, rows, taken := h.now, h.rows, 0
	for _, i := range h.waiting {
		if free == filled {
			break
		}
		taken++
		row := &rows[i]
		if row.width > 64*len(now)-headroom {
			h.tooWide = append(h.tooWide, i)
			continue
		}
		lane := firstLane(free &^ filled)
		for w := range now {
			now[w][lane] = 0
			if w < len(row.words) {
				now[w][lane] = row.words[w]
			}
		}
		h.row[lane] = i
		filled |= 1 << lane
	}
	h.waiting = h.waiting[taken:]
	return filled
}

// settle records the verdict of a lane whose line has come before.
func (h *heat) settle(lane int, moved bool) {
	low, high := h.now[0][lane], uint64(0)
	for w := 1; w < len(h.now); w++ {
		high |= h.now[w][lane]
	}
	verdict := Blinking
	if moved {
		verdict = Gliding
	}
	if low|high == 0 {
		verdict = Vanishing
	}
	h.verdicts[h.row[lane]] = verdict
	if h.ends != nil {
		if high != 0 {
			low = 0
		}
		h.ends[h.row[lane]] = low
	}
}

// expire decides a lane that has reached line 100. Once a shape repeats every
// later one does, so it is enough to look for this line among the 99 before it.
func (h *heat) expire(lane int) {
	var memory, spare [maxWords + 1]uint64
	last := laneLine(h.now, lane, &memory)
	switch {
	case last.Shape.width == 0:
		h.settle(lane, false)
	case h.inTrail(lane, last.Shape): // One more period shows whether it moves.
		line := Line{Shape: Row{append(spare[:0], last.Shape.words...), last.Shape.width}}
		for (Rule{}).advance(&line); !line.Shape.Equal(last.Shape); {
			Rule{}.advance(&line)
		}
		h.settle(lane, line.Left != 0)
	}
}

// inTrail reports whether a lane has held shape. A line in the trail may have
// blanks before it, which multiply its value by a power of two.
func (h *heat) inTrail(lane int, shape Row) bool {
	words, low := len(h.now), shape.words[0]
	var top uint64
	if len(shape.words) == words {
		top = shape.words[words-1]
	}
	var memory [maxWords + 1]uint64
	for r := range rounds {
		if h.tops[r][lane%lanes] < top {
			continue // Every line of this round was narrower.
		}
		trail := h.round(r)
		for n := 0; n < len(trail); n += words {
			word := trail[n][lane%lanes]
			if word == low*(word&-word) && trail[n+words-1][lane%lanes] >= top &&
				laneLine(trail[n:n+words], lane, &memory).Shape.Equal(shape) {
				return true
			}
		}
	}
	return false
}

// round returns the lines of one round of the ring.
func (h *heat) round(r int) []stripe {
	size := roundLines * len(h.now)
	return h.trail[r*size:][:size]
}

// laneLine gathers one lane's line into memory.
func laneLine(line []stripe, lane int, memory *[maxWords + 1]uint64) Line {
	for w := range line {
		memory[w] = line[w][lane]
	}
	return trim(memory[:len(line)], 0)
}
