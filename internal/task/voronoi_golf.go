package task

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/notation"
	"github.com/gridbot/gridbot/render"
)

// voronoiGolf asks for sites whose cells come closest to given areas.
func voronoiGolf(random *rand.Rand, level Level) Task {
	size, n := byLevel(level, 10, 16, 40), byLevel(level, 4, 7, 16)
	planted, example := voronoiScattered(random, size, n), voronoiScattered(random, size, n)
	wanted := voronoiSortedAreas(planted, 1)
	list := strings.Trim(fmt.Sprint(wanted), "[]")

	// Pairing both lists in order of size gives the least total miss.
	miss := func(d voronoi.Diagram) (hundredths int) {
		for i, area := range voronoiSortedAreas(d, 100) {
			hundredths += max(area-100*wanted[i], 100*wanted[i]-area)
		}
		return hundredths
	}
	draw := func(title string, d voronoi.Diagram) render.Picture {
		return voronoiMeasured(d, fmt.Sprintf("%s miss by %v", title, float64(miss(d))/100), "Wanted: "+list)
	}
	return Task{
		Title: "Share out the square",
		Statement: voronoiRule(size, n) + fmt.Sprintf("\n\n**Place the %d points so that their cells come closest to these areas: %s.** ", n, strings.ReplaceAll(list, " ", ", ")) +
			fmt.Sprintf("Use whole numbers from 0 to %d, in any order, such as `3 5, 8 2`.\n\n", size) +
			"Cells and areas are paired by size. Your score is what they miss by in all, in hundredths of a square, and the least wins. The picture shows a first try.",
		Input:    fmt.Sprintf("Areas wanted in a square of side %d\n%s\n", size, strings.ReplaceAll(list, " ", "\n")),
		Hint:     fmt.Sprintf("%d points as x y, such as 3 5, 8 2, …", n),
		Solution: notation.VoronoiFile(planted.Sites()),
		Unit:     "hundredth",
		Picture:  func() render.Picture { return draw("These points", example) },
		Judge: func(answer []byte) (Verdict, error) {
			made, err := voronoiAnswer(answer, size, n, nil)
			if err != nil {
				return Verdict{}, err
			}
			return Verdict{Accepted: true, Score: miss(made), Remark: "Your areas are " + strings.Join(voronoiAreas(made, 100), ", ") + "."}, nil
		},
		Show: func(answer []byte) (render.Picture, error) {
			made, err := voronoiAnswer(answer, size, n, nil)
			if err != nil {
				return render.Picture{}, err
			}
			return draw("The cells", made), nil
		},
	}
}

// voronoiSortedAreas counts the parts of a unit in each cell, least first.
func voronoiSortedAreas(d voronoi.Diagram, parts int) []int {
	areas := make([]int, len(d.Cells))
	for i, cell := range d.Cells {
		areas[i] = voronoiRound(cell.Area, parts)
	}
	slices.Sort(areas)
	return areas
}
