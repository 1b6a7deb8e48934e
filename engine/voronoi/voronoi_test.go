package voronoi

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// A layout places site i of n in the square of the largest size.
type layout struct {
	name  string
	place func(r *rand.Rand, i, n float64) Point
}

func layouts() []layout {
	const side, half = MaxSize, MaxSize / 2
	polar := func(radius, turns float64) Point {
		sin, cos := math.Sincos(2 * math.Pi * turns)
		return Point{half + radius*cos, half + radius*sin}
	}
	lattice := func(step, i, n float64) Point {
		width := math.Ceil(math.Sqrt(n))
		return Point{step * math.Mod(i, width), step * math.Floor(i/width)}
	}
	return []layout{
		{"random", func(r *rand.Rand, _, _ float64) Point { return Point{side * r.Float64(), side * r.Float64()} }},
		{"clustered", func(r *rand.Rand, _, _ float64) Point {
			return polar(math.Pow(10, 3-11*r.Float64()), r.Float64())
		}},
		{"level line", func(_ *rand.Rand, i, n float64) Point { return Point{side * i / n, 7} }},
		{"diagonal", func(_ *rand.Rand, i, n float64) Point { return Point{side * i / n, side * i / n} }},
		{"nearly a line", func(_ *rand.Rand, i, n float64) Point { return Point{side * i / n, side * i / n / 3} }},
		{"circle", func(_ *rand.Rand, i, n float64) Point { return polar(half, i/n) }},
		{"wheel", func(_ *rand.Rand, i, n float64) Point { return polar(min(i, 1)*half, i/n) }},
		{"parabola", func(_ *rand.Rand, i, n float64) Point { return Point{side * i / n, side * i / n * i / n} }},
		{"lattice", func(_ *rand.Rand, i, n float64) Point { return lattice(40, i, n) }},
		{"decimal lattice", func(_ *rand.Rand, i, n float64) Point { return lattice(0.1, i, n) }},
		{"speck", func(_ *rand.Rand, i, n float64) Point { return lattice(1e-25, i, n) }},
		{"last bits", func(_ *rand.Rand, i, n float64) Point {
			return Point{side, side}.minus(lattice(0x1p-41, i, n))
		}},
		{"twins", func(r *rand.Rand, i, n float64) Point {
			return lattice(39, math.Floor(i/2), n).minus(Point{-1e-10 * r.Float64(), -1e-10 * r.Float64()})
		}},
		{"walls", func(r *rand.Rand, i, _ float64) Point {
			along := side * r.Float64()
			return []Point{{along, 0}, {along, side}, {0, along}, {side, along}}[int(i)%4]
		}},
	}
}

func (l layout) sites(n int) []Point {
	random := rand.New(rand.NewPCG(1, uint64(n)))
	sites := make([]Point, n)
	for i := range sites {
		sites[i] = l.place(random, float64(i), float64(n))
	}
	return sites
}

// tile builds a diagram and checks what holds of every one.
func tile(t rapid.TB, size int, sites []Point) Diagram {
	t.Helper()
	d, err := New(size, sites)
	if err != nil {
		t.Fatal(err)
	}
	side, total := float64(size), 0.0
	for i, cell := range d.Cells {
		twice := 0.0
		for k, p := range cell.Polygon {
			twice += p.minus(cell.Site).cross(cell.Polygon[(k+1)%len(cell.Polygon)].minus(cell.Site))
			if !(p.X >= 0 && p.X <= side && p.Y >= 0 && p.Y <= side) {
				t.Fatalf("cell %d has the corner %v", i, p)
			}
		}
		if cell.Site != sites[i] || math.Abs(twice/2-cell.Area) > 1e-9*side*side {
			t.Fatalf("cell %d is %v, but its polygon's area is %v", i, cell, twice/2)
		}
		for _, j := range cell.Neighbors {
			if !slices.Contains(d.Cells[j].Neighbors, i) {
				t.Fatalf("cell %d borders on %d, but not the other way round", i, j)
			}
		}
		total += cell.Area
	}
	if math.Abs(total/(side*side)-1) > 1e-10 {
		t.Fatalf("the areas add up to %v in a square of side %d", total, size)
	}
	return d
}

func matchPlain(t rapid.TB, size int, sites []Point, countCorners bool) {
	t.Helper()
	for _, cell := range tile(t, size, sites).Cells {
		corners, area := plainCell(size, sites, cell.Site)
		if math.Abs(cell.Area-area) > 1e-12*float64(size*size) || countCorners && corners != len(cell.Polygon) {
			t.Fatalf("got %v, want %d corners and an area of %v", cell, corners, area)
		}
	}
}

