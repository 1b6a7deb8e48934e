package automaton

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/gridbot/gridbot/internal/guard"
)

// Limits of a census.
const (
	MaxCensusWidth = 32     // the widest rows
	MaxObjects     = 10_000 // the most objects listed: the narrowest are kept
)

// A Census tells what becomes of all rows of one width with both ends filled.
type Census struct {
	Width   int
	Rows    int      // how many rows there are
	Counts  [4]int   // how many rows get each Verdict
	Objects []Object // what the rows end as, the commonest first
	Partial bool     // there were more than MaxObjects
	// Undecided is how many rows were not proven to vanish or to come apart, so
	// that no object is counted for them. They are among those with the verdict Other.
	Undecided int
}

// CensusRows returns how many rows a census of that width classifies.
func CensusRows(width int) int { return 1 << max(width-2, 0) }

// censusBlock is how many rows a core takes at a time: a power of two, as the total is.
const censusBlock = batchRows

// Census classifies every row of exactly that width with both ends filled, on
// so many cores, or on all of them for 0. Unless progress is nil, it is told now
// and then how many rows are done, by one goroutine at a time.
func (g Game) Census(ctx context.Context, width, cores int, progress func(done, total int)) (Census, error) {
	if width < 1 || width > MaxCensusWidth {
		return Census{}, fmt.Errorf("the width must be 1 to %d, not %d", MaxCensusWidth, width)
	}
	if err := g.check(); err != nil {
		return Census{}, err
	}
	if g.Rule.ring {
		return Census{}, errRing
	}
	if cores <= 0 {
		cores = runtime.GOMAXPROCS(0)
	}
	var (
		total   = CensusRows(width)
		next    atomic.Int64
		mu      sync.Mutex
		done    int
		tallies = make([]*tally, min(cores, max(total/censusBlock, 1)))
	)
	report := func() {
		mu.Lock()
		defer mu.Unlock()
		done = min(done+censusBlock, total)
		progress(done, total)
	}
	group, ctx := errgroup.WithContext(ctx)
	for i := range tallies {
		tallies[i] = newTally(g, width)
		group.Go(guard.Func(func() error {
			for {
				from := int(next.Add(censusBlock)) - censusBlock
				if from >= total {
					return nil
				}
				if err := tallies[i].count(ctx, from); err != nil {
					return err
				}
				if progress != nil {
					report()
				}
			}
		}))
	}
	if err := group.Wait(); err != nil {
		return Census{}, err
	}
	for _, t := range tallies[1:] {
		tallies[0].merge(t)
	}
	return tallies[0].census(), nil
}

// A tally is one core's share of a census.
type tally struct {
	game      Game
	width     int
	useMirror bool
	counts    [4]int
	undecided int
	objects   map[string]*counter   // by the words of the shape
	endings   map[uint64][]*counter // what lines that repeat consist of; only a cache
	tracks    map[uint64]*track     // by shape; only a cache
	found     []*counter            // the objects of the line that was last taken apart
	partial   bool
	batch     batch
	f         follower
}

// A counter counts the rows that end as one object.
type counter struct {
	Object
	rank   uint64   // of the best example so far: its filled squares, then its bits
	mirror *counter // that of the mirror image; only a cache
}

// maxEndings bounds the cache, and so a tally's memory.
const maxEndings = 1 << 16

func newTally(g Game, width int) *tally {
	size := min(censusBlock, CensusRows(width))
	t := &tally{game: g, width: width, objects: map[string]*counter{}, endings: map[uint64][]*counter{}}
	t.tracks, t.useMirror = map[uint64]*track{}, g.Rule.IsSymmetric()
	t.batch = batch{make([]Row, size), make([]Verdict, size), make([]uint64, size), make([]Line, size)}
	for i, words := 0, make([]uint64, size); i < size; i++ {
		t.batch.rows[i] = Row{words[i : i+1], width}
	}
	return t
}

