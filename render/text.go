package render

import (
	"cmp"
	"image"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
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

// centred is the style of a label in the middle of a cell, a peg or a badge.
func centred(size float64, colour rgb) style { return style{bold, size, colour, alignCentre} }

// faint is the style of notes, legends and the numbers on an axis.
func faint(align alignment) style { return style{regular, smallText, faintInk, align} }

// text sets one line with the middle of its capitals at height y.
func (c *canvas) text(line string, x, y float64, s style) {
	const halfCapital = 0.36
	x -= s.width(line) * float64(s.align) / 2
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

func (s style) width(line string) (width float64) {
	glyphs := glyphCaches.Get().(*glyphCache)
	defer glyphCaches.Put(glyphs)
	for _, r := range line {
		width += glyphs.advance(s.font(), r)
	}
	return width
}

// shorten cuts a line, with "…", until it fits a width.
func (s style) shorten(line string, width float64) string {
	room, cut := width-s.width("…"), 0
	used := 0.0
	for offset, r := range line {
		if used <= room {
			cut = offset
		}
		used += s.width(string(r))
		if used > width {
			return line[:cut] + "…"
		}
	}
	return line
}

// textWithin is text for a line that is shortened if it is too wide.
func (c *canvas) textWithin(width float64, line string, x, y float64, s style) {
	c.text(s.shorten(line, width), x, y, s)
}

// badge writes a label on a disc.
func (c *canvas) badge(label string, x, y, radius, size float64, colour rgb) {
	c.disc(x, y, radius, colour)
	c.text(label, x, y, centred(size, colour.lettering()))
}

// headingHeight is the room that heading takes at the top of a picture.
const headingHeight = 108

// heading sets a picture's title and, under it, a line of detail.
func (c *canvas) heading(title, detail string) {
	at := func(pixels int) float64 { return float64(c.zoom.of(pixels)) }
	width := float64(c.Width()) - 2*at(margin)
	big, small := style{face: bold, size: at(titleText)}, style{size: at(bodyText), colour: faintInk}
	if small.width(detail) > width {
		small.size = at(smallText)
	}
	c.textWithin(width, title, at(margin), at(40), big)
	c.textWithin(width, detail, at(margin), at(80), small)
}

// footnoteHeight is the room that footnote takes at the foot of a picture.
const footnoteHeight = 34

// footnote sets a line at the foot of a picture.
func (c *canvas) footnote(note string) {
	c.textWithin(float64(c.Width()-2*margin), note, margin, float64(c.Height()-margin-4), faint(alignLeft))
}

// drawable drops what the font lacks from a member's text, since it would show
// as boxes. Where that leaves too little to know the text by, it gives the fallback.
func drawable(text, fallback string) string {
	face, kept, lost := style{}.font().open(), 0, 0
	var rest []rune
	for _, r := range text {
		if _, drawn := face.GlyphAdvance(r); drawn && unicode.IsPrint(r) {
			if rest = append(rest, r); unicode.In(r, unicode.Letter, unicode.Digit) {
				kept++
			}
		} else if unicode.IsLetter(r) {
			lost++
		}
	}
	if lost > kept {
		return fallback
	}
	return cmp.Or(strings.TrimSpace(string(rest)), fallback)
}

type typeface int32

const (
	regular typeface = iota
	bold
	mono
)

var outlines = sync.OnceValue(func() (fonts [mono + 1]*opentype.Font) {
	for face, file := range [...][]byte{regular: goregular.TTF, bold: gobold.TTF, mono: gomonobold.TTF} {
		parsed, err := opentype.Parse(file)
		if err != nil {
			panic("render: an embedded font is broken: " + err.Error())
		}
		fonts[face] = parsed
	}
	return fonts
})

// A sizedFont is a typeface at one size.
type sizedFont struct {
	face typeface
	size fixed.Int26_6
}

func (s style) font() sizedFont {
	return sizedFont{s.face, fixed.Int26_6(cmp.Or(s.size, bodyText)*64 + 0.5)}
}

// open returns a face for one goroutine.
func (f sizedFont) open() font.Face {
	face, _ := opentype.NewFace(outlines()[f.face], &opentype.FaceOptions{Size: float64(f.size) / 64, DPI: 72})
	return face // NewFace has no way to fail.
}

type glyph struct {
	font     sizedFont
	r        rune
	subpixel int32
}

// A glyphCache keeps the widths and stencils of the letters of earlier pictures.
type glyphCache struct {
	stencils stencilCache[glyph]
	advances map[glyph]float64
	// The face that was opened last, whose buffers serve the rest of a line.
	font sizedFont
	face font.Face
}

var glyphCaches = sync.Pool{New: func() any { return &glyphCache{advances: map[glyph]float64{}} }}

func (c *glyphCache) open(f sizedFont) font.Face {
	if c.face == nil || c.font != f {
		c.font, c.face = f, f.open()
	}
	return c.face
}

// advance is how far a letter moves the pen. The Go fonts have no kerning.
func (c *glyphCache) advance(f sizedFont, r rune) float64 {
	const maxAdvances = 1 << 13
	key := glyph{font: f, r: r}
	advance, known := c.advances[key]
	if !known {
		if len(c.advances) == maxAdvances {
			clear(c.advances)
		}
		exact, _ := c.open(f).GlyphAdvance(r)
		advance = float64(exact) / 64
		c.advances[key] = advance
	}
	return advance
}

// stencil has its origin on the baseline.
func (c *glyphCache) stencil(g glyph) stencil {
	return c.stencils.get(g, func() stencil {
		area, mask, _, _, _ := c.open(g.font).Glyph(fixed.Point26_6{X: fixed.Int26_6(g.subpixel * 64 / subpixels)}, g.r)
		if area.Empty() {
			return nil
		}
		placed := *mask.(*image.Alpha)
		placed.Rect = area
		return newStencil(&placed, area)
	})
}
