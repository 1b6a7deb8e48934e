package render

import (
	"cmp"
	"image"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

type typeface int

const (
	regular typeface = iota
	bold
	mono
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

type faceKey struct {
	face typeface
	size float64
}

// face opens a font for this canvas alone: that is cheap, and faces cannot be shared between goroutines.
func (c *canvas) face(s style) font.Face {
	key := faceKey{s.face, cmp.Or(s.size, bodyText)}
	if c.faces[key] == nil {
		file := [...][]byte{regular: goregular.TTF, bold: gobold.TTF, mono: gomonobold.TTF}[s.face]
		outlines, err := opentype.Parse(file)
		if err == nil {
			c.faces[key], err = opentype.NewFace(outlines, &opentype.FaceOptions{Size: key.size, DPI: 72})
		}
		if err != nil {
			panic("render: an embedded font is broken: " + err.Error())
		}
	}
	return c.faces[key]
}

// text sets one line with the middle of its capitals at height y.
func (c *canvas) text(line string, x, y float64, s style) {
	const halfCapital = 0.36
	x -= c.textWidth(line, s) * float64(s.align) / 2
	y += halfCapital * cmp.Or(s.size, bodyText)
	pen := font.Drawer{
		Dst:  c.pixels,
		Src:  image.NewUniform(cmp.Or(s.colour, ink)),
		Face: c.face(s),
		Dot:  fixed.P(int(x+0.5), int(y+0.5)),
	}
	pen.DrawString(line)
}

func (c *canvas) textWidth(line string, s style) float64 {
	return float64(font.MeasureString(c.face(s), line)) / 64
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
