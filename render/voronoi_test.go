package render

import (
	"encoding/xml"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/engine/voronoi"
)

func voronoiSample(t testing.TB, size, n int) voronoi.Diagram {
	t.Helper()
	sites, err := voronoi.Scatter(size, n, 1)
	if err != nil {
		t.Fatal(err)
	}
	diagram, err := voronoi.New(size, sites)
	if err != nil {
		t.Fatal(err)
	}
	return diagram
}

func TestVoronoiNeighborsDifferInColour(t *testing.T) {
	diagram := voronoiSample(t, 10, voronoi.MaxSites)
	colours := voronoiColours(diagram, 1)
	for i, cell := range diagram.Cells {
		if colours[i] == 0 || slices.ContainsFunc(cell.Neighbors, func(j int) bool { return colours[j] == colours[i] }) {
			t.Fatalf("cell %d has no colour of its own", i)
		}
	}
	if !slices.Equal(colours, voronoiColours(diagram, 1)) || slices.Equal(colours, voronoiColours(diagram, 2)) {
		t.Error("the colours do not follow from the seed")
	}
}

func TestVoronoiPictureShowsSitesInTheirCells(t *testing.T) {
	diagram, _ := voronoi.New(10, []voronoi.Point{{X: 2, Y: 5}, {X: 6, Y: 5}})
	colours := voronoiColours(diagram, 0)
	for _, c := range []struct {
		drawing           Voronoi
		left, right, site rgb
	}{
		{Voronoi{Diagram: diagram}, colours[0], colours[1], ink},
		{Voronoi{Diagram: diagram, Outline: true}, white, white, ink},
		{Voronoi{Diagram: diagram, Hidden: 1}, colours[0], colours[1], colours[1]},
	} {
		picture := c.drawing.Picture()
		for x, want := range map[float64]rgb{3.9: c.left, 4: ink, 4.1: c.right, 6: c.site} {
			unit := voronoiSide(diagram) / 10
			if got := picture.Image.RGBAAt(voronoiLeft+int(x*float64(unit)), voronoiTop+5*unit); got != want.pixel() {
				t.Errorf("%s At x=%v it is %v, want %06X", picture.Alt, x, got, want)
			}
		}
	}
}

func TestVoronoiBordersDoNotSwampThinCells(t *testing.T) {
	sites := make([]voronoi.Point, 600)
	for i := range sites {
		sites[i].X = float64(i)
	}
	diagram, _ := voronoi.New(600, sites)
	picture, light := Voronoi{Diagram: diagram, Outline: true}.Picture(), 0
	for x := range 100 {
		light += int(picture.Image.RGBAAt(voronoiLeft+100+x, voronoiTop+100).G)
	}
	if light /= 100; light < 100 || light > 240 {
		t.Errorf("a net of strips has a lightness of %d in 255", light)
	}
}

func TestVoronoiPixelsTakeTheColourOfTheNearestSite(t *testing.T) {
	const side = 200
	diagram := voronoiSample(t, side, 300)
	sheet := voronoiSheet{newCanvas(side, side), image.Rect(0, 0, side, side), 1, make([]int, side)}
	for i, cell := range diagram.Cells {
		sheet.fillCell(cell.Polygon, rgb(i))
	}
	for y := range side {
		for x := range side {
			distance := func(cell voronoi.Cell) float64 {
				return math.Hypot(cell.Site.X-float64(x)-0.5, cell.Site.Y-float64(y)-0.5)
			}
			pixel := sheet.pixels.RGBAAt(x, y)
			i := int(pixel.R)<<16 | int(pixel.G)<<8 | int(pixel.B)
			if i >= len(diagram.Cells) || slices.ContainsFunc(diagram.Cells[i].Neighbors, func(j int) bool {
				return distance(diagram.Cells[j]) < distance(diagram.Cells[i])-1e-9
			}) {
				t.Fatalf("the pixel (%d, %d) has the colour of cell %d", x, y, i)
			}
		}
	}
}

func TestWidePicturesKeepTheirHeadingReadable(t *testing.T) {
	board, _ := rotate.NewBoard(slices.Repeat([]string{strings.Repeat(".", 30)}, 30)...)
	for _, picture := range []Picture{RotateTurn(board, 4), Voronoi{Diagram: voronoiSample(t, 600, 4000)}.Picture()} {
		// The title's first letter is as tall as on a page, once the picture is shrunk to the page's width.
		z, inked := zoom(picture.Image.Rect.Dx())/pageWidth, map[int]bool{}
		for y := range z.of(60) {
			for x := range z.of(margin + titleText/2) {
				if picture.Image.RGBAAt(x, y) == ink.pixel() {
					inked[y] = true
				}
			}
		}
		if len(inked) < z.of(titleText*2/3) {
			t.Errorf("%s The title is %d pixels tall in a width of %d", picture.Alt, len(inked), picture.Image.Rect.Dx())
		}
	}
}

func TestVoronoiSVG(t *testing.T) {
	diagram := voronoiSample(t, 600, 30)
	var svg struct {
		ViewBox  string `xml:"viewBox,attr"`
		Polygons []struct {
			Fill string `xml:"fill,attr"`
		} `xml:"g>polygon"`
		Circles []struct {
			X float64 `xml:"cx,attr"`
			Y float64 `xml:"cy,attr"`
		} `xml:"g>circle"`
	}
	if err := xml.Unmarshal(Voronoi{Diagram: diagram, Seed: 3}.SVG(), &svg); err != nil {
		t.Fatal(err)
	}
	if svg.ViewBox != "0 0 600 600" || len(svg.Polygons) != 30 || len(svg.Circles) != 30 {
		t.Fatalf("got %+v", svg)
	}
	for i, colour := range voronoiColours(diagram, 3) {
		if svg.Polygons[i].Fill != fmt.Sprintf("#%06X", colour) || voronoi.Point(svg.Circles[i]) != diagram.Cells[i].Site {
			t.Errorf("cell %d is %v round %v", i, svg.Polygons[i], svg.Circles[i])
		}
	}
}

func BenchmarkVoronoiPNG(b *testing.B) {
	along := func(place func(share float64) (x, y float64)) voronoi.Diagram {
		sites := make([]voronoi.Point, voronoi.MaxSites)
		for i := range sites {
			sites[i].X, sites[i].Y = place(float64(i) / voronoi.MaxSites)
		}
		diagram, _ := voronoi.New(voronoi.MaxSize, sites)
		return diagram
	}
	for _, c := range []struct {
		name    string
		diagram voronoi.Diagram
	}{
		{"150", voronoiSample(b, voronoi.MaxSize, 150)},
		{"10000", voronoiSample(b, voronoi.MaxSize, voronoi.MaxSites)},
		{"line", along(func(share float64) (x, y float64) { return 4000 * share, 2000 })},
		{"circle", along(func(share float64) (x, y float64) {
			sin, cos := math.Sincos(2 * math.Pi * share)
			return 2000 + 1500*cos, 2000 + 1500*sin
		})},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				Voronoi{Diagram: c.diagram}.Picture().PNG()
			}
		})
	}
}