// count classifies a block of rows, whose inner squares spell the numbers from first on.
func (t *tally) count(ctx context.Context, first int) error {
	size := 0
	for i, row := range t.batch.rows {
		row.words[0] = 1 | uint64(first+i)<<1 | 1<<(t.width-1)
		t.batch.rows[size].words[0] = row.words[0]
		size += int(bit(t.weight(row) > 0))
	}
	if size == 0 {
		return nil
	}
	b := t.batch
	b.rows, b.verdicts = b.rows[:size], b.verdicts[:size]
	if err := t.game.decide(ctx, &t.f, b); err != nil {
		return err
	}
	others := make([]uint16, 0, censusBlock)
	for i, verdict := range b.verdicts {
		t.counts[verdict] += t.weight(b.rows[i])
		if verdict == Other {
			others = append(others, uint16(i))
		}
		if verdict != Blinking && verdict != Gliding {
			continue
		}
		counters, known := t.endings[b.ends[i]]
		if !known {
			var err error
			if counters, err = t.discover(ctx, b.rows[i], b.ends[i]); err != nil {
				return err
			}
		}
		t.countRow(b.rows[i], counters)
	}
	return t.countOthers(ctx, others)
}

// weight returns how many rows a row stands for. If the rule is the same in a
// mirror, only the lesser of a row and its mirror image is run, and stands for both.
func (t *tally) weight(row Row) int {
	if !t.useMirror {
		return 1
	}
	return 1 + cmp.Compare(t.mirrorWord(row), row.words[0])
}

func (t *tally) mirrorWord(row Row) uint64 { return bits.Reverse64(row.words[0]) >> (64 - t.width) }

// countRow counts a row, and any other that it stands for, for each of the objects that it ends as.
func (t *tally) countRow(row Row, counters []*counter) {
	for _, c := range counters {
		c.add(row.words[0])
	}
	if t.weight(row) == 1 {
		return
	}
	for _, c := range counters {
		if c.mirror == nil {
			c.mirror = t.counterOf(t.game.Rule.identify(c.Shape.mirrored()))
		}
		c.mirror.add(t.mirrorWord(row))
	}
}

func (c *counter) add(row uint64) {
	c.Count++
	c.rank = min(c.rank, uint64(bits.OnesCount64(row))<<MaxCensusWidth|row)
}

// makeRoom bounds the tally's memory. No counter may be held across a call.
func (t *tally) makeRoom() {
	if len(t.objects) > 2*MaxObjects {
		t.prune()
	}
	if len(t.endings) > maxEndings {
		clear(t.endings)
		clear(t.tracks)
	}
}

// discover returns the objects of a row whose ending is not in the cache.
func (t *tally) discover(ctx context.Context, row Row, end uint64) ([]*counter, error) {
	t.makeRoom()
	if end == 0 {
		if _, err := t.f.follow(ctx, &t.game, row); err != nil {
			return nil, err
		}
		return t.countersIn(t.f.line.Shape), nil
	}
	t.endings[end] = t.countersIn(trim([]uint64{end}, 0).Shape)
	return t.endings[end], ctx.Err()
}

// countersIn returns the different objects that a repeating shape consists of.
func (t *tally) countersIn(shape Row) []*counter {
	if counters, known := t.endings[shape.words[0]]; known && shape.width <= 64 {
		return counters
	}
	var counters []*counter
	if left, right, ok := t.game.Rule.split(shape); ok {
		counters = union(slices.Clone(t.countersIn(left)), t.countersIn(right))
	} else {
		counters = []*counter{t.counterOf(t.game.Rule.identify(shape))}
	}
	if shape.width <= 64 {
		t.endings[shape.words[0]] = counters
	}
	return counters
}

// union appends the counters that are not there yet.
func union(counters, more []*counter) []*counter {
	for _, c := range more {
		if !slices.Contains(counters, c) {
			counters = append(counters, c)
		}
	}
	return counters
}

func (t *tally) counterOf(o Object) *counter {
	key, _ := binary.Append(nil, binary.LittleEndian, o.Shape.words) // Words always encode.
	if t.objects[string(key)] == nil {
		t.objects[string(key)] = &counter{Object{Shape: o.Shape, Period: o.Period, Shift: o.Shift}, math.MaxUint64, nil}
	}
	return t.objects[string(key)]
}

