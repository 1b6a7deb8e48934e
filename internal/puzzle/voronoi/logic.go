package voronoi

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/render"
)

// logic asks which dot of each cell is its site.
func logic(random *rand.Rand, level task.Level) task.Task {
	f := newDotPuzzle(random, level)
	var (
		input    strings.Builder
		solution []string
	)
	for cell, outline := range outlinesOf(f.Diagram) {
		fmt.Fprintf(&input, "Cell %s has the dots", outline)
		for dot := cell * dotsPerCell; dot < (cell+1)*dotsPerCell; dot++ {
			fmt.Fprintf(&input, " #%d %v", dot+1, f.dots[dot])
		}
		input.WriteString("\n")
		solution = append(solution, task.Number(f.realDot(cell)))
	}
	goal := "Each cell has one **real point** and two fakes. Every border is a mirror between the real points on " +
		"its two sides."
	return task.Task{
		Statement: rule(f.Size, len(f.Cells)) + "\n\n" + goal +
			" Answer with the numbers of the real ones, in any order. input.txt has the cells' corners and the dots.",
		Input:       input.String(),
		Placeholder: fmt.Sprintf("%d numbers, such as: 2 4 9 …", len(f.Cells)),
		Solution:    strings.Join(solution, " "),
		Picture:     func() render.Picture { return f.draw(fakeTitle, nil) },
		Judge:       f.judge,
		Goal:        goal,
		Board:       func() task.Board { return &fakesBoard{dotPuzzle: f} },
	}
}

const fakeTitle = "Which point of each cell is real?"

// draw fades the dots that share a cell with a picked one.
func (f dotPuzzle) draw(title string, picked []int) render.Picture {
	picture := render.Voronoi{
		Diagram: f.Diagram, Hidden: len(f.Cells), Squared: true, Title: title, Placed: f.dots, Short: true,
		Detail: "It has a mirror image across every border of its cell",
	}
	for dot, p := range f.dots {
		if !slices.Contains(picked, dot) && slices.ContainsFunc(picked, sharesCell(dot)) {
			picture.Faded = append(picture.Faded, p)
		}
	}
	return picture.Picture()
}

func sharesCell(dot int) func(other int) bool {
	return func(other int) bool { return other/dotsPerCell == dot/dotsPerCell }
}

func (f dotPuzzle) judge(answer []byte) (task.Verdict, error) {
	numbers, err := readList(bytes.NewReader(answer), len(f.Cells))
	if err != nil {
		return task.Verdict{}, err
	}
	var picked []int
	right := 0
	for _, number := range numbers {
		dot := int(number) - 1
		switch {
		case number != math.Floor(number) || number < 1 || number > float64(len(f.dots)):
			return task.Verdict{}, mistake.New("found %v, expected a number from 1 to %d", number, len(f.dots))
		case slices.ContainsFunc(picked, sharesCell(dot)):
			return task.Verdict{}, mistake.New("%v is the second number for its cell, which has one real point", number)
		case f.isReal(dot):
			right++
		}
		picked = append(picked, dot)
	}
	if len(picked) < len(f.Cells) {
		return task.Verdict{}, mistake.New("found %s, expected one for each of the %d cells",
			english.Count(len(picked), "number"), len(f.Cells))
	}
	slices.Sort(numbers)
	title := fmt.Sprintf("%d of your %d points are real", right, len(picked))
	picture := func() render.Picture { return f.draw(title, picked) }
	return task.Right(formatList(numbers), picture).Unless(right < len(picked), "%s.", title), nil
}

// A dotPuzzle is a diagram with some dots in each cell: its site, and fakes.
type dotPuzzle struct {
	engine.Diagram
	dots []engine.Point // cell by cell
}

const dotsPerCell = 3

// mirror reflects a point in the border between two cells. A whole result is exact.
func mirror(p engine.Point, from, to engine.Cell) engine.Point {
	dx, dy := to.Site.X-from.Site.X, to.Site.Y-from.Site.Y
	along, length := dx*(from.Site.X+to.Site.X-2*p.X)+dy*(from.Site.Y+to.Site.Y-2*p.Y), dx*dx+dy*dy
	return engine.Point{X: p.X + dx*along/length, Y: p.Y + dy*along/length}
}

