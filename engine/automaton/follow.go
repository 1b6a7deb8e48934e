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
	seen         []sighting // a hash table with linear probing
	row          uint32     // counts the rows, so that seen needs no clearing
}

type sighting struct {
	hash       uint64
	row        uint32
	line, left int32
	exact      bool // the shape is one word, which its hash identifies
}

// pollLines is how many lines pass between looks at the context.
const pollLines = 256

// follow classifies a row. If a line repeats, it is left in f.line.
func (f *follower) follow(ctx context.Context, g Game, row Row) (Result, error) {
	last := g.LastLine()
	f.row++
	if size := 2 << bits.Len(uint(last)); len(f.seen) < size || f.row == 0 {
		f.seen, f.row = make([]sighting, size), 1
	}
	f.line.restart(row)
	if g.Rule.spreads && f.line.Shape.width > 0 {
		return Result{Other, last, 0, 0}, ctx.Err()
	}

	for n := 1; ; n++ {
		if n%pollLines == 1 && ctx.Err() != nil {
			return Result{}, ctx.Err()
		}
		shape := f.line.Shape
		if shape.width == 0 {
			return Result{Vanishing, n, 0, 0}, nil
		}
		now := sighting{shape.hash(), f.row, int32(n), int32(f.line.Left), len(shape.words) == 1}
		slot := int(now.hash>>40) & (len(f.seen) - 1)
		for ; f.seen[slot].row == f.row; slot = (slot + 1) & (len(f.seen) - 1) {
			then := f.seen[slot]
			if then.hash == now.hash && (then.exact && now.exact || f.hadShape(ctx, g.Rule, row, int(then.line))) {
				shift := int(now.left - then.left)
				return Result{repeating(shift), n, n - int(then.line), shift}, nil
			}
		}
		if n == last {
			return Result{Other, n, 0, 0}, ctx.Err()
		}
		f.seen[slot] = now
		g.Rule.advance(&f.line)
	}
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

// restart makes l line 1 of row, reusing its memory.
func (l *Line) restart(row Row) {
	*l = trim(append(l.Shape.words[:0], row.words...), 0)
}

// hash is one-to-one on rows of a single word, as multiplying by an odd number is.
func (r Row) hash() uint64 {
	var h uint64
	for _, word := range r.words {
		h = (bits.RotateLeft64(h, 29) ^ word) * 0x9E3779B97F4A7C15
	}
	return h
}
