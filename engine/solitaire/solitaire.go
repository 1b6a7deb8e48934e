// Package solitaire plays Bulgarian solitaire: each step takes one stone from
// every heap and makes a new heap of them, until the positions cycle.
package solitaire

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
)

// MaxStones is the most stones that [Play] takes.
const MaxStones = 10_000

// A Position lists the sizes of the heaps, largest first. No heap is empty.
type Position []int

// Arrange returns the position that heaps make. They may come in any order,
// and those without stones are dropped.
func Arrange(heaps ...int) Position {
	p := slices.DeleteFunc(slices.Clone(heaps), func(heap int) bool { return heap <= 0 })
	slices.Sort(p)
	slices.Reverse(p)
	return p
}

// Stones counts the stones in all heaps.
func (p Position) Stones() int {
	stones := 0
	for _, heap := range p {
		stones += heap
	}
	return stones
}

// Next returns the position one step later.
func (p Position) Next() Position {
	next := make(Position, 0, len(p)+1)
	gathered := len(p)
	for _, heap := range p {
		if gathered >= heap {
			next = append(next, gathered)
			gathered = 0
		}
		if heap > 1 {
			next = append(next, heap-1)
		}
	}
	if gathered > 0 {
		next = append(next, gathered)
	}
	return next
}

// String returns the heaps, separated by spaces.
func (p Position) String() string {
	text := make([]byte, 0, 4*len(p))
	for i, heap := range p {
		if i > 0 {
			text = append(text, ' ')
		}
		text = strconv.AppendInt(text, int64(heap), 10)
	}
	return string(text)
}

// cyclic reports whether p comes again. By Brandt's theorem it does exactly
// when it is a staircase k, ..., 1, 0 with at most one more stone on each stair.
func (p Position) cyclic() bool {
	return p.onStaircase(len(p)) || p.onStaircase(len(p)-1)
}

func (p Position) onStaircase(top int) bool {
	for i, heap := range p {
		if stair := top - i; heap != stair && heap != stair+1 {
			return false
		}
	}
	return true
}

// A Game is all that follows from a position.
type Game struct {
	Start            Position // step 0
	RepetitionBegins int      // the first step whose position comes again
	CycleLength      int      // how many steps later it does
}

// Play follows heaps, given in any order, until they cycle. It keeps no
// history, so its memory is that of one position.
func Play(heaps ...int) (Game, error) {
	stones := 0
	for _, heap := range heaps {
		if heap < 0 {
			return Game{}, errors.New("a heap cannot be negative")
		}
		if heap > MaxStones-stones {
			return Game{}, fmt.Errorf("there are more than %d stones", MaxStones)
		}
		stones += heap
	}
	if stones == 0 {
		return Game{}, errors.New("there are no stones")
	}

	game := Game{Start: Arrange(heaps...), CycleLength: 1}
	entry := game.Start
	for ; !entry.cyclic(); entry = entry.Next() {
		game.RepetitionBegins++
	}
	for p := entry.Next(); !slices.Equal(p, entry); p = p.Next() {
		game.CycleLength++
	}
	return game, nil
}

// LastStep is the first step that repeats an earlier position.
func (g Game) LastStep() int { return g.RepetitionBegins + g.CycleLength }

// Steps yields each step with its position, from 0 through [Game.LastStep].
func (g Game) Steps() iter.Seq2[int, Position] {
	return func(yield func(int, Position) bool) {
		p := g.Start
		for step := 0; step <= g.LastStep() && yield(step, p); step++ {
			p = p.Next()
		}
	}
}
