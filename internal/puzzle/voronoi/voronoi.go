// Package voronoi holds the file formats and the tasks of Voronoi diagrams.
package voronoi

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/internal/text"
	"github.com/gridbot/gridbot/render"
)

// Puzzle returns the puzzle with its tasks.
func Puzzle() task.Puzzle {
	return task.Puzzle{
		Name: "voronoi", Title: "Voronoi", Syntax: syntax(), FromFile: given, Labels: labels,
		Forward: forward, Inverse: inverse, Golf: golf, Logic: logic,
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
	return slice.Map(d.Cells, func(cell engine.Cell) string { return formatDecimal(cell.Area, parts) })
}

// scattered divides a square among n random sites with whole coordinates, none on its edge.
func scattered(random *rand.Rand, size, n int) engine.Diagram {
	var sites []engine.Point
	for len(sites) < n {
		site := engine.Point{X: float64(1 + random.IntN(size-1)), Y: float64(1 + random.IntN(size-1))}
		if !slices.Contains(sites, site) {
			sites = append(sites, site)
		}
	}
	diagram, _ := engine.New(size, sites) // They are inside, and differ.
	return diagram
}

// countable divides a square so that every border follows the lines of
// squared paper or their diagonals. It grows the sites by mirroring earlier ones.
func countable(random *rand.Rand, size, n int) engine.Diagram {
	steps := [...][2]int{{2, 0}, {-2, 0}, {0, 2}, {0, -2}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}
	for {
		sites := scattered(random, size, 2).Sites()[:1]
		for range 12 * n {
			from, step, times := sites[random.IntN(len(sites))], steps[random.IntN(len(steps))], 2+random.IntN(size/2-1)
			site := engine.Point{X: from.X + float64(step[0]*times), Y: from.Y + float64(step[1]*times)}
			if min(site.X, site.Y) < 1 || max(site.X, site.Y) >= float64(size) ||
				slices.ContainsFunc(sites, func(other engine.Point) bool {
					return math.Abs(other.X-site.X)+math.Abs(other.Y-site.Y) < 4
				}) {
				continue
			}
			diagram, _ := engine.New(size, append(sites, site)) // They are inside, and differ.
			straight, slanted, ok := countBorders(diagram)
			if !ok {
				continue
			}
			sites = diagram.Sites()
			if len(sites) < n {
				continue
			}
			if min(straight, slanted) > 0 {
				return diagram
			}
			break
		}
	}
}

// countBorders counts a diagram's borders of each kind, if all are countable.
func countBorders(d engine.Diagram) (straight, slanted int, ok bool) {
	for _, cell := range d.Cells {
		for _, corner := range cell.Polygon {
			if round(corner.X, 1000)%1000 != 0 || round(corner.Y, 1000)%1000 != 0 {
				return 0, 0, false
			}
		}
		for _, neighbor := range cell.Neighbors {
			switch other := d.Cells[neighbor].Site; {
			case other.X == cell.Site.X || other.Y == cell.Site.Y:
				straight++
			case math.Abs(other.X-cell.Site.X) == math.Abs(other.Y-cell.Site.Y):
				slanted++
			default:
				return 0, 0, false
			}
		}
	}
	return straight, slanted, true
}

// round counts the parts of a unit in v. Whole sites give simple
// fractions, often exact halves, and the nudge keeps those clear of rounding error.
func round(v float64, parts int) int {
	const nudge = 1e-7
	return int(math.Round(float64(v*float64(parts)) + nudge))
}

// formatDecimal writes v to the nearest of so many parts.
func formatDecimal(v float64, parts int) string {
	return strconv.FormatFloat(float64(round(v, parts))/float64(parts), 'f', -1, 64)
}

// readDiagram reads n sites with whole coordinates, and divides the square
// among them. Those that were given may be left out.
func readDiagram(answer []byte, size, n int, given []engine.Point) (engine.Diagram, error) {
	numbers, err := readList(bytes.NewReader(answer), 2*n)
	if err != nil {
		return engine.Diagram{}, err
	}
	missing := n - len(given)
	if len(numbers) != 2*n && len(numbers) != 2*missing {
		return engine.Diagram{}, mistake.New("found %s, expected %d: x and y for each of %d points",
			english.Count(len(numbers), "number"), 2*missing, missing)
	}
	var sites []engine.Point
	for pair := range slices.Chunk(numbers, 2) {
		site := engine.Point{X: pair[0], Y: pair[1]}
		if site.X != math.Floor(site.X) || site.Y != math.Floor(site.Y) {
			return engine.Diagram{}, mistake.New("the point %v is not in whole numbers", site)
		}
		sites = append(sites, site)
	}
	diagram, err := engine.New(size, append(sites, given[:n-len(sites)]...))
	return diagram, mistake.From(err)
}

// sortedSites writes a diagram's points in an order that does not depend on how they were typed.
func sortedSites(diagram engine.Diagram) string {
	return strings.Join(slices.Sorted(strings.Lines(FormatSites(diagram.Sites()))), "")
}

// A pointsBoard places a point with two taps: its x, and then its y. Placing one again takes it away.
type pointsBoard struct {
	numbers task.Span
	wanted  int
	points  []engine.Point
	x       int // -1 until it is chosen
}

func (b *pointsBoard) Keys() [][]task.Key {
	before := "x "
	if b.x >= 0 {
		before = strconv.Itoa(b.x) + ","
	}
	key := func(number string) task.Key { return task.Key{Label: before + number, Move: number} }
	return task.KeyRows(slice.Map(task.Numbers(b.numbers.Least, b.numbers.Most), key))
}

func (b *pointsBoard) Move(move string) {
	number, _ := strconv.Atoi(move)
	if b.x < 0 {
		b.x = number
		return
	}
	b.points = slice.Toggle(b.points, engine.Point{X: float64(b.x), Y: float64(number)})
	b.x = -1
}

func (b *pointsBoard) Answer() string {
	if len(b.points) != b.wanted {
		return ""
	}
	return FormatSites(b.points)
}

// view adds the player's points to a picture. An x that waits for its y shows only on the keys.
func (b *pointsBoard) view(picture render.Voronoi) task.View {
	picture.Placed, picture.Short = b.points, true
	picture.Detail = fmt.Sprintf("%d of %d placed. Tap x, then y. A repeat removes it", len(b.points), b.wanted)
	return task.View{Picture: picture.Picture, Shows: fmt.Sprint(b.points)}
}

var (
	cellLabel = lazy.MustCompile(`(?i)\b([a-z]\b(?: ?[:=)]| - )?)|\b([a-f])\d`)
	// As in "x=3, y=5", and in "#4", which is how input.txt numbers a dot.
	numberLabel = lazy.MustCompile(`(?i)\b(x ?[:=]) ?\d+[ ,;]+(y ?[:=])|\B(#)\d`)
	fractions   = strings.NewReplacer(" ½", ".5", "½", ".5", " ¼", ".25", "¼", ".25", " ¾", ".75", "¾", ".75")
)

func syntax() task.Syntax {
	return task.Syntax{
		Strip: func(answer string) string {
			if strings.Contains(answer, `"cells"`) {
				return answer // what --json prints
			}
			return task.WithoutLabels(task.StripList(text.Blank(fractions.Replace(answer), numberLabel())), cellLabel())
		},
		Word:   task.Words(`\d+(?:e\d*)?|x|y|size|seed|cells|site|polygon|area`),
		IsData: looksLikeSites,
	}
}