func TestKnownAreas(t *testing.T) {
	for want, sites := range map[string][]Point{
		"[40 60]":                  {{2, 5}, {6, 5}},
		"[24.5 51 24.5]":           {{2, 2}, {5, 5}, {8, 8}},
		"[25 25 25 25]":            {{2, 2}, {8, 2}, {8, 8}, {2, 8}},
		"[12.5 12.5 12.5 12.5 50]": {{0, 0}, {10, 0}, {10, 10}, {0, 10}, {5, 5}},
	} {
		var areas []float64
		for _, cell := range tile(t, 10, sites).Cells {
			areas = append(areas, cell.Area)
		}
		if got := fmt.Sprint(areas); got != want {
			t.Errorf("%v: got %s, want %s", sites, got, want)
		}
	}
}

func TestCellsThatTouchAtACornerAreNotNeighbors(t *testing.T) {
	got := tile(t, 10, []Point{{0.1, 0.1}, {0.7, 0.1}, {0.7, 0.3}, {0.1, 0.3}}).Cells[0].Neighbors
	if slices.Sort(got); !slices.Equal(got, []int{1, 3}) {
		t.Errorf("got %v, want 1 and 3", got)
	}
}

func drawSites(t *rapid.T, coordinate *rapid.Generator[float64]) []Point {
	site := rapid.Custom(func(t *rapid.T) Point { return Point{coordinate.Draw(t, "x"), coordinate.Draw(t, "y")} })
	return rapid.SliceOfNDistinct(site, MinSites, 9, rapid.ID).Draw(t, "sites")
}

func TestWholeNumbersMatchThePlainVersion(t *testing.T) {
	whole := rapid.Map(rapid.IntRange(0, 10), func(v int) float64 { return float64(v) })
	rapid.Check(t, func(t *rapid.T) { matchPlain(t, 10, drawSites(t, whole), true) })
}

func TestNearlyCoincidentSitesMatchThePlainVersion(t *testing.T) {
	nudged := rapid.Custom(func(t *rapid.T) float64 {
		base := rapid.SampledFrom([]float64{0, 0.1, 5, 10}).Draw(t, "base")
		nudge := math.Ldexp(float64(rapid.IntRange(-3, 3).Draw(t, "steps")), -rapid.SampledFrom([]int{1, 25, 49, 50, 90}).Draw(t, "bits"))
		return min(max(base+nudge, 0), 10)
	})
	rapid.Check(t, func(t *rapid.T) { matchPlain(t, 10, drawSites(t, nudged), false) })
}

func TestLayouts(t *testing.T) {
	for _, l := range layouts() {
		t.Run(l.name, func(t *testing.T) {
			matchPlain(t, MaxSize, l.sites(12), false)
			tile(t, MaxSize, l.sites(MaxSites))
		})
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		size  int
		sites []Point
		want  string
	}{
		{10, []Point{{1, 2}, {3, 4}, {1, 2}}, "site 3, (1, 2), repeats site 1"},
		{10, []Point{{0, 2}, {1e-300, 2}}, "site 2, (1e-300, 2), repeats site 1"},
		{10, []Point{{1, 2}, {10.5, 4}}, "site 2, (10.5, 4), is outside the square from 0 to 10"},
		{10, []Point{{1, math.NaN()}, {3, 4}}, "site 1, (1, NaN), is outside the square from 0 to 10"},
		{10, nil, "there must be from 2 to 10000 points, not 0"},
		{4001, nil, "the size must be from 1 to 4000, not 4001"},
	} {
		if _, err := New(c.size, c.sites); err == nil || err.Error() != c.want {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

// People keep seeds, so this hash must never change.
func TestASeedKeepsItsSites(t *testing.T) {
	hash := sha256.New()
	for _, size := range []int{MinSize, 600, MaxSize} {
		sites, err := Scatter(size, MaxSites, 1<<40+uint64(size))
		if err != nil {
			t.Fatal(err)
		}
		tile(t, size, sites)
		fmt.Fprint(hash, sites)
	}
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != "67a022cf7f4316cd" {
		t.Errorf("the sites hash to %s", got)
	}
}

func BenchmarkTenThousandCells(b *testing.B) {
	for _, l := range layouts() {
		sites := l.sites(MaxSites)
		b.Run(l.name, func(b *testing.B) {
			for b.Loop() {
				if _, err := New(MaxSize, sites); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
