package render

import (
	"bytes"
	"cmp"
	"image"
	"image/draw"
	"image/png"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridbot/gridbot/internal/pixels"
)

func TestFillAndPNGMatchTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.IntRange(1, 700).Draw(t, "width")
		c, plain := newCanvas(width, 16), image.NewRGBA(image.Rect(0, 0, width, 16))
		draw.Draw(plain, plain.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
		for range rapid.IntRange(0, 30).Draw(t, "areas") {
			x := rapid.SliceOfN(rapid.IntRange(-4, width+4), 2, 2).Draw(t, "sides")
			y := rapid.SliceOfN(rapid.IntRange(-4, 20), 2, 2).Draw(t, "top and bottom")
			area, colour := image.Rect(x[0], y[0], x[1], y[1]), rgb(rapid.Uint32Max(0xFFFFFF).Draw(t, "colour"))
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

// plainPalette returns the 256 commonest colours, counted pixel by pixel.
func plainPalette(pixels []rgb) []rgb {
	area := map[rgb]int{}
	for _, colour := range pixels {
		area[colour]++
	}
	colours := slices.SortedFunc(maps.Keys(area), func(a, b rgb) int {
		return cmp.Or(area[b]-area[a], cmp.Compare(a, b))
	})
	return colours[:min(len(colours), maxColours)]
}

func coloursOf(img image.Image) (colours []rgb) {
	for y := img.Bounds().Min.Y; y < img.Bounds().Max.Y; y++ {
		for x := img.Bounds().Min.X; x < img.Bounds().Max.X; x++ {
			r, g, b, _ := img.At(x, y).RGBA()
			colours = append(colours, rgb(r>>8<<16|g>>8<<8|b>>8))
		}
	}
	return colours
}

func TestEachPixelGetsTheNearestOfTheCommonestColours(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, random := newCanvas(100, 30), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for range random.IntN(1500) {
			corner := image.Pt(random.IntN(40), random.IntN(30))
			c.fill(image.Rectangle{corner, corner.Add(image.Pt(1+random.IntN(3), 1))}, rgb(random.IntN(1<<24)))
		}
		c.fill(image.Rect(85, 0, 90, 30), rgb(random.IntN(1<<24))) // in the part of a row that is not read again
		part := c.pixels.SubImage(image.Rect(random.IntN(9), random.IntN(9), 99, 30)).(*image.RGBA)
		file := Picture{Image: part}.PNG()
		decoded, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(file, Picture{Image: part}.PNG()) {
			t.Fatal("a second PNG differs from the first")
		}
		source, got := coloursOf(part), coloursOf(decoded)
		if !slices.Equal(got, coloursOf(paletted(part))) {
			t.Fatal("a GIF's frame differs from the PNG")
		}
		palette := plainPalette(source)
		for i, colour := range source {
			want := slices.MinFunc(palette, func(a, b rgb) int { return colour.distance(a) - colour.distance(b) })
			if colour.distance(got[i]) != colour.distance(want) || !slices.Contains(palette, got[i]) {
				t.Fatalf("%06X became %06X, want %06X", colour, got[i], want)
			}
		}
	})
}

func TestLongTextFitsItsWidth(t *testing.T) {
	var s style
	long := s.shorten(strings.Repeat("w", 80), 200)
	if s.width(long) > 200 || !strings.HasSuffix(long, "ww…") || s.shorten("short", 200) != "short" {
		t.Errorf("shortened to %q", long)
	}
}

// attach encodes a picture as a reply does.
func attach(picture Picture) []byte {
	defer pixels.Recycle(picture.Image)
	return picture.PNG()
}
