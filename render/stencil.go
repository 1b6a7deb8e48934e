package render

import (
	"encoding/binary"
	"image"
	"math"
	"sync"

	"github.com/fogleman/gg"
)

// A stencil is a shape that is rasterised once and then painted wherever it recurs, in any colour.
type stencil []span

// A span is a stretch of a row, of which a shape covers so many fifteenths.
type span struct{ x, y, length, cover int16 }

const (
	// fullCover gives edges 16 shades. They look as smooth as with 256, and most pictures then fit one palette.
	fullCover = 15
	// subpixels is how many places within a pixel, across and down, a stencil can have.
	subpixels = 4
	// maxSpans bounds each cache of stencils, to 2 MiB.
	maxSpans = 1 << 18
)

// newStencil traces the opacity of an image within an area.
func newStencil(mask image.RGBA64Image, area image.Rectangle) (s stencil) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		var before int16
		for x := area.Min.X; x < area.Max.X; x++ {
			cover := int16((int(mask.RGBA64At(x, y).A)*fullCover + 0x7FFF) / 0xFFFF)
			if cover > 0 && cover == before {
				s[len(s)-1].length++
			} else if cover > 0 {
				s = append(s, span{int16(x), int16(y), 1, cover})
			}
			before = cover
		}
	}
	return s
}

// A stencilCache keeps the stencils of earlier pictures. It starts afresh when it is full.
type stencilCache[Key comparable] struct {
	stencils map[Key]stencil
	spans    int
}

func (c *stencilCache[Key]) get(key Key, trace func() stencil) stencil {
	s, known := c.stencils[key]
	if known {
		return s
	}
	if c.stencils == nil || c.spans > maxSpans {
		c.stencils, c.spans = map[Key]stencil{}, 0
	}
	s = trace()
	c.stencils[key] = s
	c.spans += 8 + cap(s) // An entry of the map weighs about as much as 8 spans.
	return s
}

// snap splits a coordinate into its pixel and the nearest subpixel in that.
func snap(at float64) (pixel, subpixel int) {
	steps := int(math.Floor(at*subpixels + 0.5))
	subpixel = steps & (subpixels - 1)
	return (steps - subpixel) / subpixels, subpixel
}

// paint lays a colour through a stencil whose origin is at a pixel.
func (c *canvas) paint(s stencil, at image.Point, colour rgb) {
	pix, stride, size := c.pixels.Pix, c.pixels.Stride, c.pixels.Rect.Max
	// Red and blue are mixed in one multiplication, and green in another.
	const redBlue, green, opaque = 0xFF00FF, 0x00FF00, 0xFF << 24
	over := colour.word()
	for _, span := range s {
		x, y := at.X+int(span.x), at.Y+int(span.y)
		from, to := max(x, 0), min(x+int(span.length), size.X)
		if y < 0 || y >= size.Y || from >= to {
			continue
		}
		share := (uint32(span.cover)*256 + fullCover/2) / fullCover
		for row := pix[y*stride+4*from : y*stride+4*to]; len(row) >= 4; row = row[4:] {
			mixed := over
			if span.cover < fullCover {
				under := binary.LittleEndian.Uint32(row)
				mixed = (over&redBlue*share+under&redBlue*(256-share))>>8&redBlue |
					(over&green*share+under&green*(256-share))>>8&green
			}
			binary.LittleEndian.PutUint32(row, mixed|opaque)
		}
	}
}

// A shape is a small drawing that recurs. Equal shapes must draw the same.
type shape interface {
	// reach is how far from its centre the shape extends, across or down.
	reach() float64
	// draw draws the shape round (x, y), in the context's colour.
	draw(c *gg.Context, x, y float64)
}

type shapeKey struct {
	shape    shape
	subpixel image.Point
}

var shapeCaches = sync.Pool{New: func() any { return new(stencilCache[shapeKey]) }}

// stamp paints a shape round (x, y). gg draws it only the first time.
func (c *canvas) stamp(s shape, x, y float64, colour rgb) {
	cache := shapeCaches.Get().(*stencilCache[shapeKey])
	defer shapeCaches.Put(cache)
	column, right := snap(x)
	row, down := snap(y)
	half := int(s.reach()) + 2
	traced := cache.get(shapeKey{s, image.Pt(right, down)}, func() stencil {
		mask := image.NewRGBA(image.Rect(0, 0, 2*half, 2*half))
		pen := gg.NewContextForRGBA(mask)
		pen.SetColor(ink)
		s.draw(pen, float64(half)+float64(right)/subpixels, float64(half)+float64(down)/subpixels)
		return newStencil(mask, mask.Rect)
	})
	c.paint(traced, image.Pt(column-half, row-half), colour)
}

// A circle is a filled one of this radius.
type circle float64

func (r circle) reach() float64 { return float64(r) }

func (r circle) draw(c *gg.Context, x, y float64) {
	c.DrawCircle(x, y, float64(r))
	c.Fill()
}

func (c *canvas) disc(x, y, radius float64, colour rgb) { c.stamp(circle(radius), x, y, colour) }
