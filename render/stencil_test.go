package render

import (
	"image"
	"math"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"pgregory.net/rapid"
)

func anyColour() *rapid.Generator[rgb] {
	return rapid.Map(rapid.Uint32Max(0xFFFFFF), func(n uint32) rgb { return rgb(n) })
}

// shade is the step from one shade of an edge to the next, at most.
const shade = 255 / fullCover

func requireAlike(t *rapid.T, got, want *canvas, tolerance float64) {
	for i, value := range want.pixels.Pix {
		if math.Abs(float64(got.pixels.Pix[i])-float64(value)) > tolerance {
			t.Fatalf("pixel (%d, %d) has %d, want %d", i/4%want.Width(), i/4/want.Width(), got.pixels.Pix[i], value)
		}
	}
}

func TestStampsMatchGG(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shapes := []shape{
			circle(rapid.Float64Range(0, 20).Draw(t, "radius")),
			connectPiece{rapid.IntRange(4, 40).Draw(t, "side"), [4]image.Point{{1, 0}, {0, 1}}},
		}
		s := rapid.SampledFrom(shapes).Draw(t, "shape")
		for range 3 { // Later ones meet the cache.
			at := rapid.SliceOfN(rapid.IntRange(-8*subpixels, 48*subpixels), 2, 2).Draw(t, "subpixels")
			x, y, colour := float64(at[0])/subpixels, float64(at[1])/subpixels, anyColour().Draw(t, "colour")
			got, want, uncut := newCanvas(40, 40), newCanvas(40, 40), newCanvas(120, 120)
			got.stamp(s, x, y, colour)
			uncut.SetColor(colour)
			s.draw(uncut.Context, x+40, y+40) // gg itself is inexact beyond the top and the left.
			want.DrawImage(uncut.pixels, -40, -40)
			requireAlike(t, got, want, 2*shade) // gg cuts curves into lines by the size of its canvas.
		}
	})
}

func TestTextMatchesTheFontDrawer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := style{
			face:   typeface(rapid.IntRange(0, int(mono)).Draw(t, "face")),
			size:   rapid.SampledFrom([]float64{13.5, smallText, titleText}).Draw(t, "size"),
			colour: anyColour().Filter(func(c rgb) bool { return c != 0 }).Draw(t, "colour"),
		}
		line := rapid.StringOfN(rapid.RuneFrom([]rune("AVTo1 g×…é日")), 0, 6, -1).Draw(t, "line")
		x, y := rapid.IntRange(0, 50).Draw(t, "x"), rapid.IntRange(0, 40).Draw(t, "y")
		got, want := newCanvas(100, 40), newCanvas(100, 40)
		got.text(line, float64(x), float64(y), s)

		pen := font.Drawer{Dst: want.pixels, Src: image.NewUniform(s.colour), Face: s.font().open()}
		for offset, r := range line {
			const step = 64 / subpixels
			pen.Dot = fixed.P(x, y+int(0.36*s.size+0.5))
			pen.Dot.X += (pen.MeasureString(line[:offset]) + step/2) / step * step
			pen.DrawString(string(r))
		}
		requireAlike(t, got, want, shade)
		if width, want := s.width(line), float64(pen.MeasureString(line))/64; width != want {
			t.Fatalf("the width is %v, want %v", width, want)
		}
	})
}

func TestAStencilCacheIsBounded(t *testing.T) {
	var cache stencilCache[int]
	for key := range 20 {
		cache.get(key, func() stencil { return make(stencil, maxSpans/4) })
		if len(cache.stencils) > 5 {
			t.Fatalf("it holds %d stencils, each a quarter of its room", len(cache.stencils))
		}
	}
}
