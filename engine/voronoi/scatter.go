package voronoi

import (
	"fmt"
	"math/rand/v2"
)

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
