package automaton

import "math/bits"

// Many rows of the puzzle are classified side by side, one in each lane, which
// vector instructions take four or eight at a time. A quick pass (quick_pass.go)
// decides most rows early, and a trial (trial.go) takes the rest to line 100.
const (
	batchRows = 1 << 13 // how many rows are classified between looks at the context
	headroom  = 3       // the blank bits that a step needs at the top of a lane
)

// A laneSet has a bit for each lane.
type laneSet = uint64

func firstLane(set laneSet) int { return bits.TrailingZeros64(set) & 63 }

// A batch is at most batchRows rows, and room for what becomes of them.
type batch struct {
	rows     []Row
	verdicts []Verdict
	ends     []uint64 // if not nil: a line that the row repeats, or 0 if that is over a word wide
}

// decideInLanes decides rows by line 100. It appends to undecided those that
// fit in no lane, and leaves them as Other.
func (b *batch) decideInLanes(undecided []uint16) []uint16 {
	b.verdicts[0] = Blinking // The quick pass leaves the commonest verdict unrecorded, and a trial resets its rows.
	for done := 1; done < len(b.verdicts); done *= 2 {
		copy(b.verdicts[done:], b.verdicts[:done])
	}
	var memory [batchRows]uint16
	running, wide := b.quickPass(memory[:0], undecided)
	wide = append(wide, b.try(1, running)...)
	for words := 2; words <= maxWords; words++ {
		wide = b.try(words, wide)
	}
	return wide
}

// record notes a row's verdict and its last line, if that is one word.
func (b *batch) record(row uint16, verdict Verdict, end uint64) {
	b.verdicts[row] = verdict
	if b.ends != nil {
		b.ends[row] = end
	}
}
