package solitaire

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/internal/text"
	"github.com/gridbot/gridbot/render"
)

// A smudgedGame is the first steps of a game, in which the sizes of some heaps are hidden.
type smudgedGame struct {
	clue table
	// smudges are in reading order, each by its heap and its step, and sizes holds what they hide.
	smudges []image.Point
	sizes   []string
}

// smudge hides up to so many heaps of a game, as long as all can be deduced.
func smudge(random *rand.Rand, whole table, most int) smudgedGame {
	var heaps []image.Point
	for step, position := range whole {
		for heap := range position {
			heaps = append(heaps, image.Pt(heap, step))
		}
	}
	g := smudgedGame{clue: whole.clone()}
	for _, i := range random.Perm(len(heaps)) {
		at := heaps[i]
		g.clue[at.Y][at.X] = 0
		if most > 0 && g.clue.isDeducible() {
			most--
		} else {
			g.clue[at.Y][at.X] = whole[at.Y][at.X]
		}
	}
	for _, at := range heaps {
		if g.clue[at.Y][at.X] == 0 {
			g.smudges, g.sizes = append(g.smudges, at), append(g.sizes, strconv.Itoa(whole[at.Y][at.X]))
		}
	}
	return g
}

// tallestKey is the largest heap that a board has a key for.
const tallestKey = 9

func newSmudgedGame(random *rand.Rand, level task.Level) smudgedGame {
	hidden, tallest := task.ByLevel(level, 8, 10, 99), task.ByLevel(level, tallestKey, tallestKey, 20)
	firstHeaps := task.ByLevel(level, task.Between(3, 5), task.Between(3, 5), task.Between(8, 9))
	shown := task.ByLevel(level, task.Between(4, 5), task.Between(1, 3), task.Span{})
	for {
		heaps := make([]int, firstHeaps.Pick(random))
		for i := range heaps {
			heaps[i] = task.Between(1, tallest).Pick(random)
		}
		var whole table
		for step := range task.ByLevel(level, 3, 3, 8) {
			whole = append(whole, after(engine.Arrange(heaps...), step))
		}
		if level != task.Hard && !shown.Holds(len(slices.Concat(whole...))-hidden) {
			continue
		}
		g := smudge(random, whole, hidden)
		if level == task.Hard || len(g.smudges) == hidden {
			return g
		}
	}
}

// logic asks for the smudged heaps of a game.
func logic(random *rand.Rand, level task.Level) task.Task {
	g := newSmudgedGame(random, level)
	input := slice.Lines(slice.Map(g.clue.written(), func(heaps []string) string { return strings.Join(heaps, " ") }))
	return task.Task{
		Statement: rule + "Each line is a step of one game, with its largest heap first. A `?` is a smudged heap.\n" +
			chat.Block(input) + fmt.Sprintf("\nAnswer with the sizes of the %d smudged heaps, "+
			"in reading order. The number of heaps in a line is a clue too.", len(g.smudges)),
		Input:       input,
		Placeholder: fmt.Sprintf("%d sizes, such as: 7 4 4 1 …", len(g.smudges)),
		Solution:    strings.Join(g.sizes, " "),
		Picture: func() render.Picture {
			return render.SolitaireTable(smudgeTitle, smudgeDetail, g.clue.written())
		},
		Judge: g.judge,
		Goal:  "Restore the smudged heaps. Each step takes a stone from every heap, and makes a new heap of them.",
		Board: g.board,
	}
}

const smudgeTitle, smudgeDetail = "Restore the smudged heaps", "Each step lists its heaps from largest to smallest"

func (g smudgedGame) judge(answer []byte) (task.Verdict, error) {
	lines := text.NewScanner(bytes.NewReader(answer), text.Layout{})
	var given []int
	for lines.Scan() {
		numbers, err := heapsIn(lines.Line())
		if err != nil {
			return task.Verdict{}, err
		}
		given = append(given, numbers...)
	}
	if lines.Err() != nil {
		return task.Verdict{}, lines.Err()
	}
	if len(given) != len(g.smudges) {
		return task.Verdict{}, task.NewNonAttempt("found %s, expected one for each of the %d smudges",
			english.Count(len(given), "size"), len(g.smudges))
	}
	written, right := g.clue.written(), 0
	for i, at := range g.smudges {
		if strconv.Itoa(given[i]) == g.sizes[i] {
			written[at.Y][at.X] = g.sizes[i]
			right++
		}
	}
	title := fmt.Sprintf("You have %d of the %d right", right, len(given))
	picture := func() render.Picture { return render.SolitaireTable(title, "Any other is still smudged", written) }
	return task.Right(slice.Lines(given), picture).Unless(right < len(given), "%s.", title), nil
}

// A table is the positions of consecutive steps, with 0 for a heap whose size is not known.
type table [][]int

func (t table) clone() table { return slice.Map(t, slices.Clone) }

