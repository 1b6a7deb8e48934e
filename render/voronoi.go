package render

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/words"
)

// A Voronoi is a diagram, and how to draw it. As on a screen, y runs down.
type Voronoi struct {
	Diagram voronoi.Diagram
	// Seed picks the colours.
	Seed uint64
	// Outline leaves the polygons uncoloured.
	Outline bool
	// Title replaces the number of points and the size. Detail goes under it.
	Title, Detail string
	// Squared lays the diagram on squared paper, so that places and areas can be counted.
	Squared bool
	// Labels, if set, are written in the cells, in their order.
	Labels []string
	// Hidden is how many sites, from the last, are left out.
	Hidden int
	// NoCells leaves out the polygons.
	NoCells bool
	// Short leaves room for a board's buttons on a phone's screen.
	Short bool
	// Placed are a player's points, drawn with their numbers.
	Placed []voronoi.Point
	// Faded are those of Placed that the player has ruled out.
	Faded []voronoi.Point
}

// The room round the square, for the heading and the axes, and what that leaves of the page.
const (
	voronoiLeft, voronoiRight, voronoiTop = 72, 28, headingHeight + 36
	voronoiPageSide                       = pageWidth - voronoiLeft - voronoiRight
)

// voronoiSheet places a diagram's square on a canvas.
type voronoiSheet struct {
	*canvas
	square image.Rectangle
	scale  float64
	// rowStarts is where fillCell keeps the left edge of a cell, for each row of pixels.
	rowStarts []int
}

func (s voronoiSheet) at(p voronoi.Point) (x, y float64) {
	return float64(s.square.Min.X) + p.X*s.scale, float64(s.square.Min.Y) + p.Y*s.scale
}

// voronoiSide returns the pixels along the square. It grows with the points, so that each stays visible.
func voronoiSide(d voronoi.Diagram) int {
	return max(voronoiPageSide, int(20*math.Sqrt(float64(len(d.Cells)))))
}

// voronoiPens returns the width of a border and the radius of a site, in pixels.
func voronoiPens(d voronoi.Diagram) (border, site float64) {
	spacing := float64(voronoiSide(d)) / math.Sqrt(float64(len(d.Cells)))
	return min(max(spacing/30, 1), 3), min(max(spacing/14, 2.2), 8)
}

// Picture draws the diagram, scaled to fill the page.
func (v Voronoi) Picture() Picture {
	side := voronoiSide(v.Diagram)
	z := zoom(side) / voronoiPageSide
	width, cut := side+z.of(voronoiLeft+voronoiRight), 0
	if v.Short {
		cut = z.of(voronoiTop + voronoiPageSide + voronoiRight - shortHeight)
		side -= cut
	}
	title := cmp.Or(v.Title, words.VoronoiTitle(v.Diagram))
	s := voronoiSheet{
		canvas: z.page(title, v.Detail, width, side+z.of(voronoiTop+voronoiRight)),
		square: image.Rect(0, 0, side, side).Add(image.Pt(z.of(voronoiLeft)+cut/2, z.of(voronoiTop))),
		scale:  float64(side) / float64(v.Diagram.Size),
	}
	s.rowStarts = make([]int, s.Height())

	s.fill(s.square, white)
	if !v.Outline && !v.NoCells {
		for i, colour := range voronoiColours(v.Diagram, v.Seed) {
			s.fillCell(v.Diagram.Cells[i].Polygon, colour)
		}
	}
	s.axes(v.Diagram.Size, v.Squared)
	border, radius := voronoiPens(v.Diagram)
	if !v.NoCells {
		s.borders(v.Diagram, border, v.Outline)
	}
	s.frame(s.square.Inset(-2), 3, ink)
	s.sites(v.Diagram.Cells[:len(v.Diagram.Cells)-v.Hidden], radius)
	for i, label := range v.Labels {
		cell := v.Diagram.Cells[i]
		if v.NoCells {
			cell.Polygon = []voronoi.Point{cell.Site}
		}
		s.label(label, cell, radius)
	}
	for i, point := range v.Placed {
		s.placed(i+1, point, slices.Contains(v.Faded, point))
	}
	return s.picture(v.alt(title))
}

