// Package voronoi divides a square among sites: each gets the convex polygon of
// all that lies nearest to it. This is problem I. 214 of KöMaL.
//
// Which cells meet is decided exactly, so sites may lie in a line, on a circle,
// on a lattice or a hair apart. The time is O(n log n) whatever they are, and
// no result depends on whether the machine has a fused multiply-add.
package voronoi

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// The limits on a square's side, and on the sites in it. A side may go below MinSize, down
// to 1, but then [Scatter] may lack the room for MaxSites.
const (
	MinSize  = 10
	MaxSize  = 4000
	MinSites = 2
	MaxSites = 10_000
)

// A Point is a place in the plane.
type Point struct{ X, Y float64 }

// String returns the point as "(2, 5.5)".
func (p Point) String() string { return fmt.Sprintf("(%v, %v)", p.X, p.Y) }

// A Cell is the part of the square that is nearest to one site.
type Cell struct {
	Site Point
	// Polygon lists the corners once each, anticlockwise when y points up.
	Polygon []Point
	Area    float64
	// Neighbors are the indexes of the cells that share a side with this one,
	// not just a corner.
	Neighbors []int
}

// A Diagram tiles the square from (0, 0) to (Size, Size).
type Diagram struct {
	Size  int
	Cells []Cell // in the order of the sites
}

// Sites returns the cells' sites.
func (d Diagram) Sites() []Point {
	sites := make([]Point, len(d.Cells))
	for i, cell := range d.Cells {
		sites[i] = cell.Site
	}
	return sites
}

// An OutsideError reports a site that is not in the square.
type OutsideError struct {
	Index int
	Site  Point
	Size  int
}

func (e *OutsideError) Error() string {
	return fmt.Sprintf("site %d, %v, is outside the square from 0 to %d", e.Index+1, e.Site, e.Size)
}

// A RepeatError reports a site that is in the same place as an earlier one.
type RepeatError struct {
	Index, Earlier int
	Site           Point
}

func (e *RepeatError) Error() string {
	return fmt.Sprintf("site %d, %v, repeats site %d", e.Index+1, e.Site, e.Earlier+1)
}

// New divides a square among sites, which may lie on its edge. A site that is
// outside or repeated gives an [*OutsideError] or a [*RepeatError].
func New(size int, sites []Point) (Diagram, error) {
	points, err := admit(size, sites)
	if err != nil {
		return Diagram{}, err
	}
	// Four far sites close every cell, and are nearest to no part of the square.
	side := float64(size)
	low, high := float64(-2*size), float64(3*size)
	points = append(points, Point{low, low}, Point{high, low}, Point{high, high}, Point{low, high})

	cutter := newCutter(triangulate(points), side)
	cells := make([]Cell, len(sites))
	for i, site := range sites {
		cells[i] = cutter.cell(i)
		cells[i].Site = site
	}
	return Diagram{size, cells}, nil
}

// admit checks the sites and returns them rounded to the resolution.
func admit(size int, sites []Point) ([]Point, error) {
	if err := checkLimits(size, len(sites)); err != nil {
		return nil, err
	}
	within := func(v float64) bool { return v >= 0 && v <= float64(size) } // false for NaN
	round := func(v float64) float64 { return float64(math.Round(v/resolution) * resolution) }
	points := make([]Point, len(sites))
	seen := make(map[Point]int, len(sites))
	for i, site := range sites {
		if !within(site.X) || !within(site.Y) {
			return nil, &OutsideError{i, site, size}
		}
		points[i] = Point{round(site.X), round(site.Y)}
		if earlier, ok := seen[points[i]]; ok {
			return nil, &RepeatError{i, earlier, site}
		}
		seen[points[i]] = i
	}
	return points, nil
}

func checkLimits(size, sites int) error {
	if size < 1 || size > MaxSize {
		return fmt.Errorf("the size must be from 1 to %d, not %d", MaxSize, size)
	}
	if sites < MinSites || sites > MaxSites {
		return fmt.Errorf("there must be from %d to %d points, not %d", MinSites, MaxSites, sites)
	}
	return nil
}

// Scatter returns n different random sites in a square, with two decimals each.
// A seed gives the same sites on every machine and in every release, and a
// greater n only adds to them.
func Scatter(size, n int, seed uint64) ([]Point, error) {
	if err := checkLimits(size, n); err != nil {
		return nil, err
	}
	if room := (100*int64(size) - 1) * (100*int64(size) - 1); int64(n) > room {
		return nil, fmt.Errorf("a square of size %d has room for %d random points, not %d", size, room, n)
	}
	// PCG's raw output is fixed by its definition, so no release of Go can change it.
	random := rand.NewPCG(seed, 214)
	coordinate := func() float64 { return float64(1+random.Uint64()%uint64(100*size-1)) / 100 }

	sites := make([]Point, 0, n)
	taken := make(map[Point]bool, n)
	for len(sites) < n {
		if site := (Point{coordinate(), coordinate()}); !taken[site] {
			taken[site] = true
			sites = append(sites, site)
		}
	}
	return sites, nil
}