// written returns each size as text, with ? for one not known.
func (t table) written() [][]string {
	write := func(size int) string {
		if size == 0 {
			return "?"
		}
		return strconv.Itoa(size)
	}
	return slice.Map(t, func(heaps []int) []string { return slice.Map(heaps, write) })
}

// A deduction is the size of a heap, from two neighbouring steps.
type deduction struct {
	at   image.Point // its heap and its step
	size int
	from int // the earlier step
}

// suppose fills in what follows for two steps if the new heap stands at a place, or returns nil if it cannot.
func (t table) suppose(place int) table {
	t = t.clone()
	before, after := t[0], t[1]
	if after[place] != 0 && after[place] != len(before) {
		return nil
	}
	after[place] = len(before)
	for old := range before {
		now := old
		if old >= place {
			now++
		}
		switch {
		case now >= len(after):
			before[old] = 1
		case before[old] == 0 && after[now] == 0:
		case before[old] == 0:
			before[old] = after[now] + 1
		case after[now] == 0:
			after[now] = before[old] - 1
		case after[now] != before[old]-1:
			return nil
		}
	}
	known := slices.DeleteFunc(slices.Clone(after), func(size int) bool { return size == 0 })
	if !slices.IsSortedFunc(known, func(a, b int) int { return b - a }) {
		return nil
	}
	return t
}

// deductions returns the sizes that are the same wherever the new heap of a step stands.
func (t table) deductions() (found []deduction) {
	for from := range len(t) - 1 {
		var ways []table
		for place := range t[from+1] {
			way := t[from : from+2].suppose(place)
			if way != nil {
				ways = append(ways, way)
			}
		}
		for y, heaps := range ways[0] {
			for x, size := range heaps {
				differs := func(way table) bool { return way[y][x] != size }
				if size > 0 && t[from+y][x] == 0 && !slices.ContainsFunc(ways, differs) {
					found = append(found, deduction{image.Pt(x, from+y), size, from})
				}
			}
		}
	}
	return found
}

func (t table) isDeducible() bool {
	t = t.clone()
	for found := t.deductions(); len(found) > 0; found = t.deductions() {
		for _, d := range found {
			t[d.at.Y][d.at.X] = d.size
		}
	}
	return !slices.Contains(slices.Concat(t...), 0)
}

// reason says why a deduction holds.
func (t table) reason(d deduction) string {
	before, after := len(t[d.from]), len(t[d.from+1])
	switch {
	case d.at.Y == d.from && d.size == 1:
		return fmt.Sprintf("%d heaps and a new one would make %d, but step %d has %d, so %s ran out",
			before, before+1, d.from+1, after, english.Count(before+1-after, "heap"))
	case d.at.Y == d.from:
		return fmt.Sprintf("leave out step %d's new heap of %d, and this heap has become its %d",
			d.from+1, before, d.size-1)
	case d.size == before:
		return fmt.Sprintf("step %d has %d heaps, so the new heap has %[2]d stones, and the order puts it here",
			d.from, before)
	}
	return fmt.Sprintf("the %d of step %d loses a stone, and with the new heap of %d in order, it comes here",
		d.size+1, d.from, before)
}

// A smudgeBoard has a lettered slot for each smudged heap.
type smudgeBoard struct {
	*task.Slots
	smudgedGame
}

const smudgeNames = "abcdefghij"

func (g smudgedGame) board() task.Board {
	names := strings.Split(smudgeNames[:len(g.smudges)], "")
	return smudgeBoard{task.NewSlots(names, task.Numbers(1, tallestKey), g.sizes), g}
}

// View is all text. It shows each smudge as its letter, with any size that it was given.
func (b smudgeBoard) View(bool) (view task.View) {
	written := b.clue.written()
	for i, at := range b.smudges {
		written[at.Y][at.X] = smudgeNames[i:i+1] + b.Values[i]
	}
	for step, heaps := range written {
		columns := slice.Map(heaps, func(heap string) string { return fmt.Sprintf("%3s", heap) })
		view.Text += fmt.Sprintf("`step %d:%s`\n", step, strings.Join(columns, ""))
	}
	view.Text += "-# " + smudgeDetail
	view.Snapshot = func() render.Picture { return render.SolitaireTable(smudgeTitle, smudgeDetail, written) }
	return view
}

func (b smudgeBoard) Hint() task.Hint {
	if b.IsFull() {
		return task.Hint{}
	}
	entered := b.clue.clone()
	for i, at := range b.smudges {
		entered[at.Y][at.X], _ = strconv.Atoi(b.Values[i])
	}
	d := entered.deductions()[0]
	slot := slices.Index(b.smudges, d.at)
	return b.Fill(slot, fmt.Sprintf("Heap %c is %d: %s.", smudgeNames[slot], d.size, entered.reason(d)))
}