func (v Voronoi) alt(title string) string {
	what := "Each point lies in the polygon of all that is nearest to it, and neighbouring polygons differ in colour."
	switch {
	case v.NoCells:
		what = "Points in a square."
	case v.Hidden > 0:
		what = fmt.Sprintf("A square divided into %d polygons, with %d of their points hidden.",
			len(v.Diagram.Cells), v.Hidden)
	case v.Outline:
		what = "The net of polygons, each holding all that is nearest to one point."
	}
	return english.Sentence(title) + " " + what
}

// fillCell paints the pixels whose centres lie in a convex polygon. Borders hide
// its jagged edge, and a path would take seconds over thousands of long, thin cells.
func (s voronoiSheet) fillCell(polygon []voronoi.Point, colour rgb) {
	firstPixel := func(edge float64) int { return int(math.Ceil(edge - 0.5)) }
	// An edge that runs up notes where each row starts, and one that runs down paints to its end.
	for _, down := range []bool{false, true} {
		for i, corner := range polygon {
			x, y := s.at(corner)
			toX, toY := s.at(polygon[(i+1)%len(polygon)])
			if toY > y != down {
				continue
			}
			slope := (toX - x) / (toY - y)
			for row, end := firstPixel(min(y, toY)), firstPixel(max(y, toY)); row < end; row++ {
				edge := firstPixel(x + slope*(float64(row)+0.5-y))
				if !down {
					s.rowStarts[row] = edge
					continue
				}
				s.fill(image.Rectangle{image.Pt(s.rowStarts[row], row), image.Pt(edge, row+1)}, colour)
			}
		}
	}
}

func (s voronoiSheet) borders(d voronoi.Diagram, width float64, outline bool) {
	const finest = 0.2 // pixels
	pen := func(cell voronoi.Cell) float64 { return voronoiBorder(cell, width/s.scale) * s.scale }
	for _, cell := range d.Cells {
		if outline && pen(cell) < finest { // Borders too fine to see blur into grey.
			s.fillCell(cell.Polygon, white.towards(ink, 0.4))
		}
	}
	for _, cell := range d.Cells {
		if pen := pen(cell); pen >= finest {
			for i, corner := range cell.Polygon {
				x, y := s.at(corner)
				toX, toY := s.at(cell.Polygon[(i+1)%len(cell.Polygon)])
				s.line(x, y, toX, toY, pen, ink)
			}
		}
	}
}

// voronoiBorder narrows a border that would cover a thin cell.
func voronoiBorder(cell voronoi.Cell, width float64) float64 {
	perimeter := 0.0
	for i, from := range cell.Polygon {
		to := cell.Polygon[(i+1)%len(cell.Polygon)]
		perimeter += math.Hypot(to.X-from.X, to.Y-from.Y)
	}
	if 2*width*perimeter <= cell.Area || perimeter == 0 {
		return width
	}
	return cell.Area / perimeter / 2
}

// axes numbers the top and the left side, and draws the grid if asked.
func (s voronoiSheet) axes(size int, squared bool) {
	room := 64.0
	if squared {
		room = 36
	}
	step := roundStep(func(step int) bool { return float64(step)*s.scale >= room*float64(s.zoom) })
	low, high, z := s.square.Min, s.square.Max, s.zoom
	above := style{size: float64(z.of(smallText)), colour: faintInk, align: alignCentre}
	beside := above
	beside.align = alignRight
	for value := 0; value <= size; value += step {
		x, y := s.at(voronoi.Point{X: float64(value), Y: float64(value)})
		s.text(strconv.Itoa(value), x, float64(low.Y-z.of(22)), above)
		s.text(strconv.Itoa(value), float64(low.X-z.of(14)), y, beside)
		s.fill(image.Rect(int(x)-z.of(1), low.Y-z.of(8), int(x)+z.of(1), low.Y), ink)
		s.fill(image.Rect(low.X-z.of(8), int(y)-z.of(1), low.X, int(y)+z.of(1)), ink)
	}
	if !squared {
		return
	}
	shade := image.NewUniform(color.NRGBA{R: 26, G: 38, B: 51, A: 42})
	for value := 1; value < size; value++ {
		x, y := s.at(voronoi.Point{X: float64(value), Y: float64(value)})
		draw.Draw(s.pixels, image.Rect(int(x)-1, low.Y, int(x)+1, high.Y), shade, image.Point{}, draw.Over)
		draw.Draw(s.pixels, image.Rect(low.X, int(y)-1, high.X, int(y)+1), shade, image.Point{}, draw.Over)
	}
}

