// Package voronoi holds the file formats and the tasks of Voronoi diagrams.
package voronoi

import (
	"fmt"

	engine "github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// Puzzle returns the puzzle with its tasks.
func Puzzle() task.Puzzle {
	return task.Puzzle{
		Name: "voronoi", Title: "Voronoi", Wording: wording(), FromFile: given, Labels: labels,
		Forward: forward, Inverse: inverse, Golf: golf, Logic: logic, HasDrill: true,
	}
}

func labels(task.Level) map[task.Kind]task.Label {
	return map[task.Kind]task.Label{
		task.Forward: {Title: "The area of each cell"},
		task.Inverse: {Title: "Find the hidden points"},
		task.Golf:    {Title: "Share out the square", Unit: "hundredth"},
		task.Logic:   {Title: "Real or fake?"},
	}
}

func rule(size, n int) string {
	return fmt.Sprintf("%d points share a %d×%[2]d square. Every spot belongs to its nearest point, "+
		"and all the spots of one point are its cell. "+
		"Places are `x y`, with x running right and y down from the top left corner.", n, size)
}

// formatAreas writes each cell's area to the nearest of so many parts.
func formatAreas(d engine.Diagram, parts int) []string {
	areas := make([]string, len(d.Cells))
	for i, cell := range d.Cells {
		areas[i] = formatDecimal(cell.Area, parts)
	}
	return areas
}
