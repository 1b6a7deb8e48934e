package automaton

import (
	"encoding/binary"
	"math/bits"
)

// A quick pass steps rows a round of lines at a time, and looks only for the two usual
// outcomes: a short period, or a line that is wider than any before line 100.
// There is a pass for lanes of each number of words, and a row moves on as it outgrows them.
const (
	quickLanes = 64
	roundLines = 11
	lag        = 6 // the periods looked for are those that divide it
	// rounds is how many a row gets. The last one starts from line 100.
	rounds = (DefaultLines-1)/roundLines + 1
)

// quickLines holds a line in each lane, word by word. The words that the lanes do not have are 0.
type quickLines struct {
	words [maxWords][quickLanes]uint64
	tops  [quickLanes]uint64 // every bit that the last word has had in the lane's earlier lines
}

// roundGo takes lanes of so many words through a round, and leaves them in after. It is
// the reference for the assembly in vector_amd64.s, and the fallback on other processors.
//
// A step moves a line up by 2 bits, and it is then moved down to meet bit 0,
// but by no more than 4. After its left end has died a line is slow to get
// there, so a repeat may be seen late. One that is seen is always real.
func (s *quickLines) roundGo(words int, after *quickLines) (repeated, stayed, overflowed laneSet) {
	var (
		earlier quickLines
		shifts  [quickLanes]int // how far each line has moved since earlier
	)
	*after = *s
	for n := range roundLines {
		if n == roundLines-lag {
			earlier, shifts = *after, [quickLanes]int{}
		}
		for lane, word := range &after.words[0] {
			after.tops[lane] |= after.words[words-1][lane]
			next := millenWord(word<<4, word<<3, word<<2, word<<1, word)
			down := bits.TrailingZeros64(next|1<<4) & 63
			for w := 1; w < words; w++ {
				higher := millenAfter(after.words[w-1][lane], after.words[w][lane])
				after.words[w-1][lane], next = next>>down|higher<<1<<(^down&63), higher
			}
			after.words[words-1][lane] = next >> down
			shifts[lane] += down - 2
		}
	}
	for lane := range quickLanes {
		var changed uint64
		for w := range words {
			changed |= after.words[w][lane] ^ earlier.words[w][lane]
		}
		repeated |= bit(changed == 0) << lane
		stayed |= bit(shifts[lane] == 0) << lane
		overflowed |= bit(after.tops[lane]>>(64-headroom) != 0) << lane
	}
	return repeated, stayed, overflowed
}

// A quickPass holds the rows that are in lanes of one width.
type quickPass struct {
	buffers  [2]quickLines // after an even and an odd number of rounds
	round    uint8
	busy     laneSet
	rowIn    [quickLanes]uint16
	deadline [quickLanes]uint8 // the round after which the lane's row leaves
	doubtful rowSet            // the rows that have left without a verdict
}

func (p *quickPass) lines() *quickLines { return &p.buffers[p.round%2] }

// quickPasses has the pass for lanes of n words at index n-1.
type quickPasses [maxWords]quickPass

// decide records the verdicts that it finds, and leaves each other row as doubtful in some pass.
func (q *quickPasses) decide(b *batch) {
	for next := q[0].fill(b.rows, 0); next < len(b.rows); next = q[0].fill(b.rows, next) {
		row := &b.rows[next]
		if len(row.words) == 1 {
			q.advance(b, 1)
			continue
		}
		words := max(1, len(row.words))
		if lane, fits := q.enter(b, words, uint16(next), rounds); fits {
			for w := range words {
				q[words-1].lines().words[w][lane] = row.word(w)
			}
		}
		next++
	}
	for i := range q {
		for q[i].busy != 0 {
			q.advance(b, i+1)
		}
	}
}

// fill is a quicker enter for the usual rows, of one word. It takes them from
// next on, until it meets another or has no free lane, and returns where it stopped.
func (p *quickPass) fill(rows []Row, next int) int {
	lines, free, deadline := p.lines(), ^p.busy, p.round+rounds
	for ; free != 0 && uint(next) < uint(len(rows)) && len(rows[next].words) == 1; next, free = next+1, free&(free-1) {
		lane := firstLane(free)
		lines.words[0][lane], lines.tops[lane] = rows[next].words[0], 0
		p.rowIn[lane], p.deadline[lane] = uint16(next), deadline
	}
	p.busy = ^free
	return next
}

// enter gives a row a lane of so many words, as soon as one is free. The caller puts the row's line there.
func (q *quickPasses) enter(b *batch, words int, row uint16, roundsLeft uint8) (lane int, fits bool) {
	if words > maxWords {
		q[maxWords-1].doubtful.addIf(true, row)
		return 0, false
	}
	p := &q[words-1]
	for p.busy == allLanes {
		q.advance(b, words)
	}
	lane = firstLane(^p.busy)
	p.lines().tops[lane], p.rowIn[lane], p.deadline[lane] = 0, row, p.round+roundsLeft
	p.busy |= 1 << lane
	return lane, true
}

// advance takes the lanes of so many words through a round, and frees those that are done.
func (q *quickPasses) advance(b *batch, words int) {
	p := &q[words-1]
	before := p.lines()
	p.round++
	after := p.lines()
	repeated, stayed, overflowed := before.round(words, after)

	var expired laneSet
	for lane := 0; lane < quickLanes; lane += 8 {
		expired |= matches(binary.LittleEndian.Uint64(p.deadline[lane:]), p.round) << lane
	}
	overflowed &= p.busy
	expired &= p.busy &^ overflowed
	repeated &= p.busy &^ overflowed &^ expired // A repeat in the last round may have come after line 100.
	p.busy &^= overflowed | expired | repeated

	if b.ends == nil {
		repeated &^= stayed // They blink, as decideInLanes has recorded for all.
	}
	end := &after.words
	for set := repeated; set != 0; set &= set - 1 {
		lane := firstLane(set)
		b.recordRepeat(p.rowIn[lane], end[0][lane], end[1][lane]|end[2][lane]|end[3][lane], stayed>>lane&1 == 0)
	}
	for set := expired; set != 0; set &= set - 1 {
		lane := firstLane(set)
		b.verdicts[p.rowIn[lane]] = Other
		if b.lasts != nil {
			b.recordLast(p.rowIn[lane], end[0][lane], end[1][lane], end[2][lane], end[3][lane])
		}
		// After a repeat by line 100, no line could be wider than all of lines 1 to 99. Both
		// sides count from the start of the last word.
		width := bits.Len64(end[words-1][lane]) - bits.TrailingZeros64(end[0][lane])
		p.doubtful.addIf(width <= bits.Len64(before.tops[lane]), p.rowIn[lane])
	}
	for set := overflowed; set != 0; set &= set - 1 {
		lane := firstLane(set)
		roundsLeft := p.deadline[lane] - p.round + 1 // It takes this round again.
		if wider, fits := q.enter(b, words+1, p.rowIn[lane], roundsLeft); fits {
			lines := q[words].lines()
			for w := range words + 1 {
				lines.words[w][wider] = before.words[w][lane]
			}
		}
	}
}

// A rowSet has a bit for each row of a batch.
type rowSet [batchRows / 64]uint64

// addIf spares its caller a branch that the processor could not predict.
func (s *rowSet) addIf(wanted bool, row uint16) { s[row/64] |= bit(wanted) << (row % 64) }

func (s *rowSet) appendTo(list []uint16) []uint16 {
	for i, set := range s {
		for ; set != 0; set &= set - 1 {
			list = append(list, uint16(64*i+bits.TrailingZeros64(set)))
		}
	}
	return list
}
