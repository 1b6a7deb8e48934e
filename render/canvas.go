// Package render draws the puzzles, in one theme with a file for each puzzle or kind of picture.
// Its fonts are embedded, and its functions are safe for concurrent use.
package render

import (
	"encoding/binary"
	"image"
	"image/draw"
	"math"
	"math/bits"
	"strings"

	"github.com/fogleman/gg"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/pixels"
)

// A Picture is a drawing, with a description for those who cannot see it.
type Picture struct {
	Image *image.RGBA
	Alt   string
}

// A canvas is a gg context on paper, with quick ways to fill cells and set text.
type canvas struct {
	*gg.Context
	pixels *image.RGBA
	zoom   zoom
}

func newCanvas(width, height int) *canvas {
	sheet := pixels.New(width, height)
	c := &canvas{gg.NewContextForRGBA(sheet), sheet, 1}
	c.fill(sheet.Rect, paper)
	return c
}

// newPage returns a canvas of the usual width, with its heading set.
func newPage(title, detail string, height int) *canvas {
	return zoom(1).page(title, detail, pageWidth, height)
}

// A zoom is how many times wider than the page a picture is. A phone shrinks
// it as much again, so its lettering and margins must grow to match.
type zoom float64

func (z zoom) of(pixels int) int { return int(float64(z)*float64(pixels) + 0.5) }

// page returns a canvas whose heading is set at this zoom.
func (z zoom) page(title, detail string, width, height int) *canvas {
	c := newCanvas(width, height)
	c.zoom = z
	c.heading(title, detail)
	return c
}

// fill paints whole pixels, which is far quicker than a path and keeps cells crisp.
func (c *canvas) fill(area image.Rectangle, colour rgb) {
	area = area.Intersect(c.pixels.Rect)
	if area.Empty() {
		return
	}
	pix, stride, start := c.pixels.Pix, c.pixels.Stride, c.pixels.PixOffset(area.Min.X, area.Min.Y)
	top, pixel := pix[start:][:4*area.Dx()], colour.word()
	for rest := top; len(rest) >= 4; rest = rest[4:] {
		binary.LittleEndian.PutUint32(rest, pixel)
	}
	for range area.Dy() - 1 {
		start += stride
		copy(pix[start:], top)
	}
}

// word returns a colour as a pixel's four bytes, the first lowest.
func (c rgb) word() uint32 { return bits.ReverseBytes32(uint32(c)<<8 | 0xFF) }

// frame paints a border just inside an area.
func (c *canvas) frame(area image.Rectangle, thickness int, colour rgb) {
	inner := area.Inset(thickness)
	c.fill(image.Rect(area.Min.X, area.Min.Y, area.Max.X, inner.Min.Y), colour)
	c.fill(image.Rect(area.Min.X, inner.Max.Y, area.Max.X, area.Max.Y), colour)
	c.fill(image.Rect(area.Min.X, area.Min.Y, inner.Min.X, area.Max.Y), colour)
	c.fill(image.Rect(inner.Max.X, area.Min.Y, area.Max.X, area.Max.Y), colour)
}

// line draws a smooth line with round ends, by each near pixel's distance from it. That is many times quicker than
// stroking a path, above all where lines are short or cross often.
func (c *canvas) line(x, y, toX, toY, width float64, colour rgb) {
	dx, dy, reach := toX-x, toY-y, width/2+0.5
	perSquare := 1 / max(dx*dx+dy*dy, 1e-12)
	red, green, blue := colour.channels()
	for row := max(0, int(min(y, toY)-reach)); row < min(c.Height(), int(max(y, toY)+reach)+1); row++ {
		down := float64(row) + 0.5 - y
		from, to := 0.0, dx // The part of the line that is within reach of this row.
		if dy != 0 {
			from, to = dx*max(0, min(1, (down-reach)/dy)), dx*max(0, min(1, (down+reach)/dy))
		}
		end := min(c.Width(), int(x+max(from, to)+reach+0.5))
		for column := max(0, int(x+min(from, to)-reach+0.5)); column < end; column++ {
			across := float64(column) + 0.5 - x
			along := max(0, min(1, (across*dx+down*dy)*perSquare))
			offX, offY := across-along*dx, down-along*dy
			if cover := int(256 * min(reach-math.Sqrt(offX*offX+offY*offY), width, 1)); cover > 0 {
				pixel := c.pixels.Pix[row*c.pixels.Stride+4*column:][:3]
				for i, channel := range [...]int{int(red), int(green), int(blue)} {
					pixel[i] += uint8((channel - int(pixel[i])) * cover >> 8)
				}
			}
		}
	}
}

