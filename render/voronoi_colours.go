package render

import (
	"math/rand/v2"
	"slices"

	"github.com/gridbot/gridbot/engine/voronoi"
)

// voronoiColours gives each cell a random colour that none of its neighbours has.
//
// A flat map always has a cell with at most five neighbours. Taking such cells
// off one by one, and colouring them in reverse, never runs out of colours.
func voronoiColours(d voronoi.Diagram, seed uint64) []rgb {
	const fewNeighbors = 5
	var order []int
	remaining := make([]int, len(d.Cells))
	for i, cell := range d.Cells {
		remaining[i] = len(cell.Neighbors)
		if remaining[i] <= fewNeighbors {
			order = append(order, i)
		}
	}
	for next := 0; next < len(order); next++ {
		for _, neighbor := range d.Cells[order[next]].Neighbors {
			remaining[neighbor]--
			if remaining[neighbor] == fewNeighbors {
				order = append(order, neighbor)
			}
		}
	}

	// Light enough for dark sites to stand out, and unequally so, for those who see few hues.
	palette := []rgb{
		blue.towards(white, 0.35), orange.towards(white, 0.3), green.towards(white, 0.45), pink.towards(white, 0.55),
		skyBlue.towards(white, 0.6), vermilion.towards(white, 0.3), yellow.towards(white, 0.45),
	}
	random := rand.New(rand.NewPCG(seed, 0))
	colours := make([]rgb, len(d.Cells))
	for _, i := range slices.Backward(order) {
		free := slices.DeleteFunc(slices.Clone(palette), func(colour rgb) bool {
			return slices.ContainsFunc(d.Cells[i].Neighbors, func(neighbor int) bool {
				return colours[neighbor] == colour
			})
		})
		colours[i] = free[random.IntN(len(free))]
	}
	return colours
}
