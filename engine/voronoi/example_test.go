package voronoi_test

import (
	"fmt"
	"log"

	"github.com/gridbot/gridbot/engine/voronoi"
)

func Example() {
	sites, err := voronoi.Scatter(600, 3, 7) // size, points, seed
	if err != nil {
		log.Fatal(err)
	}
	diagram, err := voronoi.New(600, sites)
	if err != nil {
		log.Fatal(err)
	}
	cell := diagram.Cells[0]
	fmt.Println(cell.Site, len(cell.Polygon), int(cell.Area), cell.Neighbors)
	// Output: (368.79, 49.68) 4 86801 [1 2]
}

func ExampleNew() {
	diagram, err := voronoi.New(10, []voronoi.Point{{X: 2, Y: 2}, {X: 5, Y: 5}, {X: 8, Y: 8}})
	if err != nil {
		log.Fatal(err)
	}
	for _, cell := range diagram.Cells {
		fmt.Println(cell.Site, "has", len(cell.Polygon), "corners and an area of", cell.Area)
	}
	// Output:
	// (2, 2) has 3 corners and an area of 24.5
	// (5, 5) has 6 corners and an area of 51
	// (8, 8) has 3 corners and an area of 24.5
}

func ExampleScatter() {
	sites, err := voronoi.Scatter(600, 3, 7)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sites)
	// Output: [(368.79, 49.68) (116.55, 277.06) (590.13, 350.91)]
}
