package automaton

import (
	"context"
	"math/bits"
)

// A follower classifies one row after another, of any width and under any
// rule. It remembers only a hash of each line, and when a hash comes up again
// it replays the game to compare the lines themselves.
type follower struct {
	line, replay Line
	seen         []seenLine // of line 1, line 2 and so on
	// slots is a hash table of indexes into seen. A slot is taken only if its
	// seenLine points back at it, so the table is never cleared.
	slots []uint32
}

type seenLine struct {
	hash uint64
	left int32
	slot uint32
}

// pollLines is how many lines pass between checks of the context.
const pollLines = 256

// follow classifies a row. If a line repeats, it is left in f.line.
func (f *follower) follow(ctx context.Context, g *Game, row Row) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	if g.Rule.ring {
		return g.followRing(ctx, row)
	}
	last := g.LastLine()
	if size := 2 << bits.Len(uint(last)); len(f.slots) < size {
		f.slots = make([]uint32, size)
	}
	f.seen = f.seen[:0]
	f.line.restart(row)
	if g.Rule.spreads && f.line.Shape.width > 0 {
		return Result{Other, last, 0, 0}, nil
	}
	if result, decided := f.followWord(g.Rule.table, last); decided {
		return result, nil
	}

	isSame := func(earlier int) bool { return f.hadShape(ctx, g.Rule, row, earlier) }
	for n := len(f.seen) + 1; n <= last; n++ {
		if n%pollLines == 0 && ctx.Err() != nil {
			return Result{}, ctx.Err()
		}
		if f.line.Shape.width == 0 {
			return Result{Vanishing, n, 0, 0}, nil
		}
		if earlier := f.lookUp(f.line.Shape.hash(), f.line.Left, isSame); earlier > 0 {
			return f.repeat(n, earlier), nil
		}
		g.Rule.advance(&f.line)
	}
	return Result{Other, last, 0, 0}, ctx.Err()
}

// followWord is follow's loop in registers, for as long as each next line fits
// one word. Most rows never leave it, and such lines' hashes need no replay.
func (f *follower) followWord(table *stepTable, last int) (result Result, decided bool) {
	if len(f.line.Shape.words) != 1 {
		return result, false
	}
	word, left := f.line.Shape.words[0], f.line.Left
	for n := 1; n < last && bits.Len64(word)+2*maxRadius <= 64; n++ {
		next := table.below(word, 0)
		if next == 0 {
			return Result{Vanishing, n + 1, 0, 0}, true
		}
		if earlier := f.lookUp(mix(word), left, nil); earlier > 0 {
			f.line.setWord(word, left)
			return f.repeat(n, earlier), true
		}
		blanks := bits.TrailingZeros64(next)
		shift := blanks - maxRadius
		next >>= blanks
		if next == word {
			f.line.setWord(word, left+shift)
			return Result{repeating(shift), n + 1, 1, shift}, true
		}
		word, left = next, left+shift
	}
	f.line.setWord(word, left)
	return result, false
}

// lookUp returns the number of an earlier line with this hash, which isSame
// confirms unless it is nil. If there is none, it records the line and returns 0.
func (f *follower) lookUp(hash uint64, left int, isSame func(earlier int) bool) int {
	mask := uint32(len(f.slots) - 1)
	slot := uint32(hash>>40) & mask
	for ; int(f.slots[slot]) < len(f.seen) && f.seen[f.slots[slot]].slot == slot; slot = (slot + 1) & mask {
		if earlier := int(f.slots[slot]) + 1; f.seen[earlier-1].hash == hash && (isSame == nil || isSame(earlier)) {
			return earlier
		}
	}
	f.slots[slot] = uint32(len(f.seen))
	f.seen = append(f.seen, seenLine{hash, int32(left), slot})
	return 0
}

// repeat is the result when f.line, which is line n, has the shape of an earlier one.
func (f *follower) repeat(n, earlier int) Result {
	shift := f.line.Left - int(f.seen[earlier-1].left)
	return Result{repeating(shift), n, n - earlier, shift}
}

// hadShape reports whether line n of row had the shape of f.line. It gives up
// when ctx is done.
func (f *follower) hadShape(ctx context.Context, rule Rule, row Row, n int) bool {
	f.replay.restart(row)
	for i := 1; i < n; i++ {
		if i%pollLines == 0 && ctx.Err() != nil {
			return false
		}
		rule.advance(&f.replay)
	}
	return f.replay.Shape.equal(f.line.Shape)
}

func (r Row) hash() (h uint64) {
	for _, word := range r.words {
		h = mix(bits.RotateLeft64(h, 29) ^ word)
	}
	return h
}

// mix is the hash of one word, and is exact: multiplying by an odd number loses nothing.
func mix(word uint64) uint64 { return word * 0x9E3779B97F4A7C15 }
