package automaton

import (
	"cmp"
	"context"
	"encoding/binary"
	"maps"
	"math"
	"math/bits"
	"slices"
)

// A tally is one core's share of a census.
type tally struct {
	game    Game
	width   int
	counts  [4]int
	objects map[string]*find   // by the words of the shape
	endings map[uint64][]*find // what lines that repeat consist of; only a cache
	partial bool
	batch   batch
	f       follower
}

// A find is an object that is being counted.
type find struct {
	Object
	rank uint64 // of the best example so far: its filled squares, then its bits
}

// maxEndings bounds the cache, and so a tally's memory.
const maxEndings = 1 << 16

func newTally(g Game, width int) *tally {
	size := min(censusBlock, CensusRows(width))
	t := &tally{game: g, width: width, objects: map[string]*find{}, endings: map[uint64][]*find{}}
	t.batch = batch{make([]Row, size), make([]Verdict, size), make([]uint64, size)}
	for i, words := 0, make([]uint64, size); i < size; i++ {
		t.batch.rows[i] = Row{words[i : i+1], width}
	}
	return t
}

// count classifies a block of rows, whose inner squares spell the numbers from first on.
func (t *tally) count(ctx context.Context, first int) error {
	b := t.batch
	for i, row := range b.rows {
		row.words[0] = 1 | uint64(first+i)<<1 | 1<<(t.width-1)
	}
	if err := t.game.decide(ctx, &t.f, b); err != nil {
		return err
	}
	for i, verdict := range b.verdicts {
		t.counts[verdict]++
		if verdict != Blinking && verdict != Gliding {
			continue
		}
		finds, known := t.endings[b.ends[i]]
		if !known {
			var err error
			if finds, err = t.discover(ctx, b.rows[i], b.ends[i]); err != nil {
				return err
			}
		}
		row := b.rows[i].words[0]
		for _, f := range finds {
			f.Count++
			f.rank = min(f.rank, uint64(bits.OnesCount64(row))<<MaxCensusWidth|row)
		}
	}
	return nil
}

// discover returns the objects of a row whose ending is not in the cache.
func (t *tally) discover(ctx context.Context, row Row, end uint64) ([]*find, error) {
	if len(t.objects) > 2*MaxObjects {
		t.prune()
	}
	if len(t.endings) > maxEndings {
		clear(t.endings)
	}
	if end == 0 {
		if _, err := t.f.follow(ctx, &t.game, row); err != nil {
			return nil, err
		}
		return t.findsIn(t.f.line.Shape), nil
	}
	t.endings[end] = t.findsIn(trim([]uint64{end}, 0).Shape)
	return t.endings[end], ctx.Err()
}

// findsIn returns the different objects that a repeating shape consists of.
func (t *tally) findsIn(shape Row) []*find {
	if finds, known := t.endings[shape.words[0]]; known && shape.width <= 64 {
		return finds
	}
	var finds []*find
	if left, right, ok := t.game.Rule.split(shape); ok {
		finds = slices.Clone(t.findsIn(left))
		for _, f := range t.findsIn(right) {
			if !slices.Contains(finds, f) {
				finds = append(finds, f)
			}
		}
	} else {
		finds = []*find{t.findOf(t.game.Rule.identify(shape))}
	}
	if shape.width <= 64 {
		t.endings[shape.words[0]] = finds
	}
	return finds
}

func (t *tally) findOf(o Object) *find {
	key, _ := binary.Append(nil, binary.LittleEndian, o.Shape.words) // Words always encode.
	if t.objects[string(key)] == nil {
		t.objects[string(key)] = &find{Object{Shape: o.Shape, Period: o.Period, Shift: o.Shift}, math.MaxUint64}
	}
	return t.objects[string(key)]
}

// prune keeps the smallest objects. One that is among the smallest of the whole
// census is among them in every tally at every time, so its count is complete.
func (t *tally) prune() {
	if len(t.objects) <= MaxObjects {
		return
	}
	bySize := slices.SortedFunc(maps.Values(t.objects), func(a, b *find) int { return compareRows(a.Shape, b.Shape) })
	maps.DeleteFunc(t.objects, func(_ string, f *find) bool {
		return compareRows(f.Shape, bySize[MaxObjects].Shape) >= 0
	})
	clear(t.endings)
	t.partial = true
}

func (t *tally) merge(other *tally) {
	for v, n := range other.counts {
		t.counts[v] += n
	}
	for _, theirs := range other.objects {
		ours := t.findOf(theirs.Object)
		ours.Count += theirs.Count
		ours.rank = min(ours.rank, theirs.rank)
	}
	t.partial = t.partial || other.partial
}

func (t *tally) census() Census {
	t.prune()
	c := Census{Width: t.width, Rows: CensusRows(t.width), Counts: t.counts, Partial: t.partial}
	for _, f := range t.objects {
		f.Example = Row{[]uint64{f.rank % (1 << MaxCensusWidth)}, t.width}
		c.Objects = append(c.Objects, f.Object)
	}
	slices.SortFunc(c.Objects, func(a, b Object) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), compareRows(a.Shape, b.Shape))
	})
	return c
}