func squaredDistance(p, q engine.Point) float64 { return (p.X-q.X)*(p.X-q.X) + (p.Y-q.Y)*(p.Y-q.Y) }

// isInside reports whether a point is whole, and within a cell but not on its edge.
func isInside(d engine.Diagram, cell int, p engine.Point) bool {
	return p.X == math.Floor(p.X) && p.Y == math.Floor(p.Y) && min(p.X, p.Y) > 0 && max(p.X, p.Y) < float64(d.Size) &&
		!slices.ContainsFunc(d.Cells[cell].Neighbors, func(other int) bool {
			return squaredDistance(p, d.Cells[other].Site) <= squaredDistance(p, d.Cells[cell].Site)
		})
}

// addFakes adds dots to a diagram, each with as many mirror images as fit, so that it looks real.
// It returns false if a cell has too little room.
func addFakes(random *rand.Rand, d engine.Diagram) (dotPuzzle, bool) {
	byCell, all := make([][]engine.Point, len(d.Cells)), d.Sites()
	var spread func(cell int, p engine.Point, seen []bool)
	spread = func(cell int, p engine.Point, seen []bool) {
		overlaps := func(q engine.Point) bool { return squaredDistance(p, q) < float64(d.Size*d.Size)/256 }
		if seen[cell] || len(byCell[cell]) == dotsPerCell-1 || !isInside(d, cell, p) ||
			slices.ContainsFunc(all, overlaps) {
			return
		}
		seen[cell], byCell[cell], all = true, append(byCell[cell], p), append(all, p)
		for _, other := range slices.Sorted(slices.Values(d.Cells[cell].Neighbors)) {
			spread(other, mirror(p, d.Cells[cell], d.Cells[other]), seen)
		}
	}
	f := dotPuzzle{Diagram: d}
	for cell := range d.Cells {
		for try := 0; len(byCell[cell]) < dotsPerCell-1; try++ {
			if try == d.Size*d.Size {
				return f, false
			}
			p := engine.Point{X: float64(random.IntN(d.Size)), Y: float64(random.IntN(d.Size))}
			spread(cell, p, make([]bool, len(d.Cells)))
		}
		dots := append(slices.Clone(byCell[cell]), d.Cells[cell].Site)
		slices.SortFunc(dots, func(p, q engine.Point) int {
			return cmp.Or(cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X))
		})
		f.dots = append(f.dots, dots...)
	}
	return f, true
}

// newDotPuzzle draws until the fakes can all be exposed. On the easy level one or two cells give theirs away
// at once, and on the medium level none does.
func newDotPuzzle(random *rand.Rand, level task.Level) dotPuzzle {
	size, n := task.ByLevel(level, 14, 14, 30), task.ByLevel(level, 6, 6, 14)
	openings := task.ByLevel(level, task.Between(1, 2), task.Between(0, 0), task.Between(0, n))
	for {
		diagram := task.ByLevel(level, countable, countable, scattered)(random, size, n)
		for range 30 {
			f, ok := addFakes(random, diagram)
			if !ok {
				break
			}
			exposed := f.expose(make([]string, len(f.dots)))
			if !openings.Holds(len(f.settled(exposed))) || f.favoursMiddles() {
				continue
			}
			for range f.dots {
				exposed = f.expose(exposed)
			}
			if len(f.settled(exposed)) == n {
				return f
			}
		}
	}
}

// favoursMiddles reports whether picking the middle dot of each cell would mostly work.
func (f dotPuzzle) favoursMiddles() bool {
	middles := 0
	for cell := range f.Cells {
		middles += f.realDot(cell) % dotsPerCell % 2
	}
	return 2*middles > len(f.Cells)
}

