package task

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/notation"
	"github.com/gridbot/gridbot/internal/words"
	"github.com/gridbot/gridbot/render"
)

func voronoiTasks() generators {
	return generators{Forward: voronoiForward, Inverse: voronoiInverse, Golf: voronoiGolf}
}

func voronoiRule(size, n int) string {
	return fmt.Sprintf("%d points share a %d×%[2]d square. Every spot belongs to its nearest point, and all the spots of one point are its cell. "+
		"Places are `x y`, with x running right and y down from the top left corner.", n, size)
}

// voronoiForward asks for the area of each site's cell.
func voronoiForward(random *rand.Rand, level Level) Task {
	size, n := byLevel(level, 10, 14, 100), byLevel(level, 4, 6, 40)
	diagram := byLevel(level, voronoiCountable, voronoiCountable, voronoiScattered)(random, size, n)

	read := func(answer []byte) ([]float64, error) {
		areas, err := notation.ReadVoronoiAreas(answer, n)
		if err == nil && len(areas) != n {
			err = mistake.New("found %s, expected %d areas, written like 12 or 12.5", words.Count(len(areas), "number"), n)
		}
		return areas, err
	}
	question := render.Voronoi{Diagram: diagram, Title: "How large is each cell?", NoCells: true}
	statement := voronoiRule(size, n) + "\n\n**What is the area of each cell?** "
	if level == Hard {
		question.Detail = "Every place belongs to the nearest point"
		statement += "input.txt has the points, one to a line. Give the areas in that order, each to within 0.1."
	} else {
		question.Detail, question.Squared = "Borders run halfway between points", true
		var points []string
		for i, cell := range diagram.Cells {
			question.Labels = append(question.Labels, string(rune('A'+i)))
			points = append(points, fmt.Sprint(question.Labels[i], " ", cell.Site))
		}
		statement += fmt.Sprintf("Give the %d areas in the order of the letters. The points are %s.\n\n", n, words.List(points, "and")) +
			"A border runs halfway between two points. Here each follows a grid line or cuts squares from corner to corner, " +
			fmt.Sprintf("so you can count whole and half squares. They add up to %d.", size*size)
	}
	return Task{
		Title:     "The area of each cell",
		Statement: statement,
		Input:     fmt.Sprintf("Points in a square of side %d\n%s", size, notation.VoronoiFile(diagram.Sites())),
		Hint:      fmt.Sprintf("%d numbers, such as 21 17.5 …", n),
		Solution:  strings.Join(voronoiAreas(diagram, 100), "\n") + "\n",
		Picture:   question.Picture,
		Judge: func(answer []byte) (Verdict, error) {
			areas, err := read(answer)
			if err != nil {
				return Verdict{}, err
			}
			right := 0
			for i, cell := range diagram.Cells {
				if math.Abs(areas[i]-cell.Area) < 0.1+1e-7 {
					right++
				}
			}
			if right < n {
				return Verdict{Remark: fmt.Sprintf("You have %d of the %d areas right.", right, n)}, nil
			}
			return Verdict{Accepted: true}, nil
		},
		Show: func(answer []byte) (render.Picture, error) {
			if _, err := read(answer); err != nil {
				return render.Picture{}, err
			}
			return voronoiMeasured(diagram, "The cells and their areas", fmt.Sprintf("They add up to %s", words.Number(size*size))), nil
		},
	}
}

// voronoiAreas writes each cell's area to the nearest of so many parts.
func voronoiAreas(d voronoi.Diagram, parts int) []string {
	areas := make([]string, len(d.Cells))
	for i, cell := range d.Cells {
		areas[i] = voronoiDecimal(cell.Area, parts)
	}
	return areas
}

// voronoiMeasured draws a diagram with each cell's area by its site.
func voronoiMeasured(d voronoi.Diagram, title, detail string) render.Picture {
	return render.Voronoi{Diagram: d, Title: title, Detail: detail, Squared: d.Size <= 20, Labels: voronoiAreas(d, 10)}.Picture()
}
