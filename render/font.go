package render

import (
	"cmp"
	"image"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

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
