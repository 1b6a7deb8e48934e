package voronoi

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/render"
)

// golf asks for sites whose cells come closest to given areas.
func golf(random *rand.Rand, level task.Level) task.Task {
	size, n := task.ByLevel(level, 10, 16, 40), task.ByLevel(level, 4, 7, 16)
	planted, example := scattered(random, size, n), scattered(random, size, n)
	wanted := sortedAreas(planted, 1)
	list := slice.Join(wanted, " ")

	// Pairing both lists in order of size gives the least total miss.
	miss := func(d engine.Diagram) (hundredths int) {
		for i, area := range sortedAreas(d, 100) {
			hundredths += max(area-100*wanted[i], 100*wanted[i]-area)
		}
		return hundredths
	}
	draw := func(title string, d engine.Diagram) render.Picture {
		return render.Voronoi{
			Diagram: d, Squared: size <= 20, Labels: formatAreas(d, 10),
			Title: fmt.Sprintf("%s miss by %v", title, float64(miss(d))/100), Detail: "Wanted: " + list,
		}.Picture()
	}
	return task.Task{
		Statement: rule(size, n) + fmt.Sprintf("\n\n**Place the %d points so that their cells come closest to "+
			"these areas: %s.** ", n, slice.Join(wanted, ", ")) +
			fmt.Sprintf("Use whole numbers from 0 to %d, in any order, such as `3 5, 8 2`.\n\n", size) +
			"Cells and areas are paired by size. Your score is what they miss by in all, " +
			"in hundredths of a square, and the least wins. The picture shows a first try.",
		Input:       fmt.Sprintf("Areas wanted in a square of side %d\n%s", size, slice.Lines(wanted)),
		Placeholder: fmt.Sprintf("%d points as x y, such as 3 5, 8 2, …", n),
		Solution:    FormatSites(planted.Sites()),
		Picture:     func() render.Picture { return draw("These points", example) },
		Search:      func() (string, bool) { return FormatSites(planted.Sites()), miss(planted) == 0 },
		Judge: func(answer []byte) (task.Verdict, error) {
			made, err := readDiagram(answer, size, n, nil)
			if err != nil {
				return task.Verdict{}, err
			}
			return task.Right(sortedSites(made), func() render.Picture { return draw("The cells", made) }).
				Scoring(miss(made), "Your areas are "+strings.Join(formatAreas(made, 100), ", ")+"."), nil
		},
		Goal:  fmt.Sprintf("Place %d points whose cells come closest to these areas: **%s**.", n, list),
		Board: func() task.Board { return &golfBoard{pointsBoard{task.Between(0, size), n, nil, -1}, size, list} },
	}
}

// sortedAreas counts the parts of a unit in each cell, least first.
func sortedAreas(d engine.Diagram, parts int) []int {
	areas := slice.Map(d.Cells, func(cell engine.Cell) int { return round(cell.Area, parts) })
	slices.Sort(areas)
	return areas
}

// A golfBoard asks for points whose cells have given areas.
type golfBoard struct {
	pointsBoard
	size  int
	areas string
}

func (b *golfBoard) View(assisted bool) task.View {
	picture := render.Voronoi{Diagram: engine.Diagram{Size: b.size}, Title: "Wanted: " + b.areas, Squared: true}
	if diagram, err := engine.New(b.size, b.points); assisted && err == nil {
		picture.Diagram, picture.Labels = diagram, formatAreas(diagram, 10)
	}
	return b.view(picture)
}
