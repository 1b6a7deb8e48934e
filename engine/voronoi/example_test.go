package voronoi_test

import (
	"fmt"
	"log"

	"github.com/gridbot/gridbot/engine/voronoi"
)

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
