package task

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/notation"
	"github.com/gridbot/gridbot/render"
)

// voronoiInverse shows the cells and asks for their sites. On the easy level one
// is given, and the rest are its reflections.
func voronoiInverse(random *rand.Rand, level Level) Task {
	size, n := byLevel(level, 14, 14, 100), byLevel(level, 6, 7, 40)
	diagram := byLevel(level, voronoiCountable, voronoiScattered, voronoiScattered)(random, size, n)
	given := diagram.Sites()[:byLevel(level, 1, 0, 0)]
	hidden, outlines := n-len(given), voronoiOutlines(diagram)

	statement := voronoiRule(size, n) + fmt.Sprintf(" The picture shows the cells.\n\n**Where are the %d hidden points?** ", hidden) +
		"Each is at whole numbers. Give them in any order, such as `3 5, 10 2`.\n\nA border is a mirror: the points on its two sides reflect each other."
	heading, cells := fmt.Sprintf("Cells in a square of side %d", size), strings.Join(outlines, "\n")+"\n"
	if level == Easy {
		statement += fmt.Sprintf(" Start from the one that is shown, %v. The cells' corners, a cell to a line:\n```\n%s```", given[0], cells)
		heading += fmt.Sprintf(", the first of them round %v", given[0])
	} else {
		statement += " input.txt has the cells' corners, a cell to a line."
	}
	matches := func(d voronoi.Diagram) int {
		return len(slices.DeleteFunc(voronoiOutlines(d), func(outline string) bool { return !slices.Contains(outlines, outline) }))
	}
	return Task{
		Title:     "Find the hidden points",
		Statement: statement,
		Input:     heading + "\n" + cells,
		Hint:      fmt.Sprintf("%d points as x y, such as 3 5, 10 2, …", hidden),
		Solution:  notation.VoronoiFile(diagram.Sites()[len(given):]),
		Picture: render.Voronoi{
			Diagram: diagram, Hidden: hidden, Squared: level != Hard,
			Title: fmt.Sprintf("Where are the %d hidden points?", hidden), Detail: "Each border is a mirror between two of them",
		}.Picture,
		Judge: func(answer []byte) (Verdict, error) {
			made, err := voronoiAnswer(answer, size, n, given)
			if err != nil {
				return Verdict{}, err
			}
			right := matches(made)
			switch {
			case right == n:
				return Verdict{Accepted: true}, nil
			case len(given) > 0 && !slices.Contains(made.Sites(), given[0]):
				return Verdict{}, newSlip("found %d points besides the one that is shown, expected %d", n, hidden)
			}
			return Verdict{Remark: fmt.Sprintf("Your points make %d of the %d cells exactly. One stray point spoils its neighbours too.", right, n)}, nil
		},
		Show: func(answer []byte) (render.Picture, error) {
			made, err := voronoiAnswer(answer, size, n, given)
			if err != nil {
				return render.Picture{}, err
			}
			detail := fmt.Sprintf("%d of the %d match the puzzle's", matches(made), n)
			return render.Voronoi{Diagram: made, Title: "The cells of your points", Detail: detail, Squared: level != Hard}.Picture(), nil
		},
	}
}

// voronoiOutlines writes each cell's corners to three decimals, in a form that equal cells share.
func voronoiOutlines(d voronoi.Diagram) []string {
	const parts = 1000
	outlines := make([]string, len(d.Cells))
	for i, cell := range d.Cells {
		first := slices.Index(cell.Polygon, slices.MinFunc(cell.Polygon, func(p, q voronoi.Point) int {
			return cmp.Or(voronoiRound(p.Y, parts)-voronoiRound(q.Y, parts), voronoiRound(p.X, parts)-voronoiRound(q.X, parts))
		}))
		var corners []string
		for _, corner := range slices.Concat(cell.Polygon[first:], cell.Polygon[:first]) {
			corners = append(corners, voronoiDecimal(corner.X, parts)+","+voronoiDecimal(corner.Y, parts))
		}
		outlines[i] = strings.Join(corners, " ")
	}
	return outlines
}
