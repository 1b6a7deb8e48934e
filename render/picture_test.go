package render

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestFillAndPNGMatchTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, plain := newCanvas(24, 16), image.NewRGBA(image.Rect(0, 0, 24, 16))
		draw.Draw(plain, plain.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
		for range rapid.IntRange(0, 30).Draw(t, "areas") {
			at := rapid.SliceOfN(rapid.IntRange(-4, 28), 4, 4).Draw(t, "corners")
			area, colour := image.Rect(at[0], at[1], at[2], at[3]), rgb(rapid.Uint32Max(0xFFFFFF).Draw(t, "colour"))
			c.fill(area, colour)
			draw.Draw(plain, area, image.NewUniform(colour), image.Point{}, draw.Src)
		}
		decoded, err := png.Decode(bytes.NewReader(c.picture("").PNG()))
		if err != nil {
			t.Fatal(err)
		}
		got := image.NewRGBA(plain.Rect)
		if draw.Draw(got, got.Rect, decoded, image.Point{}, draw.Src); !bytes.Equal(got.Pix, plain.Pix) {
			t.Fatal("the PNG differs from the plain drawing")
		}
	})
}

func TestRareColoursGetTheNearestKept(t *testing.T) {
	c := newCanvas(256, 3)
	for x := range 256 {
		c.fill(image.Rect(x, 0, x+1, 3), rgb(x))
	}
	c.fill(image.Rect(0, 0, 1, 1), 0x010180)
	if got, want := paletted(c.pixels).At(0, 0), (color.RGBA{0, 0, 0x80, 0xFF}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLongTextFitsItsWidth(t *testing.T) {
	c := newCanvas(1, 1)
	long := c.shorten(strings.Repeat("w", 80), 200, style{})
	if c.textWidth(long, style{}) > 200 || !strings.HasSuffix(long, "ww…") || c.shorten("short", 200, style{}) != "short" {
		t.Errorf("shortened to %q", long)
	}
}