// prune keeps the smallest objects. One that is among the smallest of the whole
// census is among them in every tally at every time, so its count is complete.
func (t *tally) prune() {
	if len(t.objects) <= MaxObjects {
		return
	}
	bySize := slices.SortedFunc(maps.Values(t.objects), func(a, b *counter) int {
		return compareRows(a.Shape, b.Shape)
	})
	maps.DeleteFunc(t.objects, func(_ string, f *counter) bool {
		f.mirror = nil
		return compareRows(f.Shape, bySize[MaxObjects].Shape) >= 0
	})
	clear(t.endings)
	clear(t.tracks)
	t.partial = true
}

func (t *tally) merge(other *tally) {
	for v, n := range other.counts {
		t.counts[v] += n
	}
	for _, theirs := range other.objects {
		ours := t.counterOf(theirs.Object)
		ours.Count += theirs.Count
		ours.rank = min(ours.rank, theirs.rank)
	}
	t.undecided += other.undecided
	t.partial = t.partial || other.partial
}

func (t *tally) census() Census {
	t.prune()
	c := Census{Width: t.width, Rows: CensusRows(t.width), Counts: t.counts, Partial: t.partial, Undecided: t.undecided}
	for _, f := range t.objects {
		f.Example = Row{[]uint64{f.rank % (1 << MaxCensusWidth)}, t.width}
		c.Objects = append(c.Objects, f.Object)
	}
	slices.SortFunc(c.Objects, func(a, b Object) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), compareRows(a.Shape, b.Shape))
	})
	return c
}

// An Object is an oscillator or a glider that has no independent parts.
type Object struct {
	Shape   Row `json:"shape"` // its smallest phase
	Period  int `json:"period"`
	Shift   int `json:"shift"`   // squares moved in one period, positive to the right
	Count   int `json:"count"`   // how many rows of the census end as it, alone or beside others
	Example Row `json:"example"` // of those rows, the one with the fewest filled squares
}

// compareRows puts the narrower row first, and then the emptier one.
func compareRows(a, b Row) int {
	if a.width != b.width {
		return cmp.Compare(a.width, b.width)
	}
	return cmp.Or(cmp.Compare(a.Count(), b.Count()), slices.Compare(a.words, b.words))
}

// identify follows a shape that is known to come back.
func (r Rule) identify(shape Row) Object {
	o, line := Object{Shape: shape}, shape.Line()
	for o.Period == 0 || !line.Shape.equal(shape) {
		r.advance(&line)
		o.Period++
		if compareRows(line.Shape, o.Shape) < 0 {
			o.Shape = line.Shape.Line().Shape
		}
	}
	o.Shape, o.Shift = o.Shape.Line().Shape, line.Left
	return o
}

// split cuts a shape that is known to come back into two that would each do
// the same alone, if it can.
func (r Rule) split(shape Row) (left, right Row, ok bool) {
	for cut := 1; cut < shape.width; cut++ {
		if shape.Filled(cut-1) && !shape.Filled(cut) {
			a, b := shape.Slice(0, cut).Line(), shape.Slice(cut, shape.width).Line()
			b.Left += cut
			if r.independent(shape, a, b) {
				return a.Shape, b.Shape, true
			}
		}
	}
	return Row{}, Row{}, false
}

// independent reports whether a and b, run apart, keep a gap between them and
// add up to shape on every line of its period.
func (r Rule) independent(shape Row, a, b Line) bool {
	whole, first := shape.Line(), a.Shape
	a, b = a.clone(), b.clone()
	for {
		near := b.Left-a.Right() < 2*r.Radius() // Otherwise no square can see both.
		r.advance(&whole)
		r.advance(&a)
		r.advance(&b)
		if a.Shape.width == 0 || b.Shape.width == 0 || a.Right() >= b.Left {
			return false
		}
		if near {
			if sum := overlay([]Line{a, b}); sum.Left != whole.Left || !sum.Shape.equal(whole.Shape) {
				return false
			}
		}
		if whole.Shape.equal(shape) {
			return a.Shape.equal(first)
		}
	}
}
