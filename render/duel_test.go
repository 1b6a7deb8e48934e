package render

import (
	"bytes"
	"image"
	"image/gif"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/image/draw"
)

// tally is a board with a black stripe for each move.
func tally(_, moves int) Picture {
	c := newCanvas(pageWidth, 100)
	c.fill(image.Rect(0, 0, 20*moves, 100), ink)
	return c.picture("")
}

func TestDuelGIFShowsEachMoveOnItsOwnSide(t *testing.T) {
	file, alt, err := DuelGIF([2]string{"Ada", "鲍勃"}, []DuelTask{{Number: 2, Taker: 1, Moves: [2]int{2, 4}, Board: tally}})
	if err != nil || alt != "The boards of Ada and 鲍勃, replayed side by side. They take 0 tasks and 1." {
		t.Fatal(alt, err)
	}
	movie, err := gif.DecodeAll(bytes.NewReader(file))
	want := [][2]int{{0, 0}, {0, 1}, {1, 1}, {1, 2}, {1, 3}, {2, 3}, {2, 4}, {2, 4}}
	if err != nil || len(movie.Image) != len(want) {
		t.Fatal(len(movie.Image), err)
	}
	screen := image.NewRGBA(movie.Image[0].Rect)
	for i, frame := range movie.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Src)
		var shown [2]int
		for side := range shown {
			for screen.RGBAAt(side*pageWidth/2+10*shown[side]+8, headingHeight+25) == ink.pixel() {
				shown[side]++
			}
		}
		if shown != want[i] {
			t.Errorf("frame %d shows %v moves, want %v", i, shown, want[i])
		}
	}
}

func TestDuelGIFOfManyMovesHasFewFrames(t *testing.T) {
	drawn := 0
	_, _, err := DuelGIF([2]string{}, []DuelTask{{Moves: [2]int{1000, 999}, Board: func(side, moves int) Picture {
		drawn++
		return tally(side, moves)
	}}})
	if err != nil || drawn != 3+2*duelFrames {
		t.Errorf("%d boards were drawn: %v", drawn, err)
	}
}

func TestHalveAgreesWithAGeneralScaler(t *testing.T) {
	source, area := image.NewRGBA(image.Rect(0, 0, 64, 48)), image.Rect(3, 5, 35, 29)
	_, _ = rand.NewChaCha8([32]byte{}).Read(source.Pix)
	got, want := image.NewRGBA(source.Rect), image.NewRGBA(source.Rect)
	halve(got, area.Min, source)
	draw.ApproxBiLinear.Scale(want, area, source, source.Rect, draw.Src, nil)
	if !slices.EqualFunc(got.Pix, want.Pix, func(a, b byte) bool { return max(a, b)-min(a, b) <= 1 }) {
		t.Error("the pictures differ by more than rounding")
	}
}
