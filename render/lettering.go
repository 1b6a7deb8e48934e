package render

import (
	"cmp"
	"image"
)

type alignment int

const (
	alignLeft alignment = iota
	alignCentre
	alignRight
)

// A style says how to set text. Its zero value is body text in ink, aligned left.
type style struct {
	face   typeface
	size   float64
	colour rgb
	align  alignment
}

// text sets one line with the middle of its capitals at height y.
func (c *canvas) text(line string, x, y float64, s style) {
	const halfCapital = 0.36
	x -= c.textWidth(line, s) * float64(s.align) / 2
	y += halfCapital * cmp.Or(s.size, bodyText)
	glyphs := glyphCaches.Get().(*glyphCache)
	defer glyphCaches.Put(glyphs)
	font, pen := s.font(), float64(int(x+0.5))
	for _, r := range line {
		column, subpixel := snap(pen)
		c.paint(glyphs.stencil(glyph{font, r, int32(subpixel)}), image.Pt(column, int(y+0.5)), cmp.Or(s.colour, ink))
		pen += glyphs.advance(font, r)
	}
}

func (c *canvas) textWidth(line string, s style) (width float64) {
	glyphs := glyphCaches.Get().(*glyphCache)
	defer glyphCaches.Put(glyphs)
	for _, r := range line {
		width += glyphs.advance(s.font(), r)
	}
	return width
}

// shorten cuts a line, with "…", until it fits a width.
func (c *canvas) shorten(line string, width float64, s style) string {
	room, cut := width-c.textWidth("…", s), 0
	used := 0.0
	for offset, r := range line {
		if used <= room {
			cut = offset
		}
		used += c.textWidth(string(r), s)
		if used > width {
			return line[:cut] + "…"
		}
	}
	return line
}

// headingHeight is the room that heading takes at the top of a picture.
const headingHeight = 108

// heading sets a picture's title and, under it, a line of detail.
func (c *canvas) heading(title, detail string) {
	at := func(pixels int) float64 { return float64(c.zoom.of(pixels)) }
	width := float64(c.Width()) - 2*at(margin)
	big, small := style{face: bold, size: at(titleText)}, style{size: at(bodyText), colour: faintInk}
	if c.textWidth(detail, small) > width {
		small.size = at(smallText)
	}
	c.text(c.shorten(title, width, big), at(margin), at(40), big)
	c.text(c.shorten(detail, width, small), at(margin), at(80), small)
}