// expose is one round of reasoning. It takes and returns why each dot is fake, or "" if it may be real.
func (f dotPuzzle) expose(before []string) []string {
	after := slices.Clone(before)
	for dot, p := range f.dots {
		cell := f.Cells[dot/dotsPerCell]
		for _, other := range cell.Neighbors {
			first := other * dotsPerCell
			image := slices.Index(f.dots[first:first+dotsPerCell], mirror(p, cell, f.Cells[other]))
			switch {
			case after[dot] != "":
			case image < 0:
				after[dot] = fmt.Sprintf("has no mirror image among %d–%d", first+1, first+dotsPerCell)
			case before[first+image] != "":
				after[dot] = "mirrors the fake " + task.Number(first+image)
			}
		}
	}
	return after
}

// settled returns the cells in which all dots but one are exposed.
func (f dotPuzzle) settled(exposed []string) (cells []int) {
	for cell := range f.Cells {
		dots := exposed[cell*dotsPerCell:][:dotsPerCell]
		if !slices.Contains(dots[slices.Index(dots, "")+1:], "") {
			cells = append(cells, cell)
		}
	}
	return cells
}

// realDot returns the dot that is a cell's site.
func (f dotPuzzle) realDot(cell int) int { return slices.Index(f.dots, f.Cells[cell].Site) }

func (f dotPuzzle) isReal(dot int) bool { return f.dots[dot] == f.Cells[dot/dotsPerCell].Site }

// A fakesBoard has a key for each dot, which picks it as the real one of its cell. Picking it again takes that back.
type fakesBoard struct {
	dotPuzzle
	picked []int
}

func (b *fakesBoard) Keys() [][]task.Key {
	return task.NumberKeys(len(b.dots), func(number int) bool { return slices.Contains(b.picked, number-1) })
}

func (b *fakesBoard) Move(move string) {
	number, _ := strconv.Atoi(move)
	again := slices.Contains(b.picked, number-1)
	b.picked = slices.DeleteFunc(b.picked, sharesCell(number-1))
	if !again {
		b.picked = append(b.picked, number-1)
	}
}

func (b *fakesBoard) Answer() string {
	if len(b.picked) < len(b.Cells) {
		return ""
	}
	return strings.Join(slice.Map(slices.Sorted(slices.Values(b.picked)), task.Number), " ")
}

func (b *fakesBoard) View(bool) task.View {
	return task.View{
		Picture:  func() render.Picture { return b.draw(fakeTitle, nil) },
		Snapshot: func() render.Picture { return b.draw(fakeTitle, b.picked) },
	}
}

func (b *fakesBoard) Wrong() []string {
	return slice.Map(slices.DeleteFunc(slices.Sorted(slices.Values(b.picked)), b.isReal), task.Number)
}

func (b *fakesBoard) Erase(number string) { b.Move(number) }

func (b *fakesBoard) Hint() task.Hint {
	if len(b.picked) == 0 {
		return b.opening()
	}
	for _, known := range b.picked {
		for _, cell := range b.Cells[known/dotsPerCell].Neighbors {
			if !slices.Contains(b.picked, b.realDot(cell)) {
				return b.pick(cell, fmt.Sprintf("it is the mirror image of %d", known+1))
			}
		}
	}
	return task.Hint{}
}

func (b *fakesBoard) pick(cell int, why string) task.Hint {
	number := task.Number(b.realDot(cell))
	return task.Hint{Moves: []string{number}, Why: number + " is real: " + why + "."}
}

// opening finds the first cell whose fakes are exposed.
func (b *fakesBoard) opening() task.Hint {
	exposed := make([]string, len(b.dots))
	for len(b.settled(exposed)) == 0 {
		exposed = b.expose(exposed)
	}
	cell := b.settled(exposed)[0]
	var reasons []string
	for dot := cell * dotsPerCell; dot < (cell+1)*dotsPerCell; dot++ {
		if exposed[dot] != "" {
			reasons = append(reasons, fmt.Sprint(dot+1, " ", exposed[dot]))
		}
	}
	return b.pick(cell, english.List(reasons, "and"))
}
