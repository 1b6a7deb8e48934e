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
	batchRows = 1 << 13
)

// A stripe holds one word of the line in every lane.
type stripe [lanes]uint64

// A laneSet has a bit for each lane.
type laneSet = uint32

func firstLane(set laneSet) uint { return uint(bits.TrailingZeros64(uint64(set)|1<<63)) % lanes }

// A batch is rows and room for what becomes of them.
type batch struct {
	rows     []Row
	verdicts []Verdict
	ends     []uint64 // if not nil: a line that the row repeats, or 0 if that is over a word wide
}

// race decides the rows listed in queue by line 100. It returns, in the memory
// of queue, those that are too wide for any lane, and leaves them as Other.
func (b batch) race(queue []int32) (tooWide []int32) {
	clear(b.verdicts)
	var memory [DefaultLines * maxWords]stripe
	for words := 1; words <= maxWords && len(queue) > 0; words++ {
		h := heat{batch: b, queue: queue, now: memory[:words], trail: memory[words:]}
		h.run()
		queue = queue[:h.deferred]
	}
	return queue
}

// A heat is a race in lanes of one width. Rows that outgrow it start again in the next.
type heat struct {
	batch
	queue    []int32
	taken    int // queue[taken:] are waiting
	deferred int // queue[:deferred] are left for the next heat

	row    [lanes]int32   // which row is in each lane
	now    []stripe       // the current line
	trail  []stripe       // the 99 lines before it, as a ring of rounds
	tops   [rounds]stripe // for each round, a bound on the last word of its lines
	shifts stripe         // how far each lane has moved lately
}

func (h *heat) run() {
	var (
		entered [rounds]laneSet // the lanes whose rows began with each round of the ring
		busy    laneSet
	)
	for r := 0; ; r = (r + 1) % rounds {
		entered[r] = h.fill(^busy)
		if busy |= entered[r]; busy == 0 {
			return
		}
		repeated, overflowed := runRound(h.now, h.round(r), &h.tops[r], &h.shifts)
		overflowed &= busy
		repeated &= busy &^ overflowed
		expired := entered[(r+1)%rounds] &^ (overflowed | repeated)

		for set := overflowed; set != 0; set &= set - 1 {
			h.postpone(h.row[firstLane(set)])
		}
		for set := expired; set != 0; set &= set - 1 {
			if h.repeatsLate(firstLane(set)) {
				repeated |= set & -set
			}
		}
		h.settle(repeated)

		busy &^= overflowed | repeated | expired
		for i := range entered {
			entered[i] &= busy
		}
	}
}

// round returns the lines of one round of the ring.
func (h *heat) round(r int) []stripe {
	size := roundLines * len(h.now)
	return h.trail[r*size:][:size]
}

func (h *heat) postpone(row int32) {
	h.queue[h.deferred] = row
	h.deferred++
}

// fill puts waiting rows in free lanes, and returns the lanes that got one.
func (h *heat) fill(free laneSet) (filled laneSet) {
	empty, first, rest := free, &h.now[0], h.now[1:]
	for ; empty != 0 && h.taken < len(h.queue); h.taken++ {
		i := h.queue[h.taken]
		row := &h.rows[i]
		if row.width > 64*len(h.now)-headroom {
			h.postpone(i)
			continue
		}
		lane := firstLane(empty)
		empty &= empty - 1
		h.row[lane], first[lane] = i, row.word(0)
		for w := range rest {
			rest[w][lane] = row.word(w + 1)
		}
	}
	return free &^ empty
}

// settle records the verdicts of lanes whose line is empty or has come before.
func (h *heat) settle(set laneSet) {
	first, rest := &h.now[0], h.now[1:]
	for ; set != 0; set &= set - 1 {
		lane := firstLane(set)
		end, beyond := first[lane], uint64(0)
		for w := range rest {
			beyond |= rest[w][lane]
		}
		verdict := repeating(int(h.shifts[lane]))
		if end|beyond == 0 {
			verdict = Vanishing
		}
		h.verdicts[h.row[lane]] = verdict
		if h.ends != nil {
			if beyond != 0 {
				end = 0
			}
			h.ends[h.row[lane]] = end
		}
	}
}

// repeatsLate reports whether a lane on line 100 has a verdict that the rounds
// missed, and if so corrects its shift. Once a shape repeats every later one
// does, so it is enough to look for this line among the 99 before it.
func (h *heat) repeatsLate(lane uint) bool {
	var memory [maxWords]uint64
	shape := laneShape(h.now, lane, &memory)
	if shape.width == 0 {
		return true
	}
	if !h.inTrail(lane, shape) {
		return false
	}
	h.shifts[lane] = uint64(Rule{}.identify(shape.Line().Shape).Shift)
	return true
}

// inTrail reports whether a lane has held shape. A line in the trail may have
// blanks before it, which multiply its value by a power of two.
func (h *heat) inTrail(lane uint, shape Row) bool {
	lane %= lanes
	words := len(h.now)
	low, top := shape.word(0), shape.word(words-1)
	var wideEnough uint // a bit for each round
	for r := range rounds {
		_, narrower := bits.Sub64(h.tops[r][lane], top, 0)
		wideEnough |= uint(1-narrower) << r
	}
	var memory [maxWords]uint64
	for ; wideEnough != 0; wideEnough &= wideEnough - 1 {
		trail := h.round(bits.TrailingZeros(wideEnough))
		for n := 0; n < len(trail); n += words {
			if words > 1 && trail[n+words-1][lane] < top {
				continue
			}
			if word := trail[n][lane]; word == low*(word&-word) && laneShape(trail[n:n+words], lane, &memory).Equal(shape) {
				return true
			}
		}
	}
	return false
}

// laneShape gathers the shape of one lane's line into memory.
func laneShape(line []stripe, lane uint, memory *[maxWords]uint64) Row {
	for w := range line {
		memory[w] = line[w][lane]
	}
	return trim(memory[:len(line)], 0).Shape
}
