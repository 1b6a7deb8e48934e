package words

import (
	"fmt"
	"math"
	"strconv"

	"github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/english"
)

// VoronoiTitle names a diagram, as in "30 points in a 600×600 square".
func VoronoiTitle(d voronoi.Diagram) string {
	return fmt.Sprintf("%s in a %d×%[2]d square", english.Count(len(d.Cells), "point"), d.Size)
}

// VoronoiExtremes gives the areas of a diagram's smallest and largest cells.
func VoronoiExtremes(d voronoi.Diagram) string {
	least, most := math.Inf(1), 0.0
	for _, cell := range d.Cells {
		least, most = min(least, cell.Area), max(most, cell.Area)
	}
	if voronoiArea(least) == voronoiArea(most) {
		return "every cell has an area of " + voronoiArea(most)
	}
	return fmt.Sprintf("the cells' areas run from %s to %s", voronoiArea(least), voronoiArea(most))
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
