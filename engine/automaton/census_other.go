package automaton

import (
	"context"
	"errors"
	"math/bits"
)

// The rows of a census whose verdict is Other are run on from their last line
// until they have come apart. Most have done so already, which a few look-ups
// show. The rest take turns, each twice as long as the one before, and share an
// amount of work that is the same on every machine.
const (
	blockWork     = 1 << 15 // for a block of rows
	otherLineWork = 3       // and for each line of each row in it whose verdict is Other
	firstTurn     = 16      // lines
	proofTurn     = 128     // from a turn of so many lines on, Explain's proof is tried too
	maxLastWidth  = 1 << 10 // a row whose last line is wider starts again, to bound the memory
)

// countOthers counts the objects of the listed rows of the batch, or the rows as undecided.
func (t *tally) countOthers(ctx context.Context, pending []uint16) error {
	e := explainer{t.game.Rule, blockWork + otherLineWork*max(t.game.Lines, DefaultLines)*len(pending)}
	for turn := 0; len(pending) > 0 && e.left > 0 && !e.rule.spreads; turn = max(2*turn, firstTurn) {
		rest := pending[:0]
		for _, i := range pending {
			t.makeRoom()
			apart, err := t.takeTurn(ctx, &e, &t.batch.lasts[i], turn)
			switch {
			case err != nil && !errors.Is(err, errOutOfWork):
				return err
			case apart:
				t.countRow(t.batch.rows[i], t.found)
			default:
				rest = append(rest, i)
			}
		}
		pending = rest
	}
	for _, i := range pending {
		t.undecided += t.weight(t.batch.rows[i])
	}
	return nil
}

// takeTurn runs a line on, and reports whether it has then come apart into the objects of t.found.
func (t *tally) takeTurn(ctx context.Context, e *explainer, line *Line, lines int) (apart bool, err error) {
	for range lines {
		if err := e.advance(ctx, line); err != nil {
			return false, err
		}
	}
	if apart = t.recognise(line.Shape); apart || lines < proofTurn {
		return apart, nil
	}
	found, err := e.takeApart(ctx, *line, lines)
	t.found = t.found[:0]
	for _, p := range found.pieces {
		t.found = union(t.found, t.countersIn(p.Start.Shape))
	}
	return found.holds(), err
}

// recognise is a quick proof that a shape has come apart into the objects of
// t.found. It cuts the shape wherever 8 squares are blank. Each piece must come
// back by itself, on a track that keeps clear of its neighbour's.
func (t *tally) recognise(shape Row) bool {
	var (
		previous *track
		clearAt  int // the first place at which a track keeps clear of the previous one
	)
	t.found = t.found[:0]
	for at := 0; at < shape.width; {
		word := shape.word(at/64)>>(at%64) | shape.word(at/64+1)<<(64-at%64)
		if word&1 == 0 {
			at += bits.TrailingZeros64(word)
			continue
		}
		gaps := ^word & (^word >> 1)
		gaps &= gaps >> 2
		gaps &= gaps >> 4
		if gaps == 0 {
			return false
		}
		width := bits.TrailingZeros64(gaps)
		next := t.trackOf(word & lowBits(width))
		if next == nil || previous != nil && (next.slowerThan(previous.Part) || at+next.left < clearAt) {
			return false
		}
		t.found = union(t.found, next.counters)
		previous, clearAt, at = next, at+next.right+2*t.game.Rule.Radius(), at+width
	}
	return true
}

// A track is the band that a repeating shape never leaves. It moves at the shape's speed.
type track struct {
	Part
	left, right int // its edges, when the shape begins at 0
	counters    []*counter
}

// maxTrackPeriod is enough for the common objects, and for most pairs of them.
const maxTrackPeriod = 24

// trackOf returns the track of a shape, or nil unless it comes back soon and stays within a word.
func (t *tally) trackOf(shape uint64) *track {
	if known := t.tracks[shape]; known != nil {
		return known
	}
	var lefts, rights [maxTrackPeriod]int
	word, left := shape, 0
	for n := 0; n < maxTrackPeriod && word != 0 && bits.Len64(word)+2*maxRadius <= 64; n++ {
		lefts[n], rights[n] = left, left+bits.Len64(word)
		word = t.game.Rule.table.below(word, 0)
		blanks := bits.TrailingZeros64(word)
		word, left = word>>blanks, left+blanks-maxRadius
		if word != shape {
			continue
		}
		found := &track{Part: Part{Period: n + 1, Shift: left}, counters: t.countersIn(trim([]uint64{shape}, 0).Shape)}
		for i := range found.Period {
			moved, rounding := i*found.Shift/found.Period, int(bit(i*found.Shift%found.Period != 0))
			found.left = min(found.left, lefts[i]-moved-rounding)
			found.right = max(found.right, rights[i]-moved+rounding)
		}
		t.tracks[shape] = found
		return found
	}
	return nil
}
