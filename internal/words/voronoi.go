package words

import (
	"fmt"
	"math"
	"strconv"

	"github.com/gridbot/gridbot/engine/voronoi"
)

// VoronoiTitle names a diagram, as in "30 points in a 600×600 square".
func VoronoiTitle(d voronoi.Diagram) string {
	return fmt.Sprintf("%s in a %d×%[2]d square", Count(len(d.Cells), "point"), d.Size)
}

// VoronoiExtremes names a diagram's largest and smallest cells.
func VoronoiExtremes(d voronoi.Diagram) string {
	largest, smallest := d.Cells[0], d.Cells[0]
	for _, cell := range d.Cells {
		if cell.Area > largest.Area {
			largest = cell
		}
		if cell.Area < smallest.Area {
			smallest = cell
		}
	}
	most, least := voronoiArea(largest.Area), voronoiArea(smallest.Area)
	if most == least {
		return "every cell has an area of " + most
	}
	return fmt.Sprintf("the largest cell, round %v, has an area of %s, and the smallest, round %v, of %s",
		largest.Site, most, smallest.Site, least)
}

// voronoiArea keeps two decimals, or three digits of an area below 1.
func voronoiArea(area float64) string {
	if area < 1 {
		return fmt.Sprintf("%.3g", area)
	}
	return strconv.FormatFloat(math.Round(area*100)/100, 'f', -1, 64)
}

// VoronoiSource says where a diagram's points came from.
func VoronoiSource(seed uint64, scattered bool) string {
	if scattered {
		return fmt.Sprintf("Seed %d", seed)
	}
	return "Your own points"
}
