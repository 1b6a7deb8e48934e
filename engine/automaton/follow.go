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
	seen         []sighting // of line 1, line 2 and so on
	// slots is a hash table of indexes into seen. A slot is taken only if its
	// sighting points back at it, so the table is never cleared.
	slots []uint32
}

type sighting struct {
	hash uint64
	left int32
	slot uint32
}

// pollLines is how many lines pass between looks at the context.
const pollLines = 256

// follow classifies a row. If a line repeats, it is left in f.line.
func (f *follower) follow(ctx context.Context, g Game, row Row) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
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

	mask, exact := uint32(len(f.slots)-1), true
	for n := 1; n <= last; n++ {
		if n%pollLines == 0 && ctx.Err() != nil {
			return Result{}, ctx.Err()
		}
		if f.line.Shape.width == 0 {
			return Result{Vanishing, n, 0, 0}, nil
		}
		exact = exact && f.line.Shape.width <= 64
		hash := f.line.Shape.hash()
		slot := uint32(hash>>40) & mask
		for ; int(f.slots[slot]) < len(f.seen) && f.seen[f.slots[slot]].slot == slot; slot = (slot + 1) & mask {
			earlier := int(f.slots[slot]) + 1
			if then := f.seen[earlier-1]; then.hash == hash && (exact || f.hadShape(ctx, g.Rule, row, earlier)) {
				shift := f.line.Left - int(then.left)
				return Result{repeating(shift), n, n - earlier, shift}, nil
			}
		}
		f.slots[slot] = uint32(len(f.seen))
		f.seen = append(f.seen, sighting{hash, int32(f.line.Left), slot})
		g.Rule.advance(&f.line)
	}
	return Result{Other, last, 0, 0}, ctx.Err()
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
	return f.replay.Shape.Equal(f.line.Shape)
}

// hash is exact on shapes of one word, as multiplying by an odd number loses nothing.
func (r Row) hash() uint64 {
	var h uint64
	for _, word := range r.words {
		h = (bits.RotateLeft64(h, 29) ^ word) * 0x9E3779B97F4A7C15
	}
	return h
}