// A grid places square cells on a canvas.
type grid struct {
	origin        image.Point
	columns, rows int
	side          int
}

// fitGrid centres the largest cells, up to maxSide, with which a grid fits an area.
func fitGrid(area image.Rectangle, columns, rows, maxSide int) grid {
	side := max(1, min(maxSide, area.Dx()/max(1, columns), area.Dy()/max(1, rows)))
	spare := area.Size().Sub(image.Pt(columns, rows).Mul(side))
	return grid{area.Min.Add(spare.Div(2)), columns, rows, side}
}

func (g grid) bounds() image.Rectangle {
	return image.Rect(0, 0, g.columns*g.side, g.rows*g.side).Add(g.origin)
}

func (g grid) cell(column, row int) image.Rectangle {
	return image.Rect(0, 0, g.side, g.side).Add(g.origin).Add(image.Pt(column, row).Mul(g.side))
}

func (g grid) centre(column, row int) (x, y float64) {
	corner, half := g.cell(column, row).Min, float64(g.side)/2
	return float64(corner.X) + half, float64(corner.Y) + half
}

// rule draws the lines of squared paper, unless the cells are too small for them.
func (c *canvas) rule(g grid) {
	if g.side < 5 {
		return
	}
	b, pen := g.bounds(), 1+g.side/40 // On a phone, a hairline between large cells is lost.
	area, colour := image.Rectangle{b.Min, b.Max.Add(image.Pt(pen, pen))}.Intersect(c.pixels.Rect), ruling.word()
	var upright []int // the offsets in a row of the upright lines' pixels, as memory is quickest row by row
	for x := area.Min.X; x < area.Max.X; x++ {
		if (x-b.Min.X)%g.side < pen {
			upright = append(upright, 4*x)
		}
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := c.pixels.Pix[y*c.pixels.Stride:]
		for _, offset := range upright {
			binary.LittleEndian.PutUint32(row[offset:], colour)
		}
	}
	for y := b.Min.Y; y <= b.Max.Y; y += g.side {
		c.fill(image.Rect(b.Min.X, y, b.Max.X+pen, y+pen), ruling)
	}
}

// picture finishes the drawing. It joins the parts of its description, and cuts that to the length that Discord allows.
func (c *canvas) picture(alt ...string) Picture {
	return Picture{Image: c.pixels, Alt: english.Shorten(strings.TrimSpace(strings.Join(alt, " ")), maxAlt)}
}

const maxAlt = 1024

// roundStep returns the first of 1, 2, 5, 10, 20, 50 and so on that is large enough for the numbers of an axis.
func roundStep(largeEnough func(step int) bool) int {
	step := 1
	for i := 0; !largeEnough(step); i++ {
		step = step * [...]int{4, 5, 4}[i%3] / 2
	}
	return step
}

// Teaser shows a puzzle's heading and too little of the rest to solve it, above a caption.
// It recycles the memory of the picture that it is given.
func Teaser(puzzle Picture, caption string) Picture {
	const captionHeight = 72
	defer pixels.Recycle(puzzle.Image)
	width := puzzle.Image.Rect.Dx()
	cut := headingHeight + (puzzle.Image.Rect.Dy()-headingHeight)/3
	c := newCanvas(width, cut+captionHeight)
	draw.Draw(c.pixels, c.pixels.Rect, puzzle.Image, image.Point{}, draw.Src)
	c.fill(image.Rect(0, cut, width, c.Height()), ink)
	c.text(caption, float64(width)/2, float64(cut+captionHeight/2), centred(titleText, white))
	return c.picture("The top of a puzzle. " + caption)
}
