package automaton

import (
	"cmp"
	"context"
	"maps"
	"slices"
)

type tally struct {
	game    Game
	width   int
	counts  [4]int
	objects map[string]*Object
	f       follower
}

func newTally(g Game, width int) *tally {
	return &tally{game: g, width: width, objects: map[string]*Object{}}
}

func (t *tally) count(ctx context.Context, from, to int) error {
	for i := from; i < to; i++ {
		row := Row{[]uint64{1 | uint64(i)<<1 | 1<<(t.width-1)}, t.width}
		result, err := t.f.follow(ctx, t.game, row)
		if err != nil {
			return err
		}
		t.counts[result.Verdict]++
		if result.Period > 0 {
			line, shape := t.f.line, t.f.line.Shape
			for range result.Period {
				if line = t.game.Rule.Next(line); compareRows(line.Shape, shape) <= 0 {
					shape = line.Shape
				}
			}
			t.add(Object{shape, result.Period, result.Shift, 1, row})
		}
	}
	return nil
}

func compareRows(a, b Row) int {
	return cmp.Or(cmp.Compare(a.width, b.width), cmp.Compare(a.Count(), b.Count()), slices.Compare(a.words, b.words))
}

func (t *tally) add(o Object) {
	known := t.objects[o.Shape.String()]
	if known == nil {
		t.objects[o.Shape.String()] = &o
		return
	}
	known.Count += o.Count
	if compareRows(o.Example, known.Example) < 0 {
		known.Example = o.Example
	}
}

func (t *tally) merge(other *tally) {
	for v, n := range other.counts {
		t.counts[v] += n
	}
	for o := range maps.Values(other.objects) {
		t.add(*o)
	}
}

func (t *tally) census() Census {
	c := Census{Width: t.width, Rows: CensusRows(t.width), Counts: t.counts}
	for _, o := range t.objects {
		c.Objects = append(c.Objects, *o)
	}
	slices.SortFunc(c.Objects, func(a, b Object) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), compareRows(a.Shape, b.Shape))
	})
	return c
}
