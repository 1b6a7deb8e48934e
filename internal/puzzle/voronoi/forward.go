package voronoi

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	engine "github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// forward asks for the area of each site's cell.
func forward(random *rand.Rand, level task.Level) task.Task {
	size, n := task.ByLevel(level, 10, 14, 100), task.ByLevel(level, 4, 6, 40)
	return areaTask(task.ByLevel(level, countable, countable, scattered)(random, size, n), level)
}

func areaTask(diagram engine.Diagram, level task.Level) task.Task {
	size, n := diagram.Size, len(diagram.Cells)
	question := render.Voronoi{Diagram: diagram, Title: "How large is each cell?", NoCells: true}
	statement := rule(size, n) + "\n\n**What is the area of each cell?** "
	if level == task.Hard {
		question.Detail = "Every place belongs to the nearest point"
		statement += "input.txt has the points, one to a line. Give the areas in that order, each to within 0.1."
	} else {
		question.Detail, question.Squared = "Borders run halfway between points", true
		var points []string
		for i, cell := range diagram.Cells {
			question.Labels = append(question.Labels, cellName(i))
			points = append(points, fmt.Sprint(question.Labels[i], " ", cell.Site))
		}
		statement += fmt.Sprintf("Give the %d areas in the order of the letters. The points are %s.\n\n",
			n, english.List(points, "and")) +
			"A border runs halfway between two points. Here each follows a grid line or cuts squares from corner " +
			"to corner, " +
			fmt.Sprintf("so you can count whole and half squares. They add up to %d.", size*size)
	}
	t := task.Task{
		Statement:   statement,
		Input:       fmt.Sprintf("Points in a square of side %d\n%s", size, FormatSites(diagram.Sites())),
		Placeholder: fmt.Sprintf("%d numbers, such as 21 17.5 …", n),
		Solution:    strings.Join(formatAreas(diagram, 100), "\n") + "\n",
		Picture:     question.Picture,
		Judge: func(answer []byte) (task.Verdict, error) {
			areas, err := readAreas(answer, n)
			if err != nil {
				return task.Verdict{}, err
			}
			if len(areas) != n {
				return task.Verdict{}, mistake.New("found %s, expected %d areas, written like 12 or 12.5",
					english.Count(len(areas), "number"), n)
			}
			read := task.FormatNumbers(areas)
			labels, right := make([]string, n), 0
			for i, cell := range diagram.Cells {
				labels[i] = formatDecimal(areas[i], 10) + " ×"
				if math.Abs(areas[i]-cell.Area) < 0.1+1e-7 {
					labels[i] = formatDecimal(areas[i], 10)
					right++
				}
			}
			picture := render.Voronoi{
				Diagram: diagram, Squared: question.Squared, Labels: labels,
				Title: "The cells, with your areas", Detail: "Any that is off is marked ×",
			}.Picture
			if right < n {
				return task.Wrong(picture, "You have %d of the %d areas right.", right, n).For(read), nil
			}
			return task.Right(picture).For(read), nil
		},
	}
	if level != task.Hard {
		t.Goal = "Every spot belongs to its nearest point. **How many squares does each point get?**"
		t.Board = func() task.Board { return &areaBoard{diagram: diagram, areas: make([]string, n)} }
	}
	return t
}
