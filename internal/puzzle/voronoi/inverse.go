package voronoi

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/render"
)

// inverse shows the cells and asks for their sites. On the easy level one
// is given, and the rest are its reflections.
func inverse(random *rand.Rand, level task.Level) task.Task {
	size, n := task.ByLevel(level, 14, 14, 100), task.ByLevel(level, 6, 7, 40)
	diagram := task.ByLevel(level, countable, scattered, scattered)(random, size, n)
	given := diagram.Sites()[:task.ByLevel(level, 1, 0, 0)]
	hidden, outlines := n-len(given), outlinesOf(diagram)

	statement := rule(size, n) + fmt.Sprintf(" The picture shows the cells.\n\n**Where are the %d hidden points?** ",
		hidden) +
		"Each is at whole numbers. Give them in any order, such as `3 5, 10 2`.\n\nA border is a mirror: " +
		"the points on its two sides reflect each other."
	heading, cells := fmt.Sprintf("Cells in a square of side %d", size), slice.Lines(outlines)
	if level == task.Easy {
		statement += fmt.Sprintf(" Start from the one that is shown, %v. The cells' corners, "+
			"a cell to a line:\n```\n%s```", given[0], cells)
		heading += fmt.Sprintf(", the first of them round %v", given[0])
	} else {
		statement += " input.txt has the cells' corners, a cell to a line."
	}
	isWanted := func(outline string) bool { return slices.Contains(outlines, outline) }
	question := render.Voronoi{
		Diagram: diagram, Hidden: hidden, Squared: level != task.Hard,
		Title:  fmt.Sprintf("Where are the %d hidden points?", hidden),
		Detail: "Each border is a mirror between two of them",
	}
	return task.Task{
		Statement:   statement,
		Input:       heading + "\n" + cells,
		Placeholder: fmt.Sprintf("%d points as x y, such as 3 5, 10 2, …", hidden),
		Solution:    FormatSites(diagram.Sites()[len(given):]),
		Picture:     question.Picture,
		Judge: func(answer []byte) (task.Verdict, error) {
			made, err := readDiagram(answer, size, n, given)
			if err != nil {
				return task.Verdict{}, err
			}
			right := len(slice.Indexes(outlinesOf(made), isWanted))
			if right < n && len(given) > 0 && !slices.Contains(made.Sites(), given[0]) {
				return task.Verdict{},
					task.NewNonAttempt("found %d points besides the one that is shown, expected %d", n, hidden)
			}
			picture := render.Voronoi{
				Diagram: made, Squared: level != task.Hard,
				Title: "The cells of your points", Detail: fmt.Sprintf("%d of the %d match the puzzle's", right, n),
			}.Picture
			return task.Right(sortedSites(made), picture).Unless(right < n, "Your points make %d of the %d cells "+
				"exactly. One stray point spoils its neighbours too.", right, n), nil
		},
		Goal: fmt.Sprintf("Find the **%d hidden points**. Each border is a mirror between the points on its "+
			"two sides.", hidden),
		Board: func() task.Board { return newHiddenBoard(question) },
	}
}

func outlinesOf(d engine.Diagram) []string { return slice.Map(d.Cells, outline) }

// outline writes a cell's corners to three decimals, in a form that equal cells share.
func outline(cell engine.Cell) string {
	const parts = 1000
	first := slices.Index(cell.Polygon, slices.MinFunc(cell.Polygon, func(p, q engine.Point) int {
		return cmp.Or(round(p.Y, parts)-round(q.Y, parts), round(p.X, parts)-round(q.X, parts))
	}))
	corner := func(p engine.Point) string { return formatDecimal(p.X, parts) + "," + formatDecimal(p.Y, parts) }
	return strings.Join(slice.Map(slices.Concat(cell.Polygon[first:], cell.Polygon[:first]), corner), " ")
}

// A hiddenBoard asks for the hidden points of a diagram.
type hiddenBoard struct {
	pointsBoard
	question render.Voronoi
}

func newHiddenBoard(question render.Voronoi) task.Board {
	return &hiddenBoard{pointsBoard{task.Between(1, question.Diagram.Size-1), question.Hidden, nil, -1}, question}
}

// sites returns those that the question shows, and those that it asks for.
func (b *hiddenBoard) sites() (shown, hidden []engine.Point) {
	sites := b.question.Diagram.Sites()
	return sites[:len(sites)-b.wanted], sites[len(sites)-b.wanted:]
}

// Move places nothing on a point that is shown.
func (b *hiddenBoard) Move(move string) {
	b.pointsBoard.Move(move)
	shown, _ := b.sites()
	b.points = slices.DeleteFunc(b.points, func(p engine.Point) bool { return slices.Contains(shown, p) })
}

func (b *hiddenBoard) View(assisted bool) task.View {
	view := b.view(b.question)
	if assisted && len(b.points) > b.wanted {
		view.Note = "There are more points than cells."
	}
	return view
}

// placeName has no space, unlike a point's own String.
func placeName(p engine.Point) string { return fmt.Sprintf("(%v,%v)", p.X, p.Y) }

// Wrong counts an x that waits for its y, if no point that is still hidden has it.
func (b *hiddenBoard) Wrong() (names []string) {
	_, hidden := b.sites()
	for _, point := range b.points {
		if !slices.Contains(hidden, point) {
			names = append(names, placeName(point))
		}
	}
	isDue := func(p engine.Point) bool { return p.X == float64(b.x) && !slices.Contains(b.points, p) }
	if b.x >= 0 && !slices.ContainsFunc(hidden, isDue) {
		names = append(names, fmt.Sprint("x=", b.x))
	}
	return names
}

func (b *hiddenBoard) Erase(name string) {
	b.points = slices.DeleteFunc(b.points, func(p engine.Point) bool { return placeName(p) == name })
	b.x = -1
}

func (b *hiddenBoard) Hint() (hint task.Hint) {
	cells, sites := b.question.Diagram.Cells, b.question.Diagram.Sites()
	isKnown := func(i int) bool { return i < len(sites)-b.wanted || slices.Contains(b.points, sites[i]) }
	for i, cell := range cells {
		if isKnown(i) || b.x >= 0 && cell.Site.X != float64(b.x) {
			continue
		}
		hint.Moves = []string{fmt.Sprint(cell.Site.X), fmt.Sprint(cell.Site.Y)}
		if b.x >= 0 {
			hint.Moves = hint.Moves[1:]
		}
		known := slices.IndexFunc(cell.Neighbors, isKnown)
		if known >= 0 {
			hint.Why = fmt.Sprintf("%v is the mirror image of %v in the border between their cells.",
				cell.Site, sites[cell.Neighbors[known]])
			return hint
		}
		hint.Why = fmt.Sprintf("No known point has a border to be mirrored in, so try %v.", cell.Site)
	}
	return hint
}