func (s voronoiSheet) sites(cells []voronoi.Cell, radius float64) {
	dots := func(radius float64, colour rgb) {
		for _, cell := range cells {
			x, y := s.at(cell.Site)
			s.disc(x, y, radius, colour)
		}
	}
	dots(radius*1.3+0.5, white) // All the halos first, so that none hides a close site.
	dots(radius, ink)
}

func (s voronoiSheet) placed(number int, point voronoi.Point, faded bool) {
	const radius = 17
	x, y := s.at(point)
	if faded {
		s.text(strconv.Itoa(number), x, y, faint(alignCentre))
		return
	}
	s.disc(x, y, radius+3, white)
	s.badge(strconv.Itoa(number), x, y, radius, smallText+2, blue)
}

// label writes in the middle of a cell, or just clear of its site if that is there.
func (s voronoiSheet) label(label string, cell voronoi.Cell, radius float64) {
	var middle voronoi.Point
	for _, corner := range cell.Polygon {
		middle.X += corner.X / float64(len(cell.Polygon))
		middle.Y += corner.Y / float64(len(cell.Polygon))
	}
	look := centred(math.Round(3.2*radius), ink)
	half, clearance := look.width(label)/2+4, 3*radius
	x, y := s.at(middle)
	if siteX, siteY := s.at(cell.Site); math.Abs(x-siteX) < half+radius && math.Abs(y-siteY) < clearance {
		y = siteY + math.Copysign(clearance, y-siteY)
	}
	inside := s.square.Inset(int(look.size / 2))
	x = min(max(x, float64(s.square.Min.X)+half), float64(s.square.Max.X)-half)
	s.text(label, x, min(max(y, float64(inside.Min.Y)), float64(inside.Max.Y)), look)
}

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

// SVG draws the bare square, in the diagram's own coordinates and the picture's colours.
func (v Voronoi) SVG() []byte {
	d, side := v.Diagram, voronoiSide(v.Diagram)
	pixel := float64(d.Size) / float64(side)
	border, radius := voronoiPens(d)

	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%[1]d" `, side)
	fmt.Fprintf(&svg, `viewBox="0 0 %d %[1]d" role="img">`+"\n", d.Size)
	fmt.Fprintf(&svg, "<title>%s</title>\n", v.alt(words.VoronoiTitle(d)))
	fmt.Fprintf(&svg, `<g stroke="#%06X" stroke-linejoin="round">`+"\n", ink)
	for i, colour := range voronoiColours(d, v.Seed) {
		if v.Outline {
			colour = white
		}
		fmt.Fprintf(&svg, `<polygon fill="#%06X" stroke-width="%.3g" points="`, colour,
			voronoiBorder(d.Cells[i], border*pixel))
		gap := ""
		for _, corner := range d.Cells[i].Polygon {
			fmt.Fprintf(&svg, "%s%.9g,%.9g", gap, corner.X, corner.Y)
			gap = " "
		}
		svg.WriteString(`"/>` + "\n")
	}
	fmt.Fprintf(&svg, "</g>\n"+`<g fill="#%06X" stroke="#%06X" stroke-width="%.4g" paint-order="stroke">`+"\n",
		ink, white, 0.7*radius*pixel)
	for _, cell := range d.Cells {
		fmt.Fprintf(&svg, `<circle cx="%.9g" cy="%.9g" r="%.4g"/>`+"\n", cell.Site.X, cell.Site.Y, radius*pixel)
	}
	svg.WriteString("</g>\n</svg>\n")
	return svg.Bytes()
}
