package voronoi

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/puzzle/task"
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
	heading, cells := fmt.Sprintf("Cells in a square of side %d", size), strings.Join(outlines, "\n")+"\n"
	if level == task.Easy {
		statement += fmt.Sprintf(" Start from the one that is shown, %v. The cells' corners, "+
			"a cell to a line:\n```\n%s```", given[0], cells)
		heading += fmt.Sprintf(", the first of them round %v", given[0])
	} else {
		statement += " input.txt has the cells' corners, a cell to a line."
	}
	matches := func(d engine.Diagram) int {
		return len(slices.DeleteFunc(outlinesOf(d), func(outline string) bool {
			return !slices.Contains(outlines, outline)
		}))
	}
	question := render.Voronoi{
		Diagram: diagram, Hidden: hidden, Squared: level != task.Hard,
		Title:  fmt.Sprintf("Where are the %d hidden points?", hidden),
		Detail: "Each border is a mirror between two of them",
	}
	t := task.Task{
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
			read := sortedSites(made)
			right := matches(made)
			picture := render.Voronoi{
				Diagram: made, Squared: level != task.Hard,
				Title: "The cells of your points", Detail: fmt.Sprintf("%d of the %d match the puzzle's", right, n),
			}.Picture
			switch {
			case right == n:
				return task.Right(picture).For(read), nil
			case len(given) > 0 && !slices.Contains(made.Sites(), given[0]):
				return task.Verdict{},
					task.NewSlip("found %d points besides the one that is shown, expected %d", n, hidden)
			}
			return task.Wrong(picture, "Your points make %d of the %d cells exactly. "+
				"One stray point spoils its neighbours too.", right, n).For(read), nil
		},
	}
	if level != task.Hard {
		t.Goal = fmt.Sprintf("Find the **%d hidden points**. Each border is a mirror between the points on its "+
			"two sides.", hidden)
		t.Board = func() task.Board { return newHiddenBoard(question) }
	}
	return t
}

// outlinesOf writes each cell's corners to three decimals, in a form that equal cells share.
func outlinesOf(d engine.Diagram) []string {
	const parts = 1000
	outlines := make([]string, len(d.Cells))
	for i, cell := range d.Cells {
		first := slices.Index(cell.Polygon, slices.MinFunc(cell.Polygon, func(p, q engine.Point) int {
			return cmp.Or(round(p.Y, parts)-round(q.Y, parts), round(p.X, parts)-round(q.X, parts))
		}))
		var corners []string
		for _, corner := range slices.Concat(cell.Polygon[first:], cell.Polygon[:first]) {
			corners = append(corners, formatDecimal(corner.X, parts)+","+formatDecimal(corner.Y, parts))
		}
		outlines[i] = strings.Join(corners, " ")
	}
	return outlines
}
